package dev.ambit.rollout;

import dev.ambit.source.SourceKind;
import dev.ambit.source.catalog.Inspector;
import dev.ambit.source.catalog.StoredTable;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** What the source does to a table behind the model's back, by the table's schema and name. */
record SourceFacts(SourceKind kind, Set<List<String>> withRowSecurity, Set<List<String>> parts) {

    static SourceFacts read(SourceKind kind, Inspector source) {
        return new SourceFacts(kind, source.tablesWithRowSecurity(), source.tablesThatAreParts());
    }

    /** Whether it is a partition, or inherits, so that its rows show in another table too. */
    boolean isPart(StoredTable table) {
        return parts.contains(table.table().getQualifiedName());
    }

    Optional<String> warning(String name, StoredTable table) {
        return withRowSecurity.contains(table.table().getQualifiedName())
                ? Optional.of(name + " has " + kind.name()
                        + "'s own row security, which may keep further rows from the model's account")
                : Optional.empty();
    }
}
