package dev.ambit.internal.plan;

import static java.util.Objects.requireNonNull;

import dev.ambit.internal.catalog.StoredTable;
import dev.ambit.internal.model.PolicyModel;
import dev.ambit.internal.source.ColumnGrants;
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
 * @param tables the exposed tables by the model's names for them, in its order
 * @param fallible those whose policy or definition can fail, on hidden rows too
 * @param columnsRead what the account must be granted
 */
record BoundModel(
        PolicyModel written,
        Policies policies,
        Map<String, StoredTable> tables,
        Definitions definitions,
        Dialect dialect,
        String searchPath,
        Set<String> fallible,
        ColumnGrants columnsRead) {
    BoundModel with(Definitions others) {
        return new BoundModel(written, policies, tables, others, dialect, searchPath, fallible, columnsRead);
    }

    /** What exists for one kind of caller. */
    Catalog catalogFor(Access access) {
        return new CallerCatalog(this, access);
    }

    StoredTable stored(TablePolicy table) {
        return requireNonNull(tables.get(table.name()));
    }

    /** The schema and the name of what the model calls so, be it a table or a view. */
    List<String> qualified(String name) {
        StoredTable table = tables.get(name);
        return table == null ? List.of(dialect.schema(), name) : table.table().getQualifiedName();
    }

    /** The same as a query must spell it. */
    String sqlName(String name) {
        return dialect.spell(qualified(name).get(0), qualified(name).get(1));
    }

    /** Whether anything of the model's own can fail in a scan of this table, or of those that it follows. */
    boolean canFail(TablePolicy table, Access access) {
        RowPolicy rows = table.rows();
        return access.limitsRows(table)
                && (fallible.contains(table.name())
                        || (rows != null && rows.via() != null && canFail(access.parentOf(rows.via()), access)));
    }
}
