package dev.ambit.generator;

import java.util.List;

/**
 * What a query can name in {@code FROM}, with the columns that the caller has, in their order.
 *
 * @param name as SQL spells it
 */
public record SeenTable(String name, List<SeenColumn> columns, Nature nature, List<SeenLookup> lookups) {
    /** All but a derived one have the whole numbers {@code id} and {@code parent_id}. */
    public enum Nature {
        /** A common table, or a view of the model's. */
        DERIVED,
        /** No two visible rows have the same {@code id}, but the catalog does not say so. */
        KEYLESS,
        KEYED,
        /** It has the primary key {@code id}, but a child table repeats {@link SeenTable#REPEATED_ID}. */
        INHERITED,
        /** Its view in the source, or one of its masks, fails on a visible row with SQLSTATE 22P02. */
        FAILING
    }

    public static final int REPEATED_ID = 4;

    public SeenTable(String name, List<SeenColumn> columns) {
        this(name, columns, Nature.DERIVED, List.of());
    }

    List<SeenColumn> columnsOf(String alias) {
        return columns.stream().map(column -> column.of(alias)).toList();
    }
}
