package dev.ambit.policy.barrier;

import dev.ambit.algebra.Algebra;
import dev.ambit.algebra.Barrier;
import dev.ambit.algebra.Literal;
import dev.ambit.algebra.Operators;
import java.util.List;
import java.util.Optional;
import org.apache.calcite.rel.RelCollations;
import org.apache.calcite.rel.RelFieldCollation;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.Sort;

/**
 * Repeats the order of {@code ORDER BY ... LIMIT} inside a fence, where a condition that can fail keeps the limit outside.
 *
 * <pre>{@code
 * without: SELECT id FROM (SELECT ... FROM orders WHERE <policy> OFFSET '0') o
 *          WHERE reference::int > 0 ORDER BY id LIMIT 10
 * with:    SELECT id FROM (SELECT ... FROM orders WHERE <policy> ORDER BY id OFFSET '0' LIMIT <no end>) o
 *          WHERE reference::int > 0 ORDER BY id LIMIT 10
 * }</pre>
 *
 * <p>This is only for speed. The source then reads an index in order, and stops at the tenth row that passes. The inner limit
 * drops no row: without one, the source would plan the fence for its last row and not for its first.
 */
final class EarlySort {
    private EarlySort() {}

    /** The rows under a sort's select list, if its limit lets the source stop long before their end. Takes a plan without fences. */
    static Optional<RelNode> rowsCutShort(Sort sort, IndexUse indexes) {
        List<RelFieldCollation> keys = sort.getCollation().getFieldCollations();
        return Selectivity.hasLowLimit(sort)
                        && sort.getInput() instanceof Project project
                        && !Pushdown.computesAcrossRows(project)
                        && (keys.isEmpty()
                                || (hasOrderOfIndex(keys.get(0))
                                        && indexes.hasIndex(project, keys.get(0).getFieldIndex())))
                ? Optional.of(project.getInput())
                : Optional.empty();
    }

    /** Takes such a sort once its input has its fences. Its keys must be safe to compare. */
    static RelNode apply(Sort sort) {
        List<RelFieldCollation> keys = sort.getCollation().getFieldCollations();
        return keys.isEmpty() ? sort : over(sort, sorted(sort.getInput(), keys));
    }

    /** The node stays as it is, unless the keys are columns of one fence. */
    private static RelNode sorted(RelNode node, List<RelFieldCollation> keys) {
        if (node instanceof Barrier fence) {
            return over(
                    fence, Algebra.sort(fence.getInput(), RelCollations.of(keys), null, Literal.of(Long.MAX_VALUE)));
        } else if (node instanceof Filter filter) {
            return over(filter, sorted(filter.getInput(), keys));
        } else if (node instanceof Project project
                && !Pushdown.computesAcrossRows(project)
                // A sort reads every column, and the source can fail to compute one that is marked so.
                && project.getProjects().stream().noneMatch(value -> Operators.isCall(value, Operators.COMPUTED))
                && keys.stream().allMatch(key -> Pushdown.source(project, key.getFieldIndex()) >= 0)) {
            List<RelFieldCollation> below = keys.stream()
                    .map(key -> key.withFieldIndex(Pushdown.source(project, key.getFieldIndex())))
                    .toList();
            return RelCollations.ordinals(below).stream().distinct().count() < below.size()
                    ? project
                    : over(project, sorted(project.getInput(), below));
        }
        return node;
    }

    /** An index has its NULLs last, or first when it is read backwards. */
    private static boolean hasOrderOfIndex(RelFieldCollation key) {
        return key.nullDirection == RelFieldCollation.NullDirection.UNSPECIFIED
                || key.nullDirection == key.getDirection().defaultNullDirection();
    }

    private static RelNode over(RelNode node, RelNode input) {
        return node.copy(node.getTraitSet(), List.of(input));
    }
}
