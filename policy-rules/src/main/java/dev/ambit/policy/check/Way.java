package dev.ambit.policy.check;

import com.google.common.collect.ImmutableList;
import dev.ambit.algebra.Operators;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.plan.RelOptTable;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.TableScan;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexSubQuery;
import org.apache.calcite.sql.SqlKind;

/**
 * One way in which a row can meet a condition that the rules have made: tests that must all hold. The condition {@code tenant AND
 * (own OR shared)} has two ways, {@code tenant AND own} and {@code tenant AND shared}.
 *
 * @param links the tests of the form {@code column IN (SELECT key FROM parent WHERE ...)}
 */
record Way(List<RexNode> tests, List<Link> links) {
    /** The row's {@code column} equals the {@code key} of a row of {@code table} that meets its own filter in this {@code way}. */
    record Link(int column, RelOptTable table, int key, Way way) {}

    /** The way that every row has. */
    static final Way ANY = new Way(List.of(), List.of());

    /** The ways through a condition that is marked as a policy's. There are none through {@code FALSE}. */
    static List<Way> through(RexNode policy) {
        if (!Operators.isCall(policy, Operators.POLICY)) {
            throw PlanCheck.fault("a condition is not marked as the policy's");
        }
        return of(((RexCall) policy).getOperands().get(0));
    }

    /** The ways through both of two conditions. */
    static List<Way> both(List<Way> first, List<Way> second) {
        List<Way> ways = new ArrayList<>();
        for (Way one : first) {
            second.forEach(other -> ways.add(new Way(concat(one.tests, other.tests), concat(one.links, other.links))));
        }
        return ways;
    }

    private static List<Way> of(RexNode condition) {
        if (condition instanceof RexLiteral) {
            return condition.isAlwaysFalse() ? List.of() : List.of(ANY);
        } else if (condition.isA(SqlKind.AND)) {
            return ((RexCall) condition).getOperands().stream().map(Way::of).reduce(List.of(ANY), Way::both);
        } else if (condition.isA(SqlKind.OR)) {
            return ((RexCall) condition)
                    .getOperands().stream().flatMap(part -> of(part).stream()).toList();
        } else if (condition instanceof RexSubQuery in
                && in.isA(SqlKind.IN)
                && in.getOperands().get(0) instanceof RexInputRef column
                && in.rel instanceof Project keys
                && keys.getProjects().get(0) instanceof RexInputRef key
                && keys.getInput() instanceof Filter filter
                && filter.getInput() instanceof TableScan scan) {
            return through(filter.getCondition()).stream()
                    .map(way -> new Way(
                            List.of(), List.of(new Link(column.getIndex(), scan.getTable(), key.getIndex(), way))))
                    .toList();
        }
        return List.of(new Way(List.of(condition), List.of()));
    }

    private static <T> List<T> concat(List<T> first, List<T> second) {
        return ImmutableList.<T>builder().addAll(first).addAll(second).build();
    }
}
