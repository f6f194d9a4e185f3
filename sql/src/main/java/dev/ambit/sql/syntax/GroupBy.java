package dev.ambit.sql.syntax;

import java.util.List;

/**
 * A {@code GROUP BY} clause.
 *
 * @param distinct whether repeated grouping sets count once
 */
public record GroupBy(boolean distinct, List<Element> elements) {
    /** One entry of the clause. */
    public sealed interface Element {}

    /** Expressions that are grouped together: one, several in parentheses, or none for {@code ()}. */
    public record Keys(List<Expr> values) implements Element {}

    /** {@code ROLLUP (...)}. */
    public record Rollup(List<Keys> units) implements Element {}

    /** {@code CUBE (...)}. */
    public record Cube(List<Keys> units) implements Element {}

    /** {@code GROUPING SETS (...)}. */
    public record Sets(List<Element> elements) implements Element {}
}
