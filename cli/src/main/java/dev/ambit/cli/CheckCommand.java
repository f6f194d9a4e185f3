package dev.ambit.cli;

import com.google.common.collect.Lists;
import dev.ambit.agent.AgentSettings;
import dev.ambit.core.Engine;
import dev.ambit.core.model.ModelDocument;
import dev.ambit.rollout.Check;
import dev.ambit.server.settings.ServerSettings;
import java.io.IOException;
import java.nio.file.Path;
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

    CheckCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public Integer call() throws IOException {
        ModelDocument document =
                accept ? ModelDocument.readUnlocked(file, System.getenv()) : ModelDocument.read(file, System.getenv());
        try (Engine engine = Asking.open(document)) {
            ServerSettings.read(document, engine.model());
            AgentSettings.read(document);
            Check.Report report = Check.run(engine, file, accept);
            long errors =
                    report.findings().stream().filter(Check.Finding::isError).count();
            long warnings = report.findings().size() - errors;
            terminal.print(Lists.transform(
                    report.findings(), finding -> (finding.isError() ? "error: " : "warning: ") + finding.text()));
            terminal.print(Lists.transform(report.notes(), note -> "note: " + note));
            terminal.print(List.of("Errors: " + errors + ". Warnings: " + warnings + ". Policy tests passed: "
                    + report.testsPassed() + "."));
            return errors > 0 || (strict && warnings > 0) ? 1 : 0;
        }
    }
}
