package dev.ambit.policy.hazard;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.HashMultiset;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.Multiset;
import com.google.common.collect.Sets;
import dev.ambit.algebra.Closure;
import dev.ambit.algebra.CommonTable;
import dev.ambit.algebra.CommonTableScan;
import dev.ambit.algebra.Operators;
import dev.ambit.algebra.Plans;
import dev.ambit.algebra.With;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.Correlate;
import org.apache.calcite.rel.core.CorrelationId;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Sort;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/**
 * Looks up what a plan's nodes only refer to: the plan behind a common table, and the value behind a correlation
 * variable.
 */
public final class CommonTables {
    /** A value that a subquery is given: an expression of {@code owner}, in terms of its inputs. */
    record Given(RelNode owner, RexNode value) {}

    private final Map<Integer, CommonTable> tables = new HashMap<>();
    private final Map<Integer, RelNode> plans = new HashMap<>();
    private final Multiset<Integer> uses = HashMultiset.create();
    private final Map<CorrelationId, RelNode> lateralRows = new HashMap<>();
    private final ListMultimap<CorrelationId, Given> given = ArrayListMultimap.create();
    private final Set<RexNode> firstAmounts = Sets.newIdentityHashSet();

    CommonTables(RelNode plan) {
        Plans.forEachCallerNode(plan, this::note);
        RelNode node = plan;
        while (node instanceof With || node.getInputs().size() == 1) {
            if (node instanceof Sort) {
                Plans.expressions(node).stream().filter(Conditions::isConstant).forEach(firstAmounts::add);
            } else if (node instanceof Filter || node instanceof Aggregate) {
                break;
            }
            node = node instanceof With with ? with.body() : node.getInput(0);
        }
    }

    public CommonTable table(CommonTableScan scan) {
        return requireNonNull(tables.get(scan.tableId()));
    }

    public RelNode plan(CommonTableScan scan) {
        return requireNonNull(plans.get(scan.tableId()));
    }

    public int highestTableId() {
        return tables.keySet().stream().max(Comparator.naturalOrder()).orElse(0);
    }

    /** Whether the source puts the table's plan in the place of this, its one use. */
    public boolean isInlined(CommonTableScan scan) {
        CommonTable table = table(scan);
        return uses(scan) == 1
                && !table.recursive()
                && !table.isComputedFirst()
                && table.materialization() != CommonTable.Materialization.ALWAYS;
    }

    int uses(CommonTableScan scan) {
        return uses.count(scan.tableId());
    }

    /** The left side of the lateral join whose variable this is; null for any other variable. */
    @Nullable
    RelNode lateralRow(CorrelationId variable) {
        return lateralRows.get(variable);
    }

    /** A subquery that stands in several places is given a value in each. */
    List<Given> given(CorrelationId variable) {
        return given.get(variable);
    }

    /** Whether this is a constant limit or offset at the root, which the source evaluates before it reads a row. */
    boolean isEvaluatedFirst(RexNode amount) {
        return firstAmounts.contains(amount);
    }

    private void note(RelNode node) {
        if (node instanceof With with) {
            for (int i = 0; i < with.tables().size(); i++) {
                CommonTable table = with.tables().get(i);
                tables.put(table.id(), table);
                plans.put(table.id(), with.getInput(i));
            }
        } else if (node instanceof CommonTableScan scan) {
            uses.add(scan.tableId());
        } else if (node instanceof Correlate correlate) {
            lateralRows.put(correlate.getCorrelationId(), correlate.getLeft());
        } else if (!Operators.isPolicyFilter(node)) {
            for (RexNode expression : Plans.expressions(node)) {
                Plans.forEachPart(
                        expression,
                        part -> Closure.outerValues(part)
                                .forEach((variable, value) -> given.put(variable, new Given(node, value))));
            }
        }
    }
}
