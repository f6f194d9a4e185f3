package dev.ambit.cli;

import dev.ambit.core.audit.AuditFiles;
import dev.ambit.core.model.AuditModel;
import dev.ambit.core.model.ModelDocument;
import dev.ambit.error.AmbitException;
import dev.ambit.error.SqlState;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "audit", description = "Verify or search the audit. The database is not asked.")
final class AuditCommand {
    private AuditCommand() {}

    static CommandLine withSubcommands(Terminal terminal) {
        return new CommandLine(new AuditCommand())
                .addSubcommand(new AuditVerifyCommand(terminal))
                .addSubcommand(new AuditSearchCommand(terminal));
    }

    /** The options that say which audit. */
    static final class Choice {
        @Option(
                names = "--model",
                paramLabel = "FILE",
                required = true,
                description = "The model, whose audit.file is read with its rotated files.")
        Path model = Path.of("");

        @Parameters(paramLabel = "FILE", description = "Read only these files of the audit, in any order.")
        List<Path> named = new ArrayList<>();

        AuditModel settings() {
            return AuditModel.read(ModelDocument.readUnlocked(model, System.getenv()));
        }

        AuditFiles files(AuditModel settings) throws IOException {
            if (!named.isEmpty()) {
                return AuditFiles.of(named);
            } else if (settings.file() == null) {
                throw new AmbitException(SqlState.BAD_MODEL, "the model has no audit.file");
            }
            return AuditFiles.around(settings.file());
        }
    }
}
