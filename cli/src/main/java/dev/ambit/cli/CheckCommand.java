package dev.ambit.cli;

import com.google.common.collect.Lists;
import dev.ambit.agent.chat.AgentSettings;
import dev.ambit.agent.chat.EndpointCheck;
import dev.ambit.core.Engine;
import dev.ambit.core.model.ModelDocument;
import dev.ambit.rollout.Check;
import dev.ambit.server.settings.ServerSettings;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "check",
        description = "Hold a model against its database, and run its policy tests.",
        sortOptions = false)
final class CheckCommand implements Callable<Integer> {
    private final Terminal terminal;

    @Option(names = "--model", paramLabel = "FILE", required = true, description = "The model.")
    Path file = Path.of("");

    @Option(names = "--accept", description = "Record today's columns as reviewed.")
    boolean accept;

    @Option(names = "--strict", description = "Fail on warnings too.")
    boolean strict;

    @Option(names = "--agent", description = "Also try the language model with one tool call.")
    boolean agent;

    CheckCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public Integer call() throws IOException {
        ModelDocument document =
                accept ? ModelDocument.readUnlocked(file, System.getenv()) : ModelDocument.read(file, System.getenv());
        try (Engine engine = Asking.open(document)) {
            ServerSettings.read(document, engine.model());
            AgentSettings settings = AgentSettings.read(document);
            Check.Report report = Check.run(engine, file, accept);
            List<Check.Finding> findings = new ArrayList<>(report.findings());
            List<String> notes = new ArrayList<>(report.notes());
            if (agent) {
                EndpointCheck.Outcome outcome = EndpointCheck.run(settings, engine.sourceProduct());
                if (outcome.grade() == EndpointCheck.Grade.NOTE) {
                    notes.add(outcome.text());
                } else {
                    findings.add(new Check.Finding(outcome.grade() == EndpointCheck.Grade.ERROR, outcome.text()));
                }
            }
            long errors = findings.stream().filter(Check.Finding::isError).count();
            long warnings = findings.size() - errors;
            terminal.print(Lists.transform(
                    findings, finding -> (finding.isError() ? "error: " : "warning: ") + finding.text()));
            terminal.print(Lists.transform(notes, note -> "note: " + note));
            terminal.print(List.of("Errors: " + errors + ". Warnings: " + warnings + ". Policy tests passed: "
                    + report.testsPassed() + "."));
            return errors > 0 || (strict && warnings > 0) ? 1 : 0;
        }
    }
}
