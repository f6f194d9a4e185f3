package dev.ambit.source.catalog;

import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A table or a view as one caller sees it. */
public interface ListedTable {
    /** A visible column. A masked one has the type of its mask's result. */
    interface Column {
        String name();

        /** The source's own short name for its type. */
        String typeName();

        /** The declared length or precision; 0 if there is none. */
        int precision();

        /** The declared scale; 0 if there is none. */
        int scale();

        boolean nullable();

        /** Whether the source computes it from the other columns. */
        boolean isGenerated();

        @Nullable
        String comment();
    }

    /** The table's {@code columns} hold a key of {@code target}, which is named as in SQL. */
    record Reference(List<String> columns, String target, List<String> targetColumns) {}

    String schema();

    String name();

    /** As a query must spell it. */
    String sqlName();

    /** A view of the model's is a view too. */
    StoredTable.Kind kind();

    /** Whether it is a view, of the model's or of the source's. */
    default boolean isComputed() {
        return kind() == StoredTable.Kind.VIEW;
    }

    @Nullable
    String comment();

    List<? extends Column> columns();

    /** Empty if there is none, or if any of its columns is hidden or masked. */
    List<String> primaryKey();

    /** Its foreign keys and relationships, as far as both of their ends are visible and unmasked. */
    List<Reference> references();

    default Optional<? extends Column> column(String name) {
        return columns().stream().filter(column -> column.name().equals(name)).findFirst();
    }
}
