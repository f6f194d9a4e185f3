package dev.ambit.generator.schema;

import static java.util.stream.Collectors.joining;

import com.google.common.base.Strings;
import dev.ambit.generator.SeenTable;
import dev.ambit.testkit.random.Variant;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Writes the statements that make one table. */
record TableScript(TableDesign table) {
    /** The table as the source has it, with its rows. */
    List<String> stored(Variant variant) {
        List<String> statements = new ArrayList<>();
        for (ColumnDesign field : table.fields()) {
            if (field.inDomain()) {
                statements.add("CREATE DOMAIN " + domainOf(field) + " AS " + field.collatedType()
                        + " CHECK (num_nulls(VALUE) < 2)");
            }
        }
        statements.add(table.layout()
                .script
                .replace(
                        "${columns}",
                        table.fields().stream().map(this::definition).collect(joining(", ")))
                .replace("${name}", table.sqlName())
                .replace("${store}", store())
                .replace("${child}", named("child"))
                .replace("${other}", named("other")));
        table.indexed().forEach(field -> statements.add("CREATE INDEX ON " + store() + " (" + field.sqlName() + ")"));
        statements.addAll(inserts(variant));
        return statements;
    }

    /** Puts one variant's rows in place of those that are there. The planner's statistics stay as they are. */
    List<String> refilled(Variant variant) {
        return Stream.concat(Stream.of("DELETE FROM " + store()), inserts(variant).stream())
                .toList();
    }

    /** The table as the caller sees it, from one in the schema {@code stored}. */
    List<String> seen() {
        String name = table.sqlName();
        String rows = select(table.shownFields(), table.groups(), table.reach()::giving, List.of());
        String create = "CREATE TABLE " + name + " AS " + rows;
        String key = "ALTER TABLE " + name + " ADD PRIMARY KEY (id)";
        if (table.layout().nature == SeenTable.Nature.INHERITED) {
            return List.of(
                    create + " WITH NO DATA",
                    key,
                    "CREATE TABLE " + named("child") + " () INHERITS (" + name + ")",
                    "INSERT INTO " + named("child") + " " + rows);
        }
        return table.layout().nature == SeenTable.Nature.KEYED ? List.of(create, key) : List.of(create);
    }

    /** Makes {@link #inside}, if the table has a {@link WiderView}. */
    List<String> seenInView() {
        WiderView wider = table.reach().wider();
        return wider == null
                ? List.of()
                : List.of("CREATE TABLE " + inside() + " AS "
                        + select(
                                table.fieldsInView(),
                                wider.onlookers(),
                                row -> table.reach().givingInView(row, Variant.REDUCED),
                                wider.seesGrade() ? List.of("grade") : List.of()));
    }

    /** The copy's name for the table as its {@link WiderView} sees it. */
    String inside() {
        return named("inside");
    }

    private String select(
            List<ColumnDesign> fields,
            List<ActingRoles> groups,
            Function<StoredRow, List<ActingRoles>> giving,
            List<String> raw) {
        Stream<String> outputs = fields.stream()
                .map(field -> field.seenAs(
                                groups,
                                sight -> rowsWhere(row -> field.treatment().sightOf(row, giving.apply(row)) == sight))
                        + " AS " + field.sqlName());
        return Stream.concat(outputs, raw.stream())
                .collect(joining(
                        ", ",
                        "SELECT ",
                        " FROM stored." + table.sqlName() + " WHERE "
                                + rowsWhere(row -> !giving.apply(row).isEmpty())));
    }

    /** Lists the rows by the values that decide who sees them, so that the copy owes nothing to the model's own SQL. */
    private String rowsWhere(Predicate<StoredRow> wanted) {
        List<Content> key = table.fields().stream()
                .map(ColumnDesign::content)
                .filter(TableDesign.DECIDING::contains)
                .toList();
        String listed = table.data()
                .shared()
                .filter(wanted)
                .map(row -> literal(key.stream()
                        .map(content -> Strings.nullToEmpty(row.get(content)))
                        .collect(joining("/"))))
                .collect(joining(", "));
        return listed.isEmpty()
                ? "false"
                : key.stream().map(Content::name).collect(joining(", '/', ", "concat(", ") IN (" + listed + ")"));
    }

    private List<String> inserts(Variant variant) {
        List<ColumnDesign> given =
                table.fields().stream().filter(field -> !field.isGenerated()).toList();
        String names = given.stream().map(ColumnDesign::sqlName).collect(joining(", "));
        List<String> statements = new ArrayList<>();
        for (TableData.Row row : table.data().in(variant)) {
            String target = row.inChild() && table.layout() == Layout.INHERITED ? named("child") : store();
            statements.add(given.stream()
                    .map(field -> literal(row.stored().get(field.content())))
                    .collect(joining(", ", "INSERT INTO " + target + " (" + names + ") VALUES (", ")")));
        }
        return statements;
    }

    private String definition(ColumnDesign field) {
        return field.sqlName() + " " + (field.inDomain() ? domainOf(field) : field.collatedType())
                + (field.isGenerated() ? " GENERATED ALWAYS AS (" + field.generatedAs() + ") STORED" : "");
    }

    private String store() {
        return table.layout().isView() ? named("store") : table.sqlName();
    }

    private String domainOf(ColumnDesign field) {
        return named(field.content().name() + "_domain");
    }

    private String named(String suffix) {
        return '"' + table.name() + "_" + suffix + '"';
    }

    private static String literal(String value) {
        return value == null ? "NULL" : "'" + value.replace("'", "''") + "'";
    }
}
