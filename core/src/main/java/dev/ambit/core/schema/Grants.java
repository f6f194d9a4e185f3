package dev.ambit.core.schema;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.LinkedHashMultimap;
import com.google.common.collect.SetMultimap;
import dev.ambit.algebra.Plans;
import dev.ambit.policy.ColumnMask;
import dev.ambit.policy.Policies;
import dev.ambit.policy.RowCondition;
import dev.ambit.policy.RowPolicy;
import dev.ambit.policy.TablePolicy;
import dev.ambit.source.catalog.ColumnGrants;
import java.util.List;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.TableScan;

/** Collects the columns that plans can name, which are all that the source's account needs. */
public final class Grants {
    private final SetMultimap<String, String> columns = LinkedHashMultimap.create();
    private final ColumnGrants wholeTables = new ColumnGrants();

    private Grants() {}

    public static ColumnGrants of(Policies policies) {
        Grants grants = new Grants();
        policies.tables().forEach(grants::add);
        policies.views().values().forEach(view -> grants.columns.putAll(view.sees()));
        ColumnGrants exposed = new ColumnGrants();
        for (TablePolicy table : policies.tables()) {
            List<String> all = table.stored().getRowType().getFieldNames();
            List<String> needed = all.stream()
                    .filter(grants.columns.get(table.name())::contains)
                    .toList();
            exposed.add(table.stored().getQualifiedName(), needed.size() == all.size() ? List.of() : needed);
        }
        return exposed.plus(grants.wholeTables);
    }

    private void add(TablePolicy table) {
        List<String> names = table.stored().getRowType().getFieldNames();
        for (String name : names) {
            ColumnMask mask = table.masks().get(name);
            boolean isAlwaysNull = table.isGeneratedFrom(
                    name,
                    input -> table.hidden().contains(input)
                            || (table.masks().containsKey(input)
                                    && requireNonNull(table.masks().get(input))
                                            .clearFor()
                                            .isEmpty()));
            if (!table.hidden().contains(name) && !isAlwaysNull && (mask == null || mask.readsValue())) {
                columns.put(table.name(), name);
            }
            if (mask != null && mask.expression() != null) {
                Plans.columnsRead(mask.expression().value())
                        .forEachInt(column -> columns.put(table.name(), names.get(column)));
            }
            if (mask != null && mask.ownerColumn() != null) {
                columns.put(table.name(), mask.ownerColumn());
            }
        }
        RowPolicy rows = table.rows();
        columns.putAll(table.name(), rows.scopeColumns());
        for (RowPolicy.Parent via : rows.parents()) {
            columns.put(table.name(), via.column());
            columns.put(via.table(), via.key());
        }
        for (RowCondition.Sql where : rows.conditions()) {
            Plans.columnsRead(where.bound()).forEachInt(column -> columns.put(table.name(), names.get(column)));
            Plans.forEachSubquery(where.bound(), subquery -> Plans.forEachNode(subquery, this::addScan));
        }
    }

    private void addScan(RelNode node) {
        if (node instanceof TableScan scan) {
            wholeTables.add(requireNonNull(scan.getTable()).getQualifiedName(), List.of());
        }
    }
}
