package dev.ambit.generator;

import java.util.List;
import java.util.stream.IntStream;

/**
 * A value that is in scope.
 *
 * @param refersTo what it is a key of, which makes a join on it a likely one; empty if nothing
 */
public record SeenColumn(String sql, ValueKind kind, String refersTo) {
    static List<SeenColumn> numbered(List<ValueKind> kinds) {
        return IntStream.range(0, kinds.size())
                .mapToObj(i -> new SeenColumn("c" + i, kinds.get(i), ""))
                .toList();
    }

    SeenColumn of(String alias) {
        return named(alias + "." + sql);
    }

    SeenColumn named(String other) {
        return new SeenColumn(other, kind, refersTo);
    }

    /** Whether it is a column's name, and not an expression. */
    boolean isPlain() {
        return !sql.contains("(");
    }
}
