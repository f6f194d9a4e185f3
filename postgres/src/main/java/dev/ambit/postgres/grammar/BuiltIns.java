package dev.ambit.postgres.grammar;

import dev.ambit.error.Position;
import dev.ambit.sql.syntax.Expr;
import dev.ambit.sql.syntax.TypeName;
import java.util.List;

/** Names PostgreSQL's own functions and types where the grammar implies them, so that nothing else can be meant. */
final class BuiltIns {
    private static final String SCHEMA = "pg_catalog";

    private BuiltIns() {}

    static Expr.Call call(String name, List<Expr> arguments, Position position) {
        List<Expr.Argument> plain = arguments.stream()
                .map(value -> new Expr.Argument(null, false, value))
                .toList();
        return new Expr.Call(List.of(SCHEMA, name), plain, Expr.Aggregation.NONE, null, position);
    }

    static TypeName type(String name, List<Integer> modifiers, Position position) {
        return new TypeName(SCHEMA, name, modifiers, "", false, position);
    }
}
