package dev.ambit.rollout;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.io.Resources;
import dev.ambit.Ambit;
import dev.ambit.core.Engine;
import dev.ambit.core.engine.Engines;
import dev.ambit.core.model.ModelLoader;
import dev.ambit.fixture.Answers;
import dev.ambit.fixture.ModelDraft;
import dev.ambit.fixture.Office;
import dev.ambit.source.catalog.ColumnGrants;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** A database of a test's own, and the model that {@code init} drafts of it. */
final class DraftedDatabase {
    private final Office office = new Office();
    private final Path model;
    private final Draft.Outcome outcome;

    /** {@code options} are pairs as on the command line, such as {@code "--open", "film"}. */
    DraftedDatabase(Path folder, String sql, String... options) throws IOException {
        model = Files.createTempDirectory(folder, "draft").resolve("model.json");
        office.execute("DROP TABLE dept, person, duty, seat, note; " + sql);
        outcome = Draft.write(
                new DraftRequest(
                        office.url(),
                        office.role(),
                        List.of("public"),
                        model,
                        values(options, "--dept-column"),
                        values(options, "--user-column"),
                        values(options, "--tenant-column"),
                        values(options, "--open")),
                Map.of(),
                line -> {});
    }

    static String script(String name) throws IOException {
        return Resources.toString(Resources.getResource(DraftedDatabase.class, name), UTF_8);
    }

    /** The first column of a table's rows, in order. */
    static String keys(Ambit ambit, String user, String table) {
        return String.join(",", Answers.rows(ambit, user, "SELECT t.key FROM " + table + " t (key) ORDER BY 1"));
    }

    Draft.Outcome outcome() {
        return outcome;
    }

    Path model() {
        return model;
    }

    JsonNode json() throws IOException {
        return ModelDraft.parse(Files.readString(model));
    }

    Draft.LeftOut leftOut(String table) {
        return outcome.leftOut().stream()
                .filter(each -> each.table().equals(table))
                .findFirst()
                .orElseThrow();
    }

    /** With no edit, and with no more grants than {@code init} proposes. */
    Ambit open() {
        office.execute("REVOKE ALL ON ALL TABLES IN SCHEMA public FROM " + office.role() + ";"
                + outcome.roleSql().stream()
                        .filter(line -> line.startsWith("GRANT"))
                        .collect(joining("\n"))
                        .replace(ColumnGrants.READER, office.role()));
        return Ambit.open(model);
    }

    Ambit openFor(String users) throws IOException {
        ModelDraft.of(model).with("users", users).writeTo(model);
        return open();
    }

    /** With every suggested entry pasted in, and accepted. */
    Ambit openAsSuggested(String users) throws IOException {
        ModelDraft edited = ModelDraft.of(model).with("users", users);
        outcome.leftOut()
                .forEach(each -> edited.with(
                        "tables." + each.table(),
                        ModelDraft.parse("{" + each.entry() + "}")
                                .get(each.table())
                                .toString()));
        office.execute("GRANT SELECT ON ALL TABLES IN SCHEMA public TO " + office.role());
        try (Engine engine = Engines.open(ModelLoader.load(edited.writeTo(model), Map.of()))) {
            Check.run(engine, model, true);
        }
        return Ambit.open(model);
    }

    void execute(String sql) {
        office.execute(sql);
    }

    private static List<String> values(String[] options, String option) {
        return IntStream.range(0, options.length)
                .filter(i -> options[i].equals(option))
                .mapToObj(i -> options[i + 1])
                .toList();
    }
}
