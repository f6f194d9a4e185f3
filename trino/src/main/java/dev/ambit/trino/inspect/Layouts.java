package dev.ambit.trino.inspect;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import com.google.common.base.Splitter;
import com.google.common.collect.Sets;
import dev.ambit.algebra.Indexes;
import dev.ambit.source.catalog.CatalogRow;
import dev.ambit.source.catalog.StoredTable;
import java.sql.Connection;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * Finds the columns that a table's rows come in the order of: those by which it is partitioned, bucketed or sorted. If one is masked or
 * hidden, the rows must be shuffled.
 */
final class Layouts {
    private static final Pattern ORDERING_PROPERTY =
            Pattern.compile("partition.*|bucket.*|sort.*|order.*|cluster.*|primary_key");

    private final Connection connection;
    private final TrinoInspector inspector;
    private final Map<List<String>, Set<String>> known = new HashMap<>();

    Layouts(Connection connection, TrinoInspector inspector) {
        this.connection = connection;
        this.inspector = inspector;
    }

    Indexes of(StoredTable table) {
        Set<List<String>> behind = new HashSet<>();
        collectBehind(table, behind);
        return new Indexes(Map.of(), true, List.copyOf(orderedBy(table)), behind::contains);
    }

    private void collectBehind(StoredTable table, Set<List<String>> found) {
        for (StoredTable named : tablesIn(table)) {
            if (found.add(named.table().getQualifiedName())) {
                collectBehind(named, found);
            }
        }
    }

    private Set<String> orderedBy(StoredTable table) {
        List<String> name = table.table().getQualifiedName();
        // Views can be made to read each other in a circle.
        if (known.putIfAbsent(name, Set.of()) == null) {
            known.put(name, table.kind() == StoredTable.Kind.VIEW ? ofView(table) : ofStored(table));
        }
        return requireNonNull(known.get(name));
    }

    /** Each connector has its own properties, and a column may stand inside one, as in {@code ARRAY['bucket(ssn, 16)']}. */
    private Set<String> ofStored(StoredTable table) {
        String sql = CatalogRow.query(connection, "SHOW CREATE TABLE " + inspector.spell(table), List.of())
                .get(0)
                .text(0);
        String properties = Splitter.on('\n')
                .splitToStream(sql.substring(sql.lastIndexOf("\nWITH (") + 1))
                .dropWhile(line -> !line.startsWith("WITH ("))
                .filter(line -> ORDERING_PROPERTY
                        .matcher(line.strip().replaceFirst(" = .*", ""))
                        .matches())
                .map(line -> line.replaceFirst(".*? = ", ""))
                .collect(joining(" "));
        return namedIn(properties, table.columnNames());
    }

    /** A column that the view renames or computes with may be behind any of its own. So may one by which it sorts. */
    private Set<String> ofView(StoredTable view) {
        String sql = inspector.queryText(view);
        Set<String> own = Set.copyOf(view.columnNames());
        Set<String> below = tablesIn(view).stream()
                .flatMap(table -> orderedBy(table).stream())
                .collect(toSet());
        boolean mayBeAny =
                sql.isEmpty() || sql.matches("(?is).*ORDER\\s+BY.*") || !own.containsAll(namedIn(sql, below));
        return mayBeAny ? own : Sets.intersection(own, below);
    }

    private List<StoredTable> tablesIn(StoredTable view) {
        return inspector.tablesIn(inspector.queryText(view), view.table().schemaName());
    }

    private static Set<String> namedIn(String text, Collection<String> columns) {
        return columns.stream()
                .filter(column -> Pattern.compile("(?i)(?<!\\w)" + Pattern.quote(column) + "(?!\\w)")
                        .matcher(text)
                        .find())
                .collect(toSet());
    }
}
