package dev.ambit.internal.plan;

import static java.util.Objects.requireNonNull;

import dev.ambit.algebra.SourceTable;
import dev.ambit.internal.catalog.StoredTable;
import dev.ambit.policy.Access;
import dev.ambit.policy.ColumnMask;
import dev.ambit.policy.TablePolicy;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A table as one caller sees it.
 *
 * @param primaryKey empty if there is none, or if any of its columns is hidden or masked
 */
public record VisibleTable(
        String schema, String name, @Nullable String comment, List<Column> columns, List<String> primaryKey) {

    /**
     * A visible column. A masked one has the type of its mask's result.
     *
     * @param typeName the type's own short name in PostgreSQL, such as {@code int4}, {@code varchar} or {@code _text}
     * @param precision the declared length or precision; 0 if there is none
     * @param scale the declared scale; 0 if there is none
     */
    public record Column(
            String name,
            String typeName,
            int precision,
            int scale,
            boolean nullable,
            boolean masked,
            @Nullable String comment) {}

    static VisibleTable of(StoredTable stored, Access access) {
        TablePolicy policy = access.policyOf(stored.table());
        List<Column> columns = new ArrayList<>();
        for (StoredTable.Column column : stored.columns()) {
            if (!policy.hidden().contains(column.name())) {
                ColumnMask mask = access.maskOn(policy, column.name());
                boolean ownType = mask == null || mask.keepsType();
                columns.add(new Column(
                        column.name(),
                        ownType ? column.type().name() : "text",
                        ownType ? column.precision() : 0,
                        ownType ? column.scale() : 0,
                        column.nullable() || mask != null,
                        mask != null,
                        column.comment()));
            }
        }
        SourceTable exposed = requireNonNull(access.exposed(policy.name()));
        return new VisibleTable(
                exposed.schemaName(), policy.name(), stored.comment(), List.copyOf(columns), exposed.primaryKey());
    }
}
