package dev.ambit.policy.hazard;

import com.google.common.collect.Sets;
import dev.ambit.algebra.Barrier;
import dev.ambit.algebra.CommonTableScan;
import dev.ambit.algebra.Plans;
import dev.ambit.algebra.Trait;
import dev.ambit.algebra.With;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.AggregateCall;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.Sort;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlOperator;
import org.jspecify.annotations.Nullable;

/**
 * The parts of the outermost query that run before any condition or after all of them, however the source plans it. No hidden row can reach
 * them, so they need no fence. This is only for speed, where a fence stores its rows and there is no gate.
 *
 * @param runsFirst the recursive table that leads the outer joins, if nothing filters them, as a calendar does; else null
 * @param runLast if the query ends in an aggregate that may be cut: its calls, those in its arguments, and those on its results. Their warnings tell of visible rows only
 */
record MainLine(@Nullable CommonTableScan runsFirst, Set<SqlOperator> runLast) {
    static final MainLine NONE = new MainLine(null, Set.of());

    static MainLine of(RelNode plan, CommonTables commonTables) {
        return new MainLine(first(plan, commonTables), last(plan));
    }

    private static @Nullable CommonTableScan first(RelNode plan, CommonTables commonTables) {
        RelNode node = plan;
        while (passesAllRows(node)
                || node instanceof Aggregate
                || (node instanceof Join join && join.getJoinType() == JoinRelType.LEFT)) {
            node = below(node);
        }
        if (!(node instanceof CommonTableScan scan) || !commonTables.table(scan).recursive()) {
            return null;
        }
        // Any other use is computed anew, and only if some row needs it.
        List<RelNode> ownNodes = new ArrayList<>();
        Plans.forEachCallerNode(commonTables.plan(scan), ownNodes::add);
        long ownUses = ownNodes.stream()
                .filter(each -> each instanceof CommonTableScan use && use.tableId() == scan.tableId())
                .count();
        return commonTables.uses(scan) == ownUses + 1 ? scan : null;
    }

    /** A call is known by its operator, of which each has its own, and which stays as the plan is rewritten. */
    private static Set<SqlOperator> last(RelNode plan) {
        List<RexNode> values = new ArrayList<>();
        RelNode node = plan;
        for (; passesAllRows(node); node = below(node)) {
            if (node instanceof Project project) {
                values.addAll(project.getProjects());
            }
        }
        // HAVING is left out, since the source may move it to WHERE.
        while (node instanceof Filter || node instanceof Barrier) {
            node = below(node);
        }
        if (!(node instanceof Aggregate aggregate)
                || aggregate.getAggCallList().stream().noneMatch(call -> Trait.CUT.of(call.getAggregation()))) {
            return Set.of();
        }
        Set<SqlOperator> operators = Sets.newIdentityHashSet();
        aggregate.getAggCallList().stream().map(AggregateCall::getAggregation).forEach(operators::add);
        if (aggregate.getInput() instanceof Project input) {
            values.addAll(input.getProjects());
        }
        values.forEach(value -> forEachOperator(value, operators::add));
        if (aggregate.getInput() instanceof Project input) {
            // The source may sort by a key before it has joined the tables.
            aggregate
                    .getGroupSet()
                    .forEach(key -> forEachOperator(input.getProjects().get(key), operators::remove));
        }
        return operators;
    }

    private static void forEachOperator(RexNode value, Consumer<SqlOperator> action) {
        Plans.forEachPart(value, part -> {
            if (part instanceof RexCall call) {
                action.accept(call.getOperator());
            }
        });
    }

    private static boolean passesAllRows(RelNode node) {
        return node instanceof With || node instanceof Sort || node instanceof Project || node instanceof Barrier;
    }

    private static RelNode below(RelNode node) {
        return node instanceof With with ? with.body() : node.getInput(0);
    }
}
