package dev.ambit.generator;

import dev.ambit.testkit.random.Choices;
import dev.ambit.testkit.random.RandomQuery;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Makes queries whose columns are {@code c0}, {@code c1} and so on, of the kinds that are asked for. */
final class QueryMaker {
    private final Choices choices;
    private final Expressions expressions;
    private final FromClauses sources;
    private final SchemaVocabulary vocabulary;
    private int room;
    private int chains;
    private String risk;
    private boolean trustsRepeatedKey;

    QueryMaker(Choices choices, SchemaVocabulary vocabulary) {
        this.choices = choices;
        this.vocabulary = vocabulary;
        this.expressions = new Expressions(choices, this);
        this.sources = new FromClauses(choices, this, expressions);
        // Most faults show in a small query, and several of those run in the time of a large one.
        this.room = 2 + choices.below(3) + (choices.oneIn(4) ? choices.below(7) : 0);
    }

    RandomQuery whole() {
        List<ValueKind> kinds = kinds();
        int ending = choices.below(8);
        String sql = ending == 4 ? probing(kinds) : query(kinds, NamesInScope.EMPTY);
        // Ambit evaluates a constant that can fail in the outermost OFFSET, so the caller's own should often be there
        // too.
        ending = risk != null && ending < 3 ? 5 : ending;
        if (ending >= 5) {
            sql = "SELECT * FROM (" + sql + ") whole"
                    + (ending == 5 ? noLimit() : orderByAll(kinds) + (ending == 7 ? limit() : ""));
        }
        return new RandomQuery(
                BoundValue.withQuestionMarks(SeenLookup.forAmbit(sql)),
                BoundValue.withQuestionMarks(SeenLookup.forTheCopy(sql)),
                BoundValue.markedIn(SeenLookup.forAmbit(sql)),
                ending > 5,
                risk,
                trustsRepeatedKey);
    }

    SchemaVocabulary vocabulary() {
        return vocabulary;
    }

    /** Whether a part may fail on what is visible. One may, since the plan decides which of two errors comes first. */
    boolean takeRisk(String sqlState) {
        boolean isFirst = risk == null;
        risk = isFirst ? sqlState : risk;
        return isFirst;
    }

    /** Each query and each scan takes room, which keeps the whole small enough to run in milliseconds. */
    boolean hasRoom() {
        return room > 0;
    }

    void takeRoom() {
        room--;
    }

    List<ValueKind> kinds() {
        return NamesInScope.concat(List.of(ValueKind.INT), choices.some(3, () -> choices.from(ValueKind.WEIGHTED)));
    }

    String query(List<ValueKind> kinds, NamesInScope scope) {
        takeRoom();
        return switch (choices.below(hasRoom() ? 16 : 12)) {
            case 5 -> select(kinds, scope, "") + noLimit();
            case 6, 7, 8 -> grouped(kinds, scope);
            case 9, 10 -> select(kinds, scope, "") + orderByAll(kinds) + limit();
            case 11 -> select(kinds, scope, choices.of("DISTINCT ", "DISTINCT ON (1) ")) + orderByAll(kinds);
            case 12 ->
                "(" + query(kinds, scope) + ") " + choices.of("UNION ALL", "UNION", "INTERSECT", "EXCEPT", "EXCEPT ALL")
                        + " (" + query(kinds, scope) + ")";
            case 13, 14, 15 -> with(kinds, scope);
            default -> select(kinds, scope, "");
        };
    }

    /** A query with at most one visible row. */
    String scalar(ValueKind kind, NamesInScope scope) {
        takeRoom();
        if (choices.oneIn(4)) {
            takeRoom();
            SeenTable table = choices.from(vocabulary.stored());
            boolean repeats = table.nature() == SeenTable.Nature.INHERITED && choices.oneIn(4) && takeRisk("21000");
            return "SELECT " + expressions.of(kind, scope.with(table.columnsOf("only1")), 1) + " FROM public."
                    + table.name() + " only1 WHERE only1.id = "
                    + (repeats ? SeenTable.REPEATED_ID : choices.of("40", "7", "7777777"));
        } else if (choices.oneIn(3)) {
            return select(List.of(kind), scope, "") + " ORDER BY 1 LIMIT 1";
        }
        FromClauses.From from = sources.from(scope);
        return "SELECT " + expressions.aggregate(kind, scope.with(from.columns())) + rows(from, scope);
    }

