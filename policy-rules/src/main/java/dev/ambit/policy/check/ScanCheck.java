package dev.ambit.policy.check;

import dev.ambit.algebra.Algebra;
import dev.ambit.algebra.Barrier;
import dev.ambit.algebra.Mask;
import dev.ambit.algebra.MaskFunction;
import dev.ambit.algebra.Operators;
import dev.ambit.algebra.Plans;
import dev.ambit.policy.Access;
import dev.ambit.policy.ColumnMask;
import dev.ambit.policy.Fencing;
import dev.ambit.policy.TablePolicy;
import java.util.List;
import java.util.Set;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.TableScan;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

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
    private final FilterCheck filters;

    ScanCheck(Access access) {
        this.access = access;
        this.filters = new FilterCheck(access.policies(), access.kind());
    }

    void require(RelNode node) {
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
        if (!filters.isFiltered(filtered, policy)) {
            throw PlanCheck.fault("a scan of " + policy.name() + " lacks its row filter");
        }
        if (Operators.isPolicyFilter(filtered) && !isFenced(rows, policy.fencing())) {
            throw PlanCheck.fault("a barrier is missing");
        }
        for (RexNode output : outputs == null ? Algebra.columns(scan) : outputs) {
            if (!isAllowed(output, scan.getRowType().getFieldNames(), policy)) {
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

    private boolean isAllowed(RexNode output, List<String> columns, TablePolicy policy) {
        Mask applied = MaskFunction.maskOf(output);
        if (applied != null && ((RexCall) output).getOperands().get(0) instanceof RexInputRef raw) {
            String column = columns.get(raw.getIndex());
            return !policy.hidden().contains(column)
                    && applied.equals(requiredMask(policy, column))
                    && clearsOnlyForOwner(
                            (RexCall) output, columns, policy.masks().get(column));
        }
        return Plans.columnsRead(output).asList().stream()
                .map(columns::get)
                .allMatch(column -> !policy.hidden().contains(column) && requiredMask(policy, column) == null);
    }

    private boolean clearsOnlyForOwner(RexCall call, List<String> columns, @Nullable ColumnMask mask) {
        RexNode owner = MaskFunction.ownerOf(call);
        return owner == null
                || (mask != null
                        && !access.kind().everyMask()
                        && owner instanceof RexInputRef column
                        && columns.get(column.getIndex()).equals(mask.ownerColumn()));
    }

    private @Nullable Mask requiredMask(TablePolicy policy, String column) {
        List<String> columns = policy.stored().getRowType().getFieldNames();
        for (String input : policy.computation().generatedFrom().getOrDefault(column, Set.of())) {
            if (!columns.contains(input) || policy.hidden().contains(input) || ownMask(policy, input) != null) {
                return new Mask.Null();
            }
        }
        return ownMask(policy, column);
    }

    private @Nullable Mask ownMask(TablePolicy policy, String column) {
        ColumnMask mask = policy.masks().get(column);
        return mask == null
                        || (!access.kind().everyMask()
                                && mask.clearFor().stream()
                                        .anyMatch(access.kind().namedRoles()::containsKey))
                ? null
                : mask.mask();
    }
}
