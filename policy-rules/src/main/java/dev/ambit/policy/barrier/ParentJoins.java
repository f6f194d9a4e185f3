package dev.ambit.policy.barrier;

import dev.ambit.algebra.Algebra;
import dev.ambit.algebra.Operators;
import dev.ambit.algebra.Plans;
import dev.ambit.algebra.SourceType;
import dev.ambit.algebra.Trait;
import dev.ambit.algebra.VisibleKey;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntUnaryOperator;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexSubQuery;
import org.apache.calcite.sql.SqlKind;

/**
 * Spares the source a {@code via} that the query's own join already enforces.
 *
 * <pre>{@code
 * without: FROM orders o JOIN order_items i ON i.order_id = o.id
 *          WHERE <policy of o> AND i.order_id IN (SELECT id FROM orders WHERE <policy of o>)
 * with:    FROM orders o JOIN order_items i ON i.order_id = o.id
 *          WHERE <policy of o>
 * }</pre>
 *
 * <p>This is only for speed: the source would read the orders twice, and would expect too few rows. It comes after the
 * fences, and never reaches through one. So all that lies between the table and the join is safe, and might have met the
 * hidden rows anyway. The {@code via} stays in the plan as {@link Operators#JOINED}, for the plan check to verify.
 */
final class ParentJoins {
    /** A row is dropped further up unless its {@code column} equals one of these {@code keys}. */
    private record Match(int column, VisibleKey keys) {}

    private ParentJoins() {}

    static RelNode apply(RelNode plan) {
        return rewrite(plan, List.of());
    }

    private static RelNode rewrite(RelNode node, List<Match> above) {
        if (Operators.isPolicyFilter(node)) {
            return above.isEmpty() ? node : Plans.withExpressions(node, policy -> marked(policy, above));
        }
        List<Match> matches = inInputs(node, above);
        List<RelNode> inputs = new ArrayList<>();
        int next = 0;
        for (RelNode input : node.getInputs()) {
            int start = next;
            int end = start + Algebra.width(input);
            inputs.add(rewrite(input, moved(matches, column -> column < end ? column - start : -1)));
            next = end;
        }
        return Plans.withExpressions(
                inputs.equals(node.getInputs()) ? node : node.copy(node.getTraitSet(), inputs),
                expression -> Plans.withSubqueries(expression, ParentJoins::apply));
    }

    /** What is known of a node's inputs, whose columns are counted side by side. */
    private static List<Match> inInputs(RelNode node, List<Match> above) {
        List<Match> matches = new ArrayList<>();
        if (JoinGroup.startsAt(node)) {
            matches.addAll(above);
            matches.addAll(demandedBy(node));
        } else if (node instanceof Join join && join.getJoinType() == JoinRelType.LEFT) {
            int leftWidth = Algebra.width(join.getLeft());
            matches.addAll(moved(above, column -> column < leftWidth ? column : -1));
            matches.addAll(moved(demandedBy(join), column -> column < leftWidth ? -1 : column));
        } else if (node instanceof Project project && !above.isEmpty() && !Pushdown.computesAcrossRows(project)) {
            matches.addAll(moved(above, column -> source(project.getProjects(), column)));
        }
        return matches;
    }

    /** The plan check follows a column that is selected twice to its first place only. */
    private static int source(List<RexNode> values, int column) {
        return values.get(column) instanceof RexInputRef plain && values.indexOf(plain) == column
                ? plain.getIndex()
                : -1;
    }

    private static List<Match> demandedBy(RelNode node) {
        List<Match> matches = new ArrayList<>();
        for (RexNode conjunct : Algebra.conjuncts(Plans.expressions(node).get(0))) {
            List<RexNode> sides = Trait.EQUALITY.of(conjunct) && Trait.TOTAL.of(conjunct)
                    ? ((RexCall) conjunct).getOperands()
                    : List.of();
            for (int i = 0; i < sides.size(); i++) {
                if (sides.get(i) instanceof RexInputRef child && sides.get(1 - i) instanceof RexInputRef parent) {
                    VisibleKey keys = VisibleKey.ofInput(node, parent.getIndex());
                    // A parent with a via of its own may be spared that, and would then vouch for nothing.
                    if (keys != null && parts(keys.policy()).stream().noneMatch(part -> part.isA(SqlKind.IN))) {
                        matches.add(new Match(child.getIndex(), keys));
                    }
                }
            }
        }
        return matches;
    }

    /** {@code place} is negative for a column that is left behind. */
    private static List<Match> moved(List<Match> matches, IntUnaryOperator place) {
        return matches.stream()
                .map(match -> new Match(place.applyAsInt(match.column()), match.keys()))
                .filter(match -> match.column() >= 0)
                .toList();
    }

    private static RexNode marked(RexNode policy, List<Match> matches) {
        List<RexNode> parts = parts(policy).stream()
                .map(part -> matches.stream().anyMatch(match -> enforces(match, part))
                        ? Algebra.call(SourceType.BOOLEAN, Operators.JOINED, List.of(part))
                        : part)
                .toList();
        return parts.equals(parts(policy)) ? policy : Operators.policy(Algebra.and(parts));
    }

    private static boolean enforces(Match match, RexNode part) {
        return part instanceof RexSubQuery via
                && via.isA(SqlKind.IN)
                && via.getOperands().get(0) instanceof RexInputRef column
                && column.getIndex() == match.column()
                && match.keys().equals(VisibleKey.of(via.rel, 0));
    }

    private static List<RexNode> parts(RexNode policy) {
        return Algebra.conjuncts(((RexCall) policy).getOperands().get(0));
    }
}