    /** Three whole numbers, of which the second needs no grouping because the first is its table's primary key. */
    String groupedByKey(SeenTable table, NamesInScope scope) {
        takeRoom();
        FromClauses.From from =
                new FromClauses.From("public." + table.name() + " keyed", table.columnsOf("keyed"), List.of());
        boolean repeats = table.nature() == SeenTable.Nature.INHERITED;
        trustsRepeatedKey |= repeats;
        // Where the key repeats, any of its rows may give the value.
        String dependent = repeats
                ? "0 * num_nulls(" + choices.from(from.columns()).sql() + ")"
                : expressions.of(ValueKind.INT, scope.with(from.columns()), 1);
        return "SELECT keyed.id AS c0, " + dependent + " AS c1, count(*) AS c2" + rows(from, scope)
                + " GROUP BY keyed.id";
    }

    /** Three whole numbers, of which the first two are one grouping key under two names. */
    String groupedTwice(NamesInScope scope) {
        takeRoom();
        FromClauses.From from = sources.from(scope);
        String key = expressions.key(choices.from(from.columns().stream()
                .filter(column -> column.kind() == ValueKind.INT)
                .toList()));
        return "SELECT " + key + " AS k0, " + key + " AS k1, count(*) AS n" + rows(from, scope) + " GROUP BY "
                + choices.of(
                        "k0, ROLLUP (k1)",
                        "ROLLUP (1, 2)",
                        "CUBE (k1, k0)",
                        "GROUPING SETS (k0, 2)",
                        "2, ROLLUP (" + key + ")");
    }

    /** One table whose rows look for others, by a key and a computed bound. The barrier has several rewrites for this alone. */
    private String probing(List<ValueKind> kinds) {
        FromClauses.From outer = sources.stored();
        FromClauses.From inner = choices.oneIn(2) ? sources.stored() : sources.join(sources.stored(), sources.stored());
        NamesInScope outerRows = NamesInScope.EMPTY.with(outer.columns());
        List<String> ties = new ArrayList<>(List.of(expressions.link(inner.columns(), outer.columns())));
        if (choices.oneIn(2)) {
            ties.add("(%s)::date <= (%s)::date + 30"
                    .formatted(
                            expressions.of(ValueKind.DATE, NamesInScope.EMPTY.with(inner.columns()), 0),
                            expressions.of(ValueKind.DATE, outerRows, 0)));
        }
        ties.addAll(choices.some(2, () -> expressions.condition(NamesInScope.EMPTY.with(inner.columns()), 1)));
        String filter = choices.oneIn(3) ? "" : expressions.condition(outerRows, 1);
        String tie = String.join(" AND ", ties);
        String test = choices.of("", "NOT ") + "EXISTS (SELECT FROM " + inner.sql() + " WHERE " + tie + ")";
        return "SELECT " + outputs(kinds, kind -> expressions.of(kind, outerRows, 1)) + " FROM " + outer.sql()
                + (choices.oneIn(3)
                        ? " LEFT JOIN " + inner.sql() + " ON " + tie + (filter.isEmpty() ? "" : " WHERE " + filter)
                        : " WHERE " + test + (filter.isEmpty() ? "" : " AND " + filter));
    }

    private String select(List<ValueKind> kinds, NamesInScope scope, String distinct) {
        FromClauses.From from = sources.from(scope);
        NamesInScope rows = scope.with(from.columns());
        return "SELECT " + distinct
                + outputs(
                        kinds,
                        kind -> choices.oneIn(12)
                                ? expressions.window(kind, rows)
                                : expressions.of(kind, rows, choices.below(3)))
                + rows(from, scope);
    }

