package dev.ambit.source.catalog;

import com.google.common.collect.Sets;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** What an account must be able to read. A table is named by its schema and its name. */
public final class ColumnGrants {
    /** The name of the account that Ambit proposes. */
    public static final String READER = "ambit_reader";

    /** No columns stand for all of them. */
    private final Map<List<String>, Set<String>> tables = new LinkedHashMap<>();

    /** Adds columns of a table. To name none means the whole table. */
    public void add(List<String> table, Collection<String> columns) {
        tables.merge(
                table,
                new LinkedHashSet<>(columns),
                (earlier, later) -> earlier.isEmpty() || later.isEmpty()
                        ? Set.of()
                        : new LinkedHashSet<>(Sets.union(earlier, later)));
    }

    /** Each table's columns, or none for all of them. */
    public Map<List<String>, Set<String>> tables() {
        return Collections.unmodifiableMap(tables);
    }

    public ColumnGrants plus(ColumnGrants other) {
        ColumnGrants both = new ColumnGrants();
        tables.forEach(both::add);
        other.tables.forEach(both::add);
        return both;
    }
}
