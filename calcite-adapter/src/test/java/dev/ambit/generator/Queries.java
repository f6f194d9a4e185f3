package dev.ambit.generator;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Makes queries whose columns are {@code c0}, {@code c1} and so on, of the kinds that are asked for. */
final class Queries {
    private final Choices choices;
    private final Expressions expressions;
    private final Sources sources;
    private int room;
    private int chains;

    Queries(Choices choices) {
        this.choices = choices;
        this.expressions = new Expressions(choices, this);
        this.sources = new Sources(choices, this, expressions);
        this.room = 2 + choices.below(9);
    }

    RandomQuery whole() {
        List<Kind> kinds = kinds();
        String sql = query(kinds, Scope.EMPTY);
        boolean ordered = choices.oneIn(4);
        return new RandomQuery(
                ordered ? "SELECT * FROM (" + sql + ") whole" + orderByAll(kinds) : sql,
                ordered,
                expressions.tookRisk());
    }

    /** Each query and each scan takes room, which keeps the whole small enough to run in milliseconds. */
    boolean hasRoom() {
        return room > 0;
    }

    void takeRoom() {
        room--;
    }

    List<Kind> kinds() {
        return Scope.concat(List.of(Kind.INT), choices.some(3, () -> choices.from(Kind.WEIGHTED)));
    }

    String query(List<Kind> kinds, Scope scope) {
        takeRoom();
        return switch (choices.below(hasRoom() ? 16 : 12)) {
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
    String scalar(Kind kind, Scope scope) {
        takeRoom();
        if (choices.oneIn(4)) {
            takeRoom();
            Scope order = scope.with(Table.SHOP.get(0).columns().stream()
                    .map(column -> column.of("only1"))
                    .toList());
            return "SELECT " + expressions.of(kind, order, 1) + " FROM public.orders only1 WHERE "
                    + choices.of("only1.id = 40", "only1.id = 7", "only1.reference = 'secret'");
        } else if (choices.oneIn(3)) {
            return select(List.of(kind), scope, "") + " ORDER BY 1 LIMIT 1";
        }
        Sources.From from = sources.from(scope);
        return "SELECT " + expressions.aggregate(kind, scope.with(from.columns())) + rows(from, scope);
    }

    private String select(List<Kind> kinds, Scope scope, String distinct) {
        Sources.From from = sources.from(scope);
        Scope rows = scope.with(from.columns());
        return "SELECT " + distinct
                + outputs(
                        kinds,
                        kind -> choices.oneIn(12) ? expressions.window(kind, rows) : expressions.of(kind, rows, 2))
                + rows(from, scope);
    }

    private String grouped(List<Kind> kinds, Scope scope) {
        Sources.From from = sources.from(scope);
        Scope rows = scope.with(from.columns());
        List<Column> keys = choices.some(2, () -> choices.from(from.columns())).stream()
                .map(column -> new Column(expressions.key(column), column.kind(), column.refersTo()))
                .toList();
        List<Column> aggregates = kinds.stream()
                .map(kind -> new Column(expressions.aggregate(kind, rows), kind, ""))
                .toList();
        List<Column> plainKeys = keys.stream().filter(from.columns()::contains).toList();
        Scope groups = new Scope(scope.commonTables(), plainKeys, Scope.concat(keys, aggregates), scope.outer());
        String grouping = choices.of("%", "%", "%", "ROLLUP (%)", "CUBE (%)", "GROUPING SETS (%, ())")
                .replace("%", keys.stream().map(Column::sql).collect(Collectors.joining(", ")));
        return "SELECT " + outputs(kinds, kind -> expressions.of(kind, groups, 1)) + rows(from, scope) + " GROUP BY "
                + grouping + (choices.oneIn(4) ? " HAVING " + expressions.condition(groups, 1) : "");
    }

    private String with(List<Kind> kinds, Scope scope) {
        if (choices.oneIn(8)) {
            String name = "chain" + ++chains;
            String start = query(List.of(Kind.INT), scope);
            return "WITH RECURSIVE " + name + " AS (SELECT c0::int8 FROM (" + start
                    + ") start UNION SELECT manager_id FROM " + name
                    + ", public.sys_user WHERE id = c0) SELECT * FROM ("
                    + query(kinds, scope.withTable(new Table(name, Column.numbered(List.of(Kind.INT))))) + ") body";
        }
        List<Kind> own = kinds();
        Table table = new Table(choices.of("common", "orders", "customers", "sys_user"), Column.numbered(own));
        String plan =
                choices.oneIn(5) ? "SELECT " + outputs(own, kind -> expressions.of(kind, scope, 2)) : query(own, scope);
        String body =
                choices.oneIn(3) ? grouped(kinds, scope.withTable(table)) : select(kinds, scope.withTable(table), "");
        return "WITH " + table.name() + " AS " + choices.of("", "", "MATERIALIZED ", "NOT MATERIALIZED ") + "(" + plan
                + ") " + body;
    }

    private String rows(Sources.From from, Scope scope) {
        List<String> conditions = new ArrayList<>(from.conditions());
        String correlation = choices.below(3) > 0 ? expressions.link(from.columns(), scope.outer()) : null;
        if (correlation != null) {
            conditions.add(correlation);
        }
        for (int count = choices.below(3); count > 0; count--) {
            conditions.add(expressions.condition(scope.with(from.columns()), 2));
        }
        return " FROM " + from.sql() + (conditions.isEmpty() ? "" : " WHERE " + String.join(" AND ", conditions));
    }

    private String limit() {
        return choices.of(" LIMIT 5", " LIMIT 1", " LIMIT 3 OFFSET 2", " FETCH FIRST 2 ROWS WITH TIES");
    }

    private static String outputs(List<Kind> kinds, Function<Kind, String> value) {
        return Column.numbered(kinds).stream()
                .map(column -> value.apply(column.kind()) + " AS " + column.sql())
                .collect(Collectors.joining(", "));
    }

    private String orderByAll(List<Kind> kinds) {
        return IntStream.rangeClosed(1, kinds.size())
                .mapToObj(i -> i + choices.of("", " DESC", " NULLS FIRST"))
                .collect(Collectors.joining(", ", " ORDER BY ", ""));
    }
}
