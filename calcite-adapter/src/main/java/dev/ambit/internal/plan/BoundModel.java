package dev.ambit.internal.plan;

import dev.ambit.internal.catalog.StoredTable;
import dev.ambit.policy.Access;
import dev.ambit.policy.Policies;
import dev.ambit.policy.RowPolicy;
import dev.ambit.policy.TablePolicy;
import dev.ambit.postgres.bind.Catalog;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * A model's policies, checked against the source.
 *
 * @param tables the exposed tables, in the model's order
 * @param fallible those whose policy or definition can fail, on hidden rows too
 * @param columnsRead what the account must be granted: each table's columns, or none for all of them
 */
record BoundModel(
        Policies policies,
        Map<String, StoredTable> tables,
        Dialect dialect,
        String searchPath,
        Set<String> fallible,
        Map<String, List<String>> columnsRead) {
    /** What exists for one kind of caller. */
    Catalog catalogFor(Access access) {
        return dialect.catalog(
                (schema, name) -> schema.equals(dialect.schema()) ? access.exposed(name) : null, tables.keySet());
    }

    /** Whether anything of the model's own can fail in a scan of this table, or of those that it follows. */
    boolean canFail(TablePolicy table, Access access) {
        RowPolicy rows = table.rows();
        return access.limitsRows(table)
                && (fallible.contains(table.name())
                        || (rows != null && rows.via() != null && canFail(access.parentOf(rows.via()), access)));
    }
}
