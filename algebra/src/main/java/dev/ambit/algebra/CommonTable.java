package dev.ambit.algebra;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One entry of a {@code WITH} clause, apart from its plan, which is an input of its {@link With}.
 *
 * @param id unique in a query, so that no entry can shadow another or a table
 * @param recursive whether its plan is a union whose last input reads the entry itself
 * @param search null unless the recursion numbers its rows, in one further column
 * @param cycle null unless the recursion detects cycles, in two further columns
 */
public record CommonTable(
        int id,
        String name,
        boolean recursive,
        Materialization materialization,
        @Nullable Search search,
        @Nullable Cycle cycle) {

    /** Whether the caller asked for the entry to be computed once, or to be inlined. */
    public enum Materialization {
        DEFAULT,
        ALWAYS,
        NEVER,
        /** Not the caller's choice: it is computed in full by the {@link Gate}, before any other row is read. */
        FIRST
    }

    /** {@code SEARCH ... FIRST BY columns}. */
    public record Search(boolean depthFirst, List<Integer> columns) {}

    /** {@code CYCLE columns}, with the two values of its mark, or none for true and false. */
    public record Cycle(List<Integer> columns, List<Literal> marks) {}

    public boolean isComputedFirst() {
        return materialization == Materialization.FIRST;
    }

    /** How many columns the entry has beyond those of its plan. */
    public int extraColumns() {
        return (search == null ? 0 : 1) + (cycle == null ? 0 : 2);
    }
}
