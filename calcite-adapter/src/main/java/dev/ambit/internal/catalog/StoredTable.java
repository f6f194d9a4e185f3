package dev.ambit.internal.catalog;

import dev.ambit.algebra.SourceTable;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A table or a view of the source.
 *
 * @param oid stays when the table is renamed, and changes when it is dropped and made again
 */
public record StoredTable(
        SourceTable table,
        long oid,
        Kind kind,
        @Nullable String comment,
        List<Column> columns,
        List<ForeignKey> foreignKeys) {
    /** Where a table's rows come from. */
    public enum Kind {
        /** A table or a materialized view. */
        STORED,
        VIEW,
        FOREIGN
    }

    /** The table's {@code columns} hold a key of the target. */
    public record ForeignKey(
            List<String> columns, String targetSchema, String targetName, List<String> targetColumns) {}
    /**
     * One column.
     *
     * @param modifier PostgreSQL's encoding of the declared size; -1 if there is none
     * @param number stays when the column is renamed, and is never given to another
     * @param generatedFrom the columns that a generated one is computed from
     * @param virtual whether it is generated when it is read, and not when it is written
     */
    public record Column(
            String name,
            int number,
            StoredType type,
            int modifier,
            boolean nullable,
            @Nullable String comment,
            Set<String> generatedFrom,
            boolean virtual) {
        /** A modifier counts the four bytes of a value's header. */
        private static final int HEADER = 4;

        public int precision() {
            return modifier < HEADER
                    ? 0
                    : switch (type.name()) {
                        case "numeric" -> (modifier - HEADER) >> 16;
                        case "varchar", "bpchar" -> modifier - HEADER;
                        default -> 0;
                    };
        }

        /** Its eleven low bits hold it, with a sign. */
        public int scale() {
            return modifier >= HEADER && type.name().equals("numeric") ? (modifier - HEADER) << 21 >> 21 : 0;
        }
    }

    /** Whether reading it runs expressions of its own, as a view or a virtual column does. */
    public boolean computed() {
        return kind != Kind.STORED || columns.stream().anyMatch(Column::virtual);
    }

    public Optional<Column> column(String name) {
        return columns.stream().filter(column -> column.name().equals(name)).findFirst();
    }

    public List<String> columnNames() {
        return table.getRowType().getFieldNames();
    }
}
