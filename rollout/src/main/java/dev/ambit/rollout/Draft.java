package dev.ambit.rollout;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.ambit.error.AmbitException;
import dev.ambit.error.SqlState;
import dev.ambit.internal.catalog.CatalogReader;
import dev.ambit.internal.catalog.StoredTable;
import dev.ambit.internal.model.ModelDocument;
import dev.ambit.internal.model.ModelLoader;
import dev.ambit.internal.model.SourceModel;
import dev.ambit.internal.plan.Planner;
import dev.ambit.internal.source.AccountCheck;
import dev.ambit.internal.source.ColumnGrants;
import dev.ambit.internal.source.Database;
import dev.ambit.internal.source.SourceErrors;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Drafts a model from a live database. What it is unsure of stays out of the model, and goes into the review. */
public final class Draft {
    public static final String PASSWORD_VARIABLE = "AMBIT_DB_PASSWORD";

    /** {@code review} and {@code roleSql} have an item to a line. */
    public record Outcome(int exposed, List<String> review, List<String> roleSql, String username) {}

    private static final ObjectMapper JSON = new ObjectMapper();

    private final Connection connection;
    private final Consumer<String> progress;
    private final ObjectNode model = JSON.createObjectNode();
    private final List<String> review = new ArrayList<>();
    private final ColumnGrants forDirectory = new ColumnGrants();

    private Draft(Connection connection, Consumer<String> progress) {
        this.connection = connection;
        this.progress = progress;
    }

    /** The first of the {@code schemas} is the model's default. */
    public static Outcome write(
            String url,
            String username,
            List<String> schemas,
            Path out,
            Map<String, String> environment,
            Consumer<String> progress)
            throws IOException {
        if (Files.exists(out, LinkOption.NOFOLLOW_LINKS)
                || !Files.isDirectory(out.toAbsolutePath().resolveSibling("."))) {
            throw new AmbitException(
                    SqlState.IO_ERROR,
                    out
                            + (Files.exists(out)
                                    ? " exists, and init overwrites nothing"
                                    : " is not in a folder that exists"));
        }
        Properties parsed = org.postgresql.Driver.parseURL(url, null);
        if (parsed == null || parsed.containsKey("password")) {
            throw new AmbitException(
                            SqlState.BAD_ARGUMENT,
                            parsed == null
                                    ? "--url is not a PostgreSQL JDBC URL"
                                    : "--url holds a password, which would be written into the model")
                    .withHint("Write jdbc:postgresql://HOST:PORT/DATABASE, and put the password in " + PASSWORD_VARIABLE
                            + ".");
        }
        SourceModel source =
                new SourceModel(url, username, environment.get(PASSWORD_VARIABLE), schemas.get(0), 1, true);
        try {
            ObjectNode model = JSON.createObjectNode();
            Outcome outcome = Database.of(source).inspect(connection -> {
                Draft draft = new Draft(connection, progress);
                Outcome drafted = draft.run(source, schemas, out);
                model.setAll(draft.model);
                return drafted;
            });
            Files.writeString(
                    out, model.toPrettyString().replace("\" : ", "\": ") + "\n", StandardOpenOption.CREATE_NEW);
            return outcome;
        } catch (SQLException e) {
            throw SourceErrors.unavailable("the source", e);
        }
    }

    static String snakeCase(String name) {
        return name.replaceAll("(?<=[a-z0-9])(?=[A-Z])", "_").toLowerCase(Locale.ROOT);
    }

