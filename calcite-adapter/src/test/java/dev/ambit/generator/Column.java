package dev.ambit.generator;

import java.util.List;
import java.util.stream.IntStream;

/**
 * A value that is in scope.
 *
 * @param refersTo what it is a key of, which makes a join on it a likely one; empty if nothing
 */
public record Column(String sql, Kind kind, String refersTo) {
    static List<Column> numbered(List<Kind> kinds) {
        return IntStream.range(0, kinds.size())
                .mapToObj(i -> new Column("c" + i, kinds.get(i), ""))
                .toList();
    }

    Column of(String alias) {
        return named(alias + "." + sql);
    }

    Column named(String other) {
        return new Column(other, kind, refersTo);
    }

    /** Whether it is a column's name, and not an expression. */
    boolean isPlain() {
        return !sql.contains("(");
    }
}
