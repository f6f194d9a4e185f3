package dev.ambit.cli;

import static java.util.Objects.requireNonNull;

import dev.ambit.Ambit;
import dev.ambit.error.AmbitException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** The options that {@code query} and {@code explain} share: which model, who asks, and the SQL. */
final class QueryOptions {

    interface Answerer {
        void answer(Ambit ambit, String user, String sql) throws IOException;
    }

    @Spec(Spec.Target.MIXEE)
    @Nullable
    CommandSpec command;

    @Mixin
    Asking asking = new Asking();

    @Option(
            names = {"-f", "--file"},
            paramLabel = "FILE",
            description = "Read the SQL from this UTF-8 file.")
    @Nullable
    Path file;

    @Parameters(
            arity = "0..1",
            paramLabel = "SQL",
            description = "One query. Without it or -f, standard input is read.")
    @Nullable
    String text;

    void put(Terminal terminal, Answerer answerer) throws IOException {
        String sql = sql(terminal.in());
        try (ModelChoice.Chosen model = asking.model();
                Ambit ambit = open(model.file())) {
            try {
                answerer.answer(ambit, asking.user, sql);
            } catch (AmbitException e) {
                throw new ErrorReport.InSql(e, sql);
            }
        }
    }

    static Ambit open(Path model) {
        Ambit ambit = Ambit.builder(model).entrance("cli").open();
        // So that Ctrl-C cancels the query at the source, and ends it in the audit.
        Runtime.getRuntime().addShutdownHook(new Thread(ambit::close, "ambit-close"));
        return ambit;
    }

    void refuseSql() {
        if (text != null || file != null) {
            throw new ParameterException(requireNonNull(command).commandLine(), "Give SQL or --metrics, not both");
        }
    }

    private String sql(InputStream standardInput) throws IOException {
        if (text != null && file != null) {
            throw new ParameterException(requireNonNull(command).commandLine(), "Give the SQL or -f, not both");
        }
        if (text != null && !text.equals("-")) {
            return text;
        }
        return file == null || file.toString().equals("-")
                ? Texts.read(standardInput, "standard input", Texts.MOST_BYTES)
                : Texts.read(file);
    }
}
