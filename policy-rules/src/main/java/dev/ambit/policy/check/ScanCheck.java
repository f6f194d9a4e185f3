package dev.ambit.policy.check;

import com.google.common.collect.Sets;
import dev.ambit.algebra.Algebra;
import dev.ambit.algebra.Barrier;
import dev.ambit.algebra.Operators;
import dev.ambit.algebra.Plans;
import dev.ambit.policy.Access;
import dev.ambit.policy.Fencing;
import dev.ambit.policy.TablePolicy;
import dev.ambit.policy.ViewPolicy;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.TableScan;
import org.apache.calcite.rex.RexNode;

/**
 * Requires the shape {@code [masks] [barrier] [policy filter] scan}, with each part that the policy calls for.
 *
 * <pre>{@code
 * passes:  SELECT id, MASK(email) FROM customers WHERE <policy>
 * refused: SELECT id, MASK(email) FROM customers           -- hidden rows get out
 * refused: SELECT id, email FROM customers WHERE <policy>  -- a raw value gets out
 * }</pre>
 */
final class ScanCheck {
    private final Access access;
    private final List<FilterCheck> groups;
    private final Set<RelNode> checked = Sets.newIdentityHashSet();

    ScanCheck(Access access) {
        this.access = access;
        String name = access.kind().view();
        ViewPolicy view = name == null ? null : access.policies().view(name);
        this.groups = access.kind().groups().stream()
                .filter(roles -> view == null || roles.isAmong(view.grantedTo()))
                .flatMap(roles -> (view == null ? Stream.of(false) : Stream.of(false, true))
                        .map(widened -> new FilterCheck(access.policies(), roles, view, widened)))
                .toList();
    }

    void require(RelNode node) {
        // All uses of a table share their nodes.
        if (!checked.add(node)) {
            return;
        }
        List<RexNode> outputs = node instanceof Project project ? project.getProjects() : null;
        RelNode rows = outputs == null ? node : node.getInput(0);
        RelNode filtered = rows instanceof Barrier barrier ? barrier.getInput() : rows;
        RelNode bottom = Operators.isPolicyFilter(filtered) ? filtered.getInput(0) : filtered;
        if (!(bottom instanceof TableScan scan)) {
            if (Operators.isPolicyFilter(node)) {
                throw PlanCheck.fault("a row filter is not on its scan");
            }
            Plans.forEachChild(node, this::require);
            return;
        }
        TablePolicy policy = access.policyOf(scan.getTable());
        boolean isFiltered = Operators.isPolicyFilter(filtered);
        List<Way> ways = isFiltered ? Way.through(JoinedCheck.inFull((Filter) filtered)) : List.of(Way.ANY);
        CellCheck cells = new CellCheck(policy, groups, ways, access.kind().everyMask());
        if ((policy.computation().leavesRowsOut() && !isFiltered) || !cells.allowsRows()) {
            throw PlanCheck.fault("a scan of " + policy.name() + " lacks its row filter");
        }
        if (isFiltered && !isFenced(rows, policy.fencing())) {
            throw PlanCheck.fault("a barrier is missing");
        }
        if (!scan.getRowType()
                .getFieldNames()
                .equals(policy.stored().getRowType().getFieldNames())) {
            throw PlanCheck.fault("a scan of " + policy.name() + " lacks its masks");
        }
        for (RexNode output : outputs == null ? Algebra.columns(scan) : outputs) {
            if (!cells.allows(output)) {
                throw PlanCheck.fault("a raw column of " + policy.name() + " escapes");
            }
            Plans.forEachSubquery(output, this::require);
        }
    }

    private static boolean isFenced(RelNode rows, Fencing fencing) {
        return switch (fencing) {
            case AS_NEEDED -> true;
            case AT_SCAN -> rows instanceof Barrier;
            case AT_SCAN_WITHOUT_STATISTICS -> rows instanceof Barrier barrier && barrier.hidesStatistics();
        };
    }
}
