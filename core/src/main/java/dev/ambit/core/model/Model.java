package dev.ambit.core.model;

import dev.ambit.source.catalog.ColumnGrants;
import dev.ambit.source.catalog.Inspector;
import java.util.Map;

/**
 * A whole {@code model.json}, with the environment filled in.
 *
 * @param users the accounts listed in the file, by name
 * @param digest tells models apart in the audit; no secret goes into it
 */
public record Model(
        SourceModel source,
        DirectoryModel directory,
        Map<String, Account> users,
        PolicyModel policy,
        Limits limits,
        AuditModel audit,
        String digest) {

    /** The source's tables that the directory's queries read. */
    public ColumnGrants directoryTables(Inspector inspector) {
        return directory.source() == null
                ? inspector.tablesNamedBy(directory.queries(), source.schema())
                : new ColumnGrants();
    }

    /** Leaves out the secrets and the users. */
    @Override
    public String toString() {
        return "Model " + digest;
    }
}
