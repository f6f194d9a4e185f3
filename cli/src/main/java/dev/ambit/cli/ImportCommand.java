package dev.ambit.cli;

import dev.ambit.core.model.ModelDocument;
import dev.ambit.core.text.Printable;
import dev.ambit.error.AmbitException;
import dev.ambit.error.SqlState;
import dev.ambit.rollout.importing.Import;
import java.io.File;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "import",
        description =
                "Turn dbt's or Open Semantic Interchange's definitions into a file to include. It grants no access.",
        sortOptions = false)
final class ImportCommand implements Callable<Integer> {
    private final Terminal terminal;

    @Option(names = "--model", paramLabel = "FILE", required = true, description = "The model, which is not changed.")
    Path model = Path.of("");

    @Option(
            names = "--out",
            paramLabel = "FILE",
            description = "The new file, which must not exist; by default standard output.")
    @Nullable
    Path out;

    @Parameters(paramLabel = "FILE", description = "dbt's semantic_manifest.json, or Open Semantic Interchange YAML.")
    Path file = Path.of("");

    ImportCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public Integer call() throws IOException {
        Import.Outcome outcome = Import.run(ModelDocument.read(model, System.getenv()), file);
        PrintWriter report = new PrintWriter(terminal.err(), true);
        if (!outcome.omissions().isEmpty()) {
            report.println("Left out:");
            outcome.omissions().forEach(each -> report.println(Printable.line("- " + each.what() + ": " + each.why())));
        }
        if (outcome.tables() + outcome.metrics() == 0) {
            throw new AmbitException(SqlState.BAD_ARGUMENT, "nothing in " + file + " could be added to the model");
        }
        if (out == null) {
            terminal.out().append(outcome.json()).flush();
        } else {
            write(out, outcome.json());
        }
        report.println("Metrics: " + outcome.metrics() + ". Tables with more meaning: " + outcome.tables()
                + ". Left out: " + outcome.omissions().size() + ".");
        report.println(Printable.line((out == null ? "Save this as imported.json beside the model" : "Wrote " + out)
                + ". To use it, add to " + model + ": \"include\": [\""
                + (out == null ? "imported.json" : fromModel(out))
                + "\"]"));
        return 0;
    }

    private String fromModel(Path other) {
        Path folder = model.toAbsolutePath().resolveSibling(".").normalize();
        return folder.relativize(other.toAbsolutePath().normalize()).toString().replace(File.separatorChar, '/');
    }

    private static void write(Path to, String json) throws IOException {
        try {
            Files.writeString(to, json, StandardOpenOption.CREATE_NEW);
        } catch (FileAlreadyExistsException e) {
            throw new AmbitException(SqlState.BAD_ARGUMENT, to + " exists, and import overwrites nothing");
        } catch (NoSuchFileException e) {
            throw new AmbitException(SqlState.BAD_ARGUMENT, to + ": there is no such folder");
        } catch (AccessDeniedException e) {
            throw new AmbitException(SqlState.BAD_ARGUMENT, to + ": permission to write it is denied");
        }
    }
}
