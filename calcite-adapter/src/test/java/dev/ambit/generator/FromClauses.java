package dev.ambit.generator;

import dev.ambit.testkit.random.Choices;
import java.util.ArrayList;
import java.util.List;

/** Makes {@code FROM} clauses. */
final class FromClauses {
    /** Some items of the clause, and the conditions that join or filter them in {@code WHERE}. */
    record From(String sql, List<SeenColumn> columns, List<String> conditions) {}

    private static final List<SeenColumn> THREE_NUMBERS =
            SeenColumn.numbered(List.of(ValueKind.INT, ValueKind.INT, ValueKind.INT));

    private final Choices choices;
    private final QueryMaker queries;
    private final Expressions expressions;
    private int aliases;

    FromClauses(Choices choices, QueryMaker queries, Expressions expressions) {
        this.choices = choices;
        this.queries = queries;
        this.expressions = expressions;
    }

    From from(NamesInScope scope) {
        From from = item(scope, "");
        while (queries.hasRoom() && choices.below(5) > 2) {
            from = join(from, scope);
        }
        return from;
    }

    From stored() {
        queries.takeRoom();
        SeenTable table = choices.from(queries.vocabulary().stored());
        String alias = "r" + ++aliases;
        return new From("public." + table.name() + " " + alias, table.columnsOf(alias), List.of());
    }

    /** Of two stored tables. */
    From join(From left, From right) {
        return new From(
                "(" + left.sql() + " JOIN " + right.sql() + " ON " + expressions.link(left.columns(), right.columns())
                        + ")",
                NamesInScope.concat(left.columns(), right.columns()),
                List.of());
    }

    private From join(From left, NamesInScope scope) {
        String type = choices.of("JOIN", "JOIN", "LEFT JOIN", "LEFT JOIN", "RIGHT JOIN", "FULL JOIN", "CROSS JOIN");
        boolean preservesRight = type.equals("RIGHT JOIN") || type.equals("FULL JOIN");
        From right = !preservesRight && choices.oneIn(5)
                ? item(scope.with(left.columns()).forSubquery(), "LATERAL ")
                : item(scope, "");
        List<SeenColumn> columns = NamesInScope.concat(left.columns(), right.columns());
        List<String> conditions = NamesInScope.concat(left.conditions(), right.conditions());
        String link = expressions.link(left.columns(), right.columns());
        if (link == null || type.equals("CROSS JOIN")) {
            return new From(
                    left.sql() + " CROSS JOIN " + right.sql(),
                    columns,
                    link == null ? conditions : NamesInScope.concat(conditions, List.of(link)));
        }
        String condition = (choices.oneIn(6) ? link + " + 0" : link)
                + (choices.oneIn(3) ? " AND " + expressions.condition(scope.with(columns), 1) : "");
        return new From(left.sql() + " " + type + " " + right.sql() + " ON " + condition, columns, conditions);
    }

    private From item(NamesInScope scope, String lateral) {
        String alias = "r" + ++aliases;
        int shape = choices.below(12);
        if (queries.hasRoom() && (shape >= 9 || !lateral.isEmpty())) {
            List<ValueKind> kinds = queries.kinds();
            return aliased(lateral + "(" + queries.query(kinds, scope) + ")", alias, SeenColumn.numbered(kinds), false);
        } else if (shape == 8 && queries.hasRoom() && choices.oneIn(3)) {
            return grouped(scope, alias);
        } else if (shape == 8 && choices.oneIn(2)) {
            String rows = choices.oneIn(2)
                    ? "generate_series(1, " + expressions.of(ValueKind.INT, scope, 1) + " % 5)"
                    : choices.of("(VALUES (4), (#))", "unnest(ARRAY[4, (#)::int8])")
                            .replace("#", expressions.of(ValueKind.INT, scope, 1));
            return new From(
                    lateral + rows + " " + alias + "(c0)",
                    List.of(new SeenColumn(alias + ".c0", ValueKind.INT, "")),
                    List.of());
        }
        queries.takeRoom();
        if (!scope.commonTables().isEmpty() && shape < 7) {
            SeenTable common = choices.from(scope.commonTables());
            return aliased(common.name(), alias, common.columns(), false);
        }
        SeenTable table = table();
        boolean shadowed =
                scope.commonTables().stream().anyMatch(common -> common.name().equals(table.name()));
        From from = aliased((shadowed ? "public." : "") + table.name(), alias, table.columns(), true);
        return !table.lookups().isEmpty() && choices.oneIn(3) ? withLookup(from, table) : from;
    }

    /** A call of {@code MATCHES} becomes one more value, or a condition. Only the latter is never repeated, and can have a parameter. */
    private From withLookup(From from, SeenTable table) {
        List<String> names = table.columns().stream().map(SeenColumn::sql).toList();
        boolean isCondition = choices.oneIn(2);
        String call = choices.from(table.lookups())
                .call(name -> from.columns().get(names.indexOf(name)).sql(), isCondition && choices.oneIn(2));
        if (isCondition) {
            return new From(from.sql(), from.columns(), List.of(choices.of("", "NOT ") + call));
        }
        List<SeenColumn> values = List.of(
                new SeenColumn(call, ValueKind.BOOL, ""), new SeenColumn("(" + call + ")::int", ValueKind.INT, ""));
        return new From(from.sql(), NamesInScope.concat(from.columns(), values), List.of());
    }

    private SeenTable table() {
        SeenTable table = choices.from(queries.vocabulary().tables());
        return table.nature() != SeenTable.Nature.FAILING || (choices.oneIn(4) && queries.takeRisk("22P02"))
                ? table
                : choices.from(queries.vocabulary().stored());
    }

    private From grouped(NamesInScope scope, String alias) {
        SeenTable table = choices.from(queries.vocabulary().stored());
        String query = table.nature() != SeenTable.Nature.KEYLESS && choices.oneIn(2)
                ? queries.groupedByKey(table, scope)
                : queries.groupedTwice(scope);
        return new From(
                "(" + query + ") " + alias + " (c0, c1, c2)",
                THREE_NUMBERS.stream().map(column -> column.of(alias)).toList(),
                List.of());
    }

    /** The alias may rename the first columns, and the whole row may be one more value. */
    private From aliased(String sql, String alias, List<SeenColumn> own, boolean stored) {
        int renamed = choices.oneIn(6) ? 1 + choices.below(own.size()) : 0;
        List<String> names = new ArrayList<>();
        List<SeenColumn> columns = new ArrayList<>();
        for (SeenColumn column : own) {
            if (names.size() < renamed) {
                String name = "a" + names.size();
                names.add(name);
                columns.add(column.named(name).of(alias));
            } else {
                columns.add(column.of(alias));
            }
        }
        // A computed number's scale may depend on the plan, and would get into the row's text.
        boolean hasOneText = stored || own.stream().noneMatch(column -> column.kind() == ValueKind.DECIMAL);
        if (hasOneText && choices.oneIn(renamed > 0 ? 2 : 8)) {
            String row = choices.of("row_to_json(%)::text", "to_jsonb(%.*)::text", "(%)::text");
            columns.add(new SeenColumn(row.replace("%", alias), ValueKind.TEXT, ""));
        }
        return new From(
                sql + " " + alias + (names.isEmpty() ? "" : " (" + String.join(", ", names) + ")"), columns, List.of());
    }
}
