package dev.ambit.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.ambit.Ambit;
import dev.ambit.demo.Shop;
import dev.ambit.error.AmbitException;
import dev.ambit.error.SqlState;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ArgGroup;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** The options that {@code query} and {@code explain} share: which model, who asks, and the SQL. */
final class Question {
    /** Far above any model's {@code maxSqlLength}; it only keeps a wrong file from filling the memory. */
    private static final int MOST_BYTES = 32 << 20;

    interface Answerer {
        void answer(Ambit ambit, String user, String sql) throws IOException;
    }

    static final class ModelChoice {
        @Option(names = "--model", paramLabel = "FILE", description = "The model.")
        @Nullable
        Path file;

        @Option(names = "--demo", description = "The demo's shop, on a PostgreSQL that is started for this command.")
        boolean demo;
    }

    @Spec(Spec.Target.MIXEE)
    @Nullable
    CommandSpec command;

    @ArgGroup(multiplicity = "1")
    @Nullable
    ModelChoice model;

    @Option(names = "--as", paramLabel = "USER", required = true, description = "Who asks.")
    String user = "";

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
        Path modelFile = requireNonNull(model).file;
        try (Shop shop = modelFile == null ? Shop.start() : null;
                Ambit ambit = open(shop == null ? requireNonNull(modelFile) : shop.model())) {
            try {
                answerer.answer(ambit, user, sql);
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

    private String sql(InputStream standardInput) throws IOException {
        if (text != null && file != null) {
            throw new ParameterException(requireNonNull(command).commandLine(), "Give the SQL or -f, not both");
        }
        if (text != null && !text.equals("-")) {
            return text;
        }
        if (file == null || file.toString().equals("-")) {
            return read(standardInput, "standard input");
        }
        try (InputStream bytes = new FileInputStream(file.toFile())) {
            return read(bytes, file.toString());
        }
    }

    private static String read(InputStream source, String name) throws IOException {
        byte[] bytes = source.readNBytes(MOST_BYTES + 1);
        if (bytes.length > MOST_BYTES) {
            throw new AmbitException(SqlState.SIZE_LIMIT, name + " is too long to be a query");
        }
        try {
            String sql = UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
            return sql.startsWith("\uFEFF") ? sql.substring(1) : sql;
        } catch (CharacterCodingException e) {
            throw new AmbitException("22021", name + " is not UTF-8 text", e).withHint("Save it as UTF-8.");
        }
    }
}
