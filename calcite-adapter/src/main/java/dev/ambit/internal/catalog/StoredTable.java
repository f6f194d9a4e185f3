package dev.ambit.internal.catalog;

import dev.ambit.algebra.SourceTable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A table or a view of the source.
 *
 * @param computed whether reading it runs expressions of its own, as a view or a virtual column does
 */
public record StoredTable(
        SourceTable table,
        @Nullable String comment,
        boolean computed,
        List<Column> columns,
        List<ForeignKey> foreignKeys) {
    /** The table's {@code columns} hold a key of the target. */
    public record ForeignKey(
            List<String> columns, String targetSchema, String targetName, List<String> targetColumns) {}
    /**
     * One column.
     *
     * @param modifier PostgreSQL's encoding of the declared size; -1 if there is none
     */
    public record Column(
            String name,
            StoredType type,
            int modifier,
            boolean nullable,
            @Nullable String comment) {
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

    public List<String> columnNames() {
        return table.getRowType().getFieldNames();
    }
}
