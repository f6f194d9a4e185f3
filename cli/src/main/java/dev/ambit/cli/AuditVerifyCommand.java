package dev.ambit.cli;

import com.google.common.collect.Lists;
import dev.ambit.core.audit.AuditFiles;
import dev.ambit.core.audit.ChainCheck;
import dev.ambit.core.model.AuditModel;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "verify",
        description = "Check that no record was changed, added or removed. Exits with 1 at the first break.",
        sortOptions = false)
final class AuditVerifyCommand implements Callable<Integer> {
    private final Terminal terminal;

    @Mixin
    AuditCommand.Choice choice = new AuditCommand.Choice();

    @Option(
            names = "--expect",
            paramLabel = "HASH",
            description = "Require the record with this hash, as an earlier check printed it.")
    @Nullable
    String expected;

    AuditVerifyCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public Integer call() throws IOException {
        AuditModel settings = choice.settings();
        AuditFiles files = choice.files(settings);
        ChainCheck.Report report =
                ChainCheck.run(settings, files, choice.named.isEmpty() ? settings.file() : null, expected);
        if (report.fault() != null) {
            terminal.print(List.of("The chain is broken. " + report.fault()));
            return 1;
        }
        terminal.print(Lists.transform(report.notes(), note -> "note: " + note));
        terminal.print(List.of(
                report.records() == 0
                        ? "No record is sealed yet."
                        : "The chain is whole. Records: " + report.records() + ". Files: " + files.count()
                                + ". Last hash: " + report.lastHash()));
        return 0;
    }
}