    private String grouped(List<ValueKind> kinds, NamesInScope scope) {
        FromClauses.From from = sources.from(scope);
        NamesInScope rows = scope.with(from.columns());
        List<SeenColumn> keys = choices.some(2, () -> choices.from(from.columns())).stream()
                .map(column -> new SeenColumn(expressions.key(column), column.kind(), column.refersTo()))
                .toList();
        List<SeenColumn> aggregates = kinds.stream()
                .map(kind -> new SeenColumn(expressions.aggregate(kind, rows), kind, ""))
                .toList();
        List<SeenColumn> plainKeys = keys.stream()
                .filter(from.columns()::contains)
                .filter(SeenColumn::isPlain)
                .toList();
        NamesInScope groups =
                new NamesInScope(scope.commonTables(), plainKeys, NamesInScope.concat(keys, aggregates), scope.outer());
        String grouping = choices.of("%", "%", "%", "ROLLUP (%)", "CUBE (%)", "GROUPING SETS (%, ())", "%, ROLLUP (%)")
                .replace("%", keys.stream().map(SeenColumn::sql).collect(Collectors.joining(", ")));
        return "SELECT " + outputs(kinds, kind -> expressions.of(kind, groups, 1)) + rows(from, scope) + " GROUP BY "
                + grouping + (choices.oneIn(4) ? " HAVING " + expressions.condition(groups, 1) : "");
    }

    private String with(List<ValueKind> kinds, NamesInScope scope) {
        if (choices.oneIn(8)) {
            String name = "chain" + ++chains;
            String start = query(List.of(ValueKind.INT), scope);
            return "WITH RECURSIVE " + name + " AS (SELECT c0::int8 FROM (" + start
                    + ") start UNION SELECT parent_id FROM " + name
                    + ", public." + choices.from(vocabulary.stored()).name() + " WHERE id = c0) SELECT * FROM ("
                    + query(kinds, scope.withTable(new SeenTable(name, SeenColumn.numbered(List.of(ValueKind.INT)))))
                    + ") body";
        }
        List<ValueKind> own = kinds();
        SeenTable table = new SeenTable(
                choices.oneIn(2) ? choices.from(vocabulary.stored()).name() : "common", SeenColumn.numbered(own));
        String plan =
                choices.oneIn(5) ? "SELECT " + outputs(own, kind -> expressions.of(kind, scope, 2)) : query(own, scope);
        String body =
                choices.oneIn(3) ? grouped(kinds, scope.withTable(table)) : select(kinds, scope.withTable(table), "");
        return "WITH " + table.name() + " AS " + choices.of("", "", "MATERIALIZED ", "NOT MATERIALIZED ") + "(" + plan
                + ") " + body;
    }

    private String rows(FromClauses.From from, NamesInScope scope) {
        List<String> conditions = new ArrayList<>(from.conditions());
        String correlation = choices.below(3) > 0 ? expressions.link(from.columns(), scope.outer()) : null;
        if (correlation != null) {
            conditions.add(correlation);
        }
        for (int count = choices.below(5) / 2; count > 0; count--) {
            conditions.add(expressions.condition(scope.with(from.columns()), 2));
        }
        return " FROM " + from.sql() + (conditions.isEmpty() ? "" : " WHERE " + String.join(" AND ", conditions));
    }

    private String limit() {
        return choices.of(
                " LIMIT 5",
                " LIMIT 1",
                " LIMIT 3 OFFSET 2",
                " FETCH FIRST 2 ROWS WITH TIES",
                " LIMIT 3 OFFSET NULL",
                " LIMIT NULL OFFSET 1",
                " LIMIT " + BoundValue.FOUR + " OFFSET " + BoundValue.NO_NUMBER,
                " LIMIT " + BoundValue.NO_NUMBER + " OFFSET " + BoundValue.FOUR);
    }

    /** These keep every row, so they need no order. */
    private String noLimit() {
        return choices.of(
                " OFFSET NULL",
                " LIMIT NULL OFFSET NULL",
                " OFFSET " + BoundValue.NO_NUMBER,
                " OFFSET nullif(1, 1)",
                " OFFSET 0",
                " LIMIT NULL",
                " LIMIT " + BoundValue.NO_NUMBER,
                " LIMIT ALL OFFSET (SELECT NULL::int)");
    }

    private static String outputs(List<ValueKind> kinds, Function<ValueKind, String> value) {
        return SeenColumn.numbered(kinds).stream()
                .map(column -> value.apply(column.kind()) + " AS " + column.sql())
                .collect(Collectors.joining(", "));
    }

    private String orderByAll(List<ValueKind> kinds) {
        return IntStream.rangeClosed(1, kinds.size())
                .mapToObj(i -> i + choices.of("", " DESC", " NULLS FIRST"))
                .collect(Collectors.joining(", ", " ORDER BY ", ""));
    }
}
