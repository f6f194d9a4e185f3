package dev.ambit.cli;

import dev.ambit.Explanation;
import dev.ambit.core.text.Printable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
        name = "explain",
        description = "Show what a query becomes for a user, without running it.",
        sortOptions = false)
final class ExplainCommand implements Callable<Integer> {
    private final Terminal terminal;

    @Mixin
    QueryOptions question = new QueryOptions();

    ExplainCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public Integer call() throws IOException {
        question.put(terminal, (ambit, user, sql) -> {
            Explanation explanation = ambit.explain(user, sql);
            List<String> sections = new ArrayList<>(List.of(
                    section("Plan before the policy", explanation.planBefore()),
                    section("Plan after the policy", explanation.planAfter()),
                    section("SQL sent", explanation.sentSql()),
                    section(
                            "Lineage",
                            explanation.lineage().stream()
                                    .map(ExplainCommand::describe)
                                    .collect(Collectors.joining("\n")))));
            if (!explanation.notices().isEmpty()) {
                sections.add(section("Notices", String.join("\n", explanation.notices())));
            }
            if (!explanation.rollups().isEmpty()) {
                sections.add(section("Rollups", String.join("\n", explanation.rollups())));
            }
            terminal.out().append(String.join("\n", sections)).flush();
        });
        return 0;
    }

    private static String describe(Explanation.Lineage column) {
        return column.label() + " <- "
                + (column.origins().isEmpty() ? "no column" : String.join(", ", column.origins()));
    }

    private static String section(String title, String body) {
        return title + ":\n" + Printable.lines(body).indent(2);
    }
}
