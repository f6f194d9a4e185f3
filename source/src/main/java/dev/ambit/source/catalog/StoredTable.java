package dev.ambit.source.catalog;

import dev.ambit.algebra.SourceTable;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A table or a view of the source.
 *
 * @param id stays when the table is renamed, and changes when it is dropped and made again
 */
public record StoredTable(
        SourceTable table,
        long id,
        Kind kind,
        @Nullable String comment,
        List<Column> columns,
        List<ForeignKey> foreignKeys) {
    /** Where a table's rows come from. */
    public enum Kind {
        /** A table or a materialized view. */
        STORED,
        /** A table whose rows are all in its partitions. */
        PARTITIONED,
        VIEW,
        FOREIGN
    }

    /** The table's {@code columns} hold a key of the target. */
    public record ForeignKey(
            List<String> columns, String targetSchema, String targetName, List<String> targetColumns) {}
    /**
     * One column.
     *
     * @param precision the declared length or precision; 0 if there is none
     * @param scale the declared scale; 0 if there is none
     * @param number stays when the column is renamed, and is never given to another
     * @param generatedFrom the columns that a generated one is computed from
     * @param virtual whether it is generated when it is read, and not when it is written
     */
    public record Column(
            String name,
            int number,
            StoredType type,
            int precision,
            int scale,
            boolean nullable,
            @Nullable String comment,
            Set<String> generatedFrom,
            boolean virtual) {}

    /** Whether reading it runs expressions of its own, as a view or a virtual column does. */
    public boolean computed() {
        return kind == Kind.VIEW || kind == Kind.FOREIGN || columns.stream().anyMatch(Column::virtual);
    }

    public StoredTable with(SourceTable other) {
        return new StoredTable(other, id, kind, comment, columns, foreignKeys);
    }

    public Optional<Column> column(String name) {
        return columns.stream().filter(column -> column.name().equals(name)).findFirst();
    }

    public List<String> columnNames() {
        return table.getRowType().getFieldNames();
    }
}
