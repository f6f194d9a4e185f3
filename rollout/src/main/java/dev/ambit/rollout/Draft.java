package dev.ambit.rollout;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.ambit.core.WholePolicy;
import dev.ambit.core.engine.Engines;
import dev.ambit.core.model.ModelDocument;
import dev.ambit.core.model.ModelLoader;
import dev.ambit.core.model.SourceModel;
import dev.ambit.error.AmbitException;
import dev.ambit.error.SqlState;
import dev.ambit.source.SourceKind;
import dev.ambit.source.SourceKinds;
import dev.ambit.source.catalog.ColumnGrants;
import dev.ambit.source.catalog.Inspector;
import dev.ambit.source.catalog.StoredTable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Drafts a model from a live database. What it is unsure of stays out of the model, and goes into the review. */
public final class Draft {
    public static final String PASSWORD_VARIABLE = "AMBIT_DB_PASSWORD";

    /** {@code review} and {@code roleSql} have an item to a line. */
    public record Outcome(int exposed, List<String> review, List<String> roleSql, String username) {}

    private static final ObjectMapper JSON = new ObjectMapper();

    private final Inspector source;
    private final Consumer<String> progress;
    private final ObjectNode model = JSON.createObjectNode();
    private final List<String> review = new ArrayList<>();
    private final ColumnGrants forDirectory = new ColumnGrants();

    private Draft(Inspector source, Consumer<String> progress) {
        this.source = source;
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
        SourceKind kind = SourceKinds.ofUrl(url).orElse(null);
        if (kind == null || kind.holdsPassword(url)) {
            throw new AmbitException(
                            SqlState.BAD_ARGUMENT,
                            kind == null
                                    ? "--url is not a " + SourceKinds.names() + " JDBC URL"
                                    : "--url holds a password, which would be written into the model")
                    .withHint(
                            "Write " + SourceKinds.urlForms() + ", and put the password in " + PASSWORD_VARIABLE + ".");
        }
        SourceModel account =
                new SourceModel(kind, url, username, environment.get(PASSWORD_VARIABLE), schemas.get(0), 1, true);
        ObjectNode model = JSON.createObjectNode();
        Outcome outcome = account.connect().inspect(source -> {
            Draft draft = new Draft(source, progress);
            Outcome drafted = draft.run(account, schemas, out);
            model.setAll(draft.model);
            return drafted;
        });
        Files.writeString(out, model.toPrettyString().replace("\" : ", "\": ") + "\n", StandardOpenOption.CREATE_NEW);
        return outcome;
    }

    static String snakeCase(String name) {
        return name.replaceAll("(?<=[a-z0-9])(?=[A-Z])", "_").toLowerCase(Locale.ROOT);
    }

    private Outcome run(SourceModel account, List<String> schemas, Path out) {
        Map<String, StoredTable> tables = tables(schemas);
        boolean canWrite = source.powerToWrite(tables.values().stream()
                        .map(table -> table.table().getQualifiedName())
                        .toList())
                .isPresent();
        String username = canWrite ? ColumnGrants.READER : requireNonNull(account.username());
        ObjectNode section = model.put("version", 1)
                .putObject("source")
                .put("url", account.url())
                .put("username", username)
                .put("schema", account.schema());
        if (canWrite || account.password() != null) {
            section.put("password", "${" + PASSWORD_VARIABLE + "}");
        }
        KnownDirectory directory = KnownDirectory.among(tables).orElse(null);
        addDirectory(directory, tables, account.schema());
        ObjectNode exposed = model.putObject("tables");
        RowGuesser rows = new RowGuesser(tables, directory);
        SourceFacts facts = SourceFacts.read(account.kind(), source);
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
        WholePolicy whole = Engines.policyOf(
                ModelLoader.load(new ModelDocument(out, model, Map.of(PASSWORD_VARIABLE, ""))), source);
        return new Outcome(
                exposed.size(),
                review,
                account.kind().readerScript(whole.columnsRead().plus(forDirectory)),
                username);
    }

    private Map<String, StoredTable> tables(List<String> schemas) {
        Map<String, StoredTable> tables = new LinkedHashMap<>();

        for (String schema : schemas) {
            if (source.tables(schema).isEmpty()) {
                throw new AmbitException(SqlState.BAD_ARGUMENT, "the schema \"" + schema + "\" has no tables")
                        .withHint("Name another with --schema.");
            }
            source.tables(schema)
                    .forEach((name, table) ->
                            tables.put(schema.equals(schemas.get(0)) ? name : schema + "." + name, table));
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
        List<String> hashes = Sample.read(source, requireNonNull(tables.get(KnownDirectory.USERS)), "password"::equals)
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
        Optional<Sample> sample = Sample.read(source, table, column -> true);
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
