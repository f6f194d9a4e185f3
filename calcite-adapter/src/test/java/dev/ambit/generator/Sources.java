package dev.ambit.generator;

import java.util.List;

/** Makes {@code FROM} clauses. */
final class Sources {
    /** Some items of the clause, and the conditions that join them in {@code WHERE}. */
    record From(String sql, List<Column> columns, List<String> conditions) {}

    private final Choices choices;
    private final Queries queries;
    private final Expressions expressions;
    private int aliases;

    Sources(Choices choices, Queries queries, Expressions expressions) {
        this.choices = choices;
        this.queries = queries;
        this.expressions = expressions;
    }

    From from(Scope scope) {
        From from = item(scope, "");
        while (queries.hasRoom() && choices.below(5) > 2) {
            from = join(from, scope);
        }
        return from;
    }

    private From join(From left, Scope scope) {
        String type = choices.of("JOIN", "JOIN", "LEFT JOIN", "LEFT JOIN", "RIGHT JOIN", "FULL JOIN", "CROSS JOIN");
        boolean preservesRight = type.equals("RIGHT JOIN") || type.equals("FULL JOIN");
        From right = !preservesRight && choices.oneIn(5)
                ? item(scope.with(left.columns()).forSubquery(), "LATERAL ")
                : item(scope, "");
        List<Column> columns = Scope.concat(left.columns(), right.columns());
        String link = expressions.link(left.columns(), right.columns());
        if (link == null || type.equals("CROSS JOIN")) {
            return new From(
                    left.sql() + " CROSS JOIN " + right.sql(),
                    columns,
                    link == null ? left.conditions() : Scope.concat(left.conditions(), List.of(link)));
        }
        String condition = (choices.oneIn(6) ? link + " + 0" : link)
                + (choices.oneIn(3) ? " AND " + expressions.condition(scope.with(columns), 1) : "");
        return new From(left.sql() + " " + type + " " + right.sql() + " ON " + condition, columns, left.conditions());
    }

    private From item(Scope scope, String lateral) {
        String alias = "r" + ++aliases;
        int shape = choices.below(12);
        if (queries.hasRoom() && (shape >= 9 || !lateral.isEmpty())) {
            List<Kind> kinds = queries.kinds();
            return aliased(lateral + "(" + queries.query(kinds, scope) + ")", alias, Column.numbered(kinds));
        } else if (shape == 8 && choices.oneIn(2)) {
            String rows = choices.oneIn(2)
                    ? "generate_series(1, " + expressions.of(Kind.INT, scope, 1) + " % 5)"
                    : "(VALUES (4), (" + expressions.of(Kind.INT, scope, 1) + "))";
            return new From(
                    lateral + rows + " " + alias + "(c0)", List.of(new Column(alias + ".c0", Kind.INT, "")), List.of());
        }
        queries.takeRoom();
        if (!scope.commonTables().isEmpty() && shape < 7) {
            Table common = choices.from(scope.commonTables());
            return aliased(common.name(), alias, common.columns());
        }
        Table table = choices.from(Table.SHOP);
        boolean shadowed =
                scope.commonTables().stream().anyMatch(common -> common.name().equals(table.name()));
        return aliased((shadowed ? "public." : "") + table.name(), alias, table.columns());
    }

    private static From aliased(String sql, String alias, List<Column> columns) {
        return new From(
                sql + " " + alias,
                columns.stream().map(column -> column.of(alias)).toList(),
                List.of());
    }
}