    private Outcome run(SourceModel source, List<String> schemas, Path out) throws SQLException {
        Map<String, StoredTable> tables = tables(schemas);
        boolean canWrite = AccountCheck.powerToWrite(
                        connection,
                        tables.values().stream()
                                .map(table -> table.table().getQualifiedName())
                                .toList())
                .isPresent();
        String username = canWrite ? AccountCheck.READER : requireNonNull(source.username());
        ObjectNode account = model.put("version", 1)
                .putObject("source")
                .put("url", source.url())
                .put("username", username)
                .put("schema", source.schema());
        if (canWrite || source.password() != null) {
            account.put("password", "${" + PASSWORD_VARIABLE + "}");
        }
        KnownDirectory directory = KnownDirectory.among(tables).orElse(null);
        addDirectory(directory, tables, source.schema());
        ObjectNode exposed = model.putObject("tables");
        RowGuesser rows = new RowGuesser(tables, directory);
        SourceFacts facts = SourceFacts.read(connection);
        int done = 0;
        for (Map.Entry<String, StoredTable> table : tables.entrySet()) {
            progress.accept("[" + ++done + "/" + tables.size() + "] " + table.getKey());
            addTable(
                    exposed,
                    table.getKey(),
                    table.getValue(),
                    facts.isPart(table.getValue())
                            ? new RowGuess.Unsure("it is a part of another table")
                            : rows.guess(table.getKey()));
            facts.warning(table.getKey(), table.getValue()).ifPresent(review::add);
        }
        Planner planner = Planner.open(
                ModelLoader.load(new ModelDocument(out, model, Map.of(PASSWORD_VARIABLE, "")))
                        .policy(),
                connection);
        return new Outcome(
                exposed.size(), review, planner.columnsRead().plus(forDirectory).script(AccountCheck.READER), username);
    }

    private Map<String, StoredTable> tables(List<String> schemas) throws SQLException {
        Map<String, StoredTable> tables = new LinkedHashMap<>();
        CatalogReader catalog = new CatalogReader(connection);
        try {
            for (String schema : schemas) {
                if (catalog.tables(schema).isEmpty()) {
                    throw new AmbitException(SqlState.BAD_ARGUMENT, "the schema \"" + schema + "\" has no tables")
                            .withHint("Name another with --schema.");
                }
                catalog.tables(schema)
                        .forEach((name, table) ->
                                tables.put(schema.equals(schemas.get(0)) ? name : schema + "." + name, table));
            }
        } catch (CatalogReader.Failure e) {
            throw e.failure();
        }
        return tables;
    }

    private void addDirectory(@Nullable KnownDirectory directory, Map<String, StoredTable> tables, String schema) {
        if (directory == null) {
            model.putObject("users");
            review.add(
                    "No user tables were recognised, so nobody can ask yet. Add \"directory\" queries, or list people under \"users\".");
            return;
        }
        progress.accept("Recognised " + directory.name() + " user tables");
        ObjectNode queries = model.putObject("directory");
        directory.queries().forEach(queries::put);
        directory.reads().forEach((table, columns) -> forDirectory.add(List.of(schema, table), columns));
        List<String> hashes = Sample.read(
                        connection, requireNonNull(tables.get(KnownDirectory.USERS)), "password"::equals)
                .map(sample -> sample.of("password"))
                .orElse(List.of());
        if (hashes.stream().anyMatch(hash -> hash.startsWith("$2"))) {
            queries.put(
                    "password",
                    "SELECT password FROM sys_user WHERE " + directory.userName() + " = :username"
                            + (directory.userKey().equals("id") ? "" : " AND del_flag = '0'"));
            forDirectory.add(List.of(schema, KnownDirectory.USERS), List.of("password"));
        }
    }

    private void addTable(ObjectNode exposed, String name, StoredTable table, RowGuess guess) {
        Optional<Sample> sample = Sample.read(connection, table, column -> true);
        Map<String, Personal.Finding> personal =
                sample.orElse(new Sample(Map.of())).personal(table);
        if (guess instanceof RowGuess.Sure sure) {
            ObjectNode entry = exposed.putObject(name).set("rows", JSON.valueToTree(sure.rows()));
            personal.forEach((column, finding) -> entry.withObjectProperty("columns")
                    .set(column, JSON.valueToTree(finding.kind().mask())));
            if (sample.isEmpty()) {
                review.add(name + ": its values could not be read, so personal data was sought by name only");
            }
        } else {
            review.add(name + " is not exposed: " + ((RowGuess.Unsure) guess).why());
        }
        personal.forEach((column, finding) -> review.add(name + "." + column
                + (guess instanceof RowGuess.Sure ? " is masked: it " : " needs a mask if it is exposed: it ")
                + finding));
    }
}
