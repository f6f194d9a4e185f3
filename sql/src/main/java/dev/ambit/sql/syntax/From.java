package dev.ambit.sql.syntax;

import dev.ambit.error.Position;
import java.util.List;
import org.apache.calcite.rel.core.JoinRelType;
import org.jspecify.annotations.Nullable;

/** An item of a {@code FROM} clause. */
public sealed interface From {
    Position position();

    /**
     * A table or a common table, with its schema first if it has one.
     *
     * @param only whether the rows of tables that inherit from it are left out
     */
    record Named(List<String> name, boolean only, @Nullable Alias alias, Position position) implements From {}

    /** A subquery. */
    record Derived(
            QueryExpr query, boolean lateral, @Nullable Alias alias, Position position) implements From {}

    /** A function, or several side by side in {@code ROWS FROM}. */
    record Functions(
            List<TableFunction> functions,
            boolean ordinality,
            @Nullable Alias alias,
            Position position) implements From {}

    /** A function with the columns that the query declares for it, if any. */
    record TableFunction(Expr call, List<ColumnDefinition> columns) {}

    /** A column that the query declares for a function that returns records. */
    record ColumnDefinition(String name, TypeName type) {}

    /** A join. */
    record Joined(
            From left,
            JoinRelType type,
            From right,
            Match match,
            @Nullable Alias alias,
            Position position) implements From {}

    /** How a join pairs rows. */
    sealed interface Match {}

    /** {@code CROSS JOIN}. */
    record Cross() implements Match {}

    /** {@code ON condition}. */
    record On(Expr condition) implements Match {}

    /** {@code USING (columns) [AS alias]}. */
    record Using(List<String> columns, @Nullable String alias) implements Match {}

    /** {@code NATURAL}. */
    record Natural() implements Match {}

    /** {@code AS name (columns)}. */
    record Alias(String name, List<String> columns) {}
}
