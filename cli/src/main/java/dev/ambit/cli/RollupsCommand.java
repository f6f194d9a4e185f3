package dev.ambit.cli;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.base.Ascii;
import com.google.common.collect.LinkedHashMultiset;
import com.google.common.collect.Multiset;
import dev.ambit.core.RollupScript;
import dev.ambit.core.audit.AuditFilter;
import dev.ambit.core.audit.AuditSearch;
import dev.ambit.core.audit.Outcome;
import dev.ambit.core.engine.Engines;
import dev.ambit.core.model.Model;
import dev.ambit.core.model.ModelLoader;
import dev.ambit.core.model.RollupModel;
import dev.ambit.core.text.Printable;
import dev.ambit.error.AmbitException;
import dev.ambit.error.SqlState;
import java.io.IOException;
import java.util.Map;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "rollups",
        description = "Print the SQL with which an administrator makes, grants and refreshes the rollups.",
        sortOptions = false)
final class RollupsCommand implements Callable<Integer> {
    private static final ObjectMapper JSON = new ObjectMapper();
    private static final int MOST_DISTINCT_QUERIES = 10_000;

    private final Terminal terminal;

    @Mixin
    AuditCommand.Choice choice = new AuditCommand.Choice();

    @Option(names = "--suggest", description = "Propose rollups for the queries in the audit instead.")
    boolean suggests;

    RollupsCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public Integer call() throws IOException {
        Model model = ModelLoader.load(choice.model, System.getenv());
        if (suggests) {
            suggest(model);
        } else if (model.policy().semantics().rollups().isEmpty()) {
            throw new AmbitException(SqlState.BAD_MODEL, "the model has no \"rollups\"")
                    .withHint("--suggest proposes some.");
        } else {
            RollupScript script = Engines.rollupScript(model);
            terminal.out().write(script.sql());
            for (String warning : script.warnings()) {
                terminal.err().write("warning: " + Printable.line(warning) + "\n");
            }
        }
        return 0;
    }

    private void suggest(Model model) throws IOException {
        Multiset<String> queries = LinkedHashMultiset.create();
        AuditSearch.run(
                choice.files(model.audit()),
                new AuditFilter(null, null, null, null, false, null, null, Outcome.OK),
                line -> {
                    String sql = JSON.readTree(line).path("sql").asText();
                    if (Ascii.toLowerCase(sql).contains("measure")
                            && (queries.contains(sql) || queries.elementSet().size() < MOST_DISTINCT_QUERIES)) {
                        queries.add(sql);
                    }
                });
        ObjectNode all = JSON.createObjectNode();
        ObjectNode rollups = all.putObject("rollups");
        int number = 0;
        for (Map.Entry<RollupModel, Integer> proposal :
                Engines.suggestRollups(model, queries).entrySet()) {
            RollupModel rollup = proposal.getKey();
            String name;
            do {
                name = "suggested_" + ++number;
            } while (model.policy().semantics().rollups().containsKey(name));
            ObjectNode entry =
                    rollups.putObject(name).putPOJO("metrics", rollup.metrics()).putPOJO("by", rollup.by());
            if (rollup.grain() != null) {
                entry.put("grain", rollup.grain().word());
            }
            terminal.err()
                    .write(name + " would have answered " + proposal.getValue() + " of " + queries.size()
                            + " queries of metrics.\n");
        }
        if (rollups.isEmpty()) {
            terminal.err()
                    .write("The audit has " + queries.size()
                            + " queries of metrics, and a new rollup would answer none.\n");
        }
        terminal.out().write(all.toPrettyString() + "\n");
    }
}
