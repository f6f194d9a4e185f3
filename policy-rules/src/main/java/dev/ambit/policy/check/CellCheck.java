package dev.ambit.policy.check;

import com.google.common.collect.Lists;
import dev.ambit.algebra.Algebra;
import dev.ambit.algebra.Mask;
import dev.ambit.algebra.MaskFunction;
import dev.ambit.algebra.ModelExpression;
import dev.ambit.algebra.Operators;
import dev.ambit.algebra.Plans;
import dev.ambit.algebra.PolicyValue;
import dev.ambit.policy.ColumnMask;
import dev.ambit.policy.TablePolicy;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.function.BiPredicate;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexDynamicParam;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlKind;

/**
 * Tells whether an output of a scan shows only what the caller may see: in each row, no more than one of the groups of roles
 * that give that row would show by itself.
 */
final class CellCheck {
    private final TablePolicy policy;
    private final List<FilterCheck> groups;
    private final List<Way> rows;
    private final boolean everyMask;
    private final IdentityHashMap<Way, List<FilterCheck>> givers = new IdentityHashMap<>();

    /**
     * Prepares to check one scan.
     *
     * @param groups the caller's
     * @param rows the ways through the scan's filter
     */
    CellCheck(TablePolicy policy, List<FilterCheck> groups, List<Way> rows, boolean everyMask) {
        this.policy = policy;
        this.groups = groups;
        this.rows = rows;
        this.everyMask = everyMask;
    }

    /** Whether each row that passes the filter is one that some group gives. */
    boolean allowsRows() {
        return inEach(rows, (group, way) -> true);
    }

    boolean allows(RexNode output) {
        ModelExpression model = ModelExpression.of(output);
        if (model == null) {
            return allows(output, rows);
        }
        List<RexNode> operands = ((RexCall) output).getOperands();
        return Lists.transform(operands, each -> each instanceof RexInputRef column ? column.getIndex() : -1)
                        .equals(model.columns())
                && (model.body().isA(Set.of(SqlKind.AND, SqlKind.IS_TRUE))
                        ? isLookup(model.body())
                        : allows(model.body(), rows));
    }

    private boolean allows(RexNode value, List<Way> ways) {
        if (Operators.isCall(value, Operators.ONLY_WHERE)) {
            List<RexNode> operands = ((RexCall) value).getOperands();
            return allows(operands.get(1), Way.both(ways, Way.through(operands.get(0))));
        }
        Mask mask = MaskFunction.maskOf(value);
        if (mask == null || !(((RexCall) value).getOperands().get(0) instanceof RexInputRef raw)) {
            return Plans.columnsRead(value).asList().stream().allMatch(column -> isClearIn(ways, name(column)));
        }
        String column = name(raw.getIndex());
        RexNode clearWhere = MaskFunction.conditionOf((RexCall) value);
        return (clearWhere == null || isClearIn(Way.both(ways, Way.through(clearWhere)), column))
                && groups.stream().anyMatch(group -> has(group, column))
                && (mask instanceof Mask.Null
                        || (isOwnMask((RexCall) value, mask, column)
                                && inEach(ways, (group, way) -> has(group, column))));
    }

    /**
     * The form is {@code equal AND (equal) IS TRUE} or {@code (equal AND <rows>) IS TRUE}, where one stored value is compared
     * with one constant.
     */
    private boolean isLookup(RexNode found) {
        List<RexNode> parts = Algebra.conjuncts(found);
        RexNode test = parts.get(parts.size() - 1);
        if (!test.isA(SqlKind.IS_TRUE)) {
            return false;
        }
        List<RexNode> counted = Algebra.conjuncts(((RexCall) test).getOperands().get(0));
        if (!(parts.size() == 1 || (counted.size() == 1 && parts.equals(List.of(counted.get(0), test))))
                || !(counted.get(0) instanceof RexCall equal)
                || equal.getOperands().size() != 2
                || !(equal.getOperands().get(0) instanceof RexInputRef raw)
                || !(equal.getOperands().get(1) instanceof PolicyValue
                        || equal.getOperands().get(1) instanceof RexDynamicParam)) {
            return false;
        }
        String column = name(raw.getIndex());
        ColumnMask mask = policy.masks().get(column);
        return mask != null
                && inEach(
                        counted.stream().skip(1).map(Way::through).reduce(rows, Way::both),
                        (group, way) -> has(group, column) && group.opens(mask.lookupFor()));
    }

    private boolean isOwnMask(RexCall call, Mask applied, String column) {
        ColumnMask mask = policy.masks().get(column);
        if (mask == null || !mask.mask().equals(applied)) {
            return false;
        }
        RexNode used = MaskFunction.expressionOf(call);
        RexNode expression = Operators.isCall(used, Operators.AS_TEXT)
                ? ((RexCall) used).getOperands().get(0)
                : used;
        return mask.expression() == null || mask.expression().value().equals(expression);
    }

    private boolean isClearIn(List<Way> ways, String column) {
        ColumnMask mask = policy.masks().get(column);
        return groups.stream().anyMatch(group -> has(group, column))
                && inEach(
                        ways,
                        (group, way) -> isClear(group, column)
                                || (mask != null
                                        && !everyMask
                                        && has(group, column)
                                        && FilterCheck.isOwned(way, policy, mask.ownerColumn())));
    }

    /** Whether each way leads only to the rows of a group that passes the test. */
    private boolean inEach(List<Way> ways, BiPredicate<FilterCheck, Way> test) {
        return ways.stream().allMatch(way -> giversOf(way).stream().anyMatch(group -> test.test(group, way)));
    }

    private List<FilterCheck> giversOf(Way way) {
        return givers.computeIfAbsent(
                way,
                unused -> groups.stream()
                        .filter(group -> group.gives(way, policy))
                        .toList());
    }

    private boolean has(FilterCheck group, String column) {
        return isSeenByView(group, column)
                || (!policy.hidden().contains(column)
                        && group.opens(policy.columnGrants().get(column)));
    }

    private boolean isClear(FilterCheck group, String column) {
        ColumnMask mask = policy.masks().get(column);
        List<String> columns = policy.stored().getRowType().getFieldNames();
        return isSeenByView(group, column)
                || (has(group, column)
                        && (mask == null || (!everyMask && group.opens(mask.clearFor())))
                        && policy.computation().generatedFrom().getOrDefault(column, Set.of()).stream()
                                .allMatch(input -> columns.contains(input) && isClear(group, input)));
    }

    private boolean isSeenByView(FilterCheck group, String column) {
        return group.view() != null && group.view().sees().containsEntry(policy.name(), column);
    }

    private String name(int column) {
        return policy.stored().getRowType().getFieldNames().get(column);
    }
}
