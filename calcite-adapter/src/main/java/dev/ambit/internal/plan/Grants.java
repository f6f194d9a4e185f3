package dev.ambit.internal.plan;

import com.google.common.collect.LinkedHashMultimap;
import com.google.common.collect.SetMultimap;
import dev.ambit.algebra.Plans;
import dev.ambit.algebra.SourceTable;
import dev.ambit.internal.catalog.StoredTable;
import dev.ambit.policy.ColumnMask;
import dev.ambit.policy.RowPolicy;
import dev.ambit.policy.TablePolicy;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.TableScan;

/** Collects the columns of one schema that plans can name, which are all that the source's account needs. */
final class Grants {
    private final String schema;
    private final SetMultimap<String, String> columns = LinkedHashMultimap.create();
    private final Set<String> wholeTables = new LinkedHashSet<>();

    Grants(String schema) {
        this.schema = schema;
    }

    void add(TablePolicy table) {
        List<String> names = table.stored().getRowType().getFieldNames();
        for (String name : names) {
            ColumnMask mask = table.masks().get(name);
            if (!table.hidden().contains(name) && (mask == null || mask.readsValue())) {
                columns.put(table.name(), name);
            }
        }
        RowPolicy rows = table.rows();
        if (rows == null) {
            return;
        }
        Stream.of(rows.deptColumn(), rows.userColumn())
                .filter(Objects::nonNull)
                .forEach(columns.get(table.name())::add);
        if (rows.via() != null) {
            columns.put(table.name(), rows.via().column());
            columns.put(rows.via().table(), rows.via().key());
        }
        if (rows.where() != null) {
            Plans.columnsRead(rows.where()).forEachInt(column -> columns.put(table.name(), names.get(column)));
            Plans.forEachSubquery(rows.where(), subquery -> Plans.forEachNode(subquery, this::addScan));
        }
    }

    /** Each table's columns, or none if it needs all of them. */
    Map<String, List<String>> columns(Map<String, StoredTable> exposed) {
        Map<String, List<String>> result = new LinkedHashMap<>();
        exposed.forEach((name, table) -> {
            List<String> needed = table.columnNames().stream()
                    .filter(columns.get(name)::contains)
                    .toList();
            result.put(name, needed.size() == table.columns().size() ? List.of() : needed);
        });
        wholeTables.forEach(name -> result.put(name, List.of()));
        return result;
    }

    private void addScan(RelNode node) {
        if (node instanceof TableScan scan
                && scan.getTable() instanceof SourceTable table
                && table.schemaName().equals(schema)) {
            wholeTables.add(table.getName());
        }
    }
}
