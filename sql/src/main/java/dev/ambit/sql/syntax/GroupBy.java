package dev.ambit.sql.syntax;

import com.google.common.collect.Iterables;
import java.util.List;
import java.util.stream.Stream;

/**
 * A {@code GROUP BY} clause.
 *
 * @param distinct whether repeated grouping sets count once
 */
public record GroupBy(boolean distinct, List<Element> elements) {
    /** The names of the plain columns among the keys, outside of {@code CUBE} and {@code GROUPING SETS}. */
    public List<String> columnNames() {
        return elements.stream()
                .flatMap(element -> element instanceof Rollup rollup
                        ? rollup.units().stream()
                        : element instanceof Keys keys ? Stream.of(keys) : Stream.<Keys>empty())
                .flatMap(keys -> keys.values().stream())
                .flatMap(key ->
                        key instanceof Expr.Name name ? Stream.of(Iterables.getLast(name.parts())) : Stream.empty())
                .toList();
    }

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
