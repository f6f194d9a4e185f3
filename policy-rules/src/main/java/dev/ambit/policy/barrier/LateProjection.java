package dev.ambit.policy.barrier;

import dev.ambit.algebra.Algebra;
import dev.ambit.algebra.Barrier;
import dev.ambit.policy.hazard.Hazards;
import java.util.List;
import org.apache.calcite.rel.RelCollation;
import org.apache.calcite.rel.RelCollations;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.Sort;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;

/**
 * Computes a select list that can fail after {@code ORDER BY ... LIMIT}, so that those can go inside the fence.
 *
 * <pre>{@code
 * without: SELECT reference::int FROM (SELECT ... FROM orders WHERE <policy> OFFSET '0') o
 *          ORDER BY id LIMIT 10
 * with:    SELECT reference::int FROM (SELECT ... FROM orders WHERE <policy> ORDER BY id OFFSET '0' LIMIT 10) o
 *          ORDER BY id
 * }</pre>
 *
 * <p>This is only for speed. Without it the source reads and sorts every visible order, where an index on {@code id}
 * gives the first ten at once. It applies only if each sort key is a plain column.
 */
final class LateProjection {
    private LateProjection() {}

    static boolean applies(Sort sort, Hazards hazards) {
        List<Integer> keys = sort.getCollation().getKeys();
        return !keys.isEmpty()
                && sort.getInput() instanceof Project project
                && keys.stream().allMatch(key -> project.getProjects().get(key) instanceof RexInputRef)
                && !Pushdown.computesAcrossRows(project)
                && !hazards.failsItself(sort)
                && !hazards.canFail(project.getInput())
                && hazards.isExposed(project.getInput());
    }

    /**
     * The outer query sorts again, since SQL does not promise to keep a subquery's order. That costs little, as the
     * source sees that the rows already have it.
     */
    static RelNode apply(Sort sort, Placement placement) {
        Project project = (Project) sort.getInput();
        RelCollation keys = RelCollations.of(sort.getCollation().getFieldCollations().stream()
                .map(key ->
                        key.withFieldIndex(((RexInputRef) project.getProjects().get(key.getFieldIndex())).getIndex()))
                .toList());
        RelNode rows = new Barrier(sort.copy(sort.getTraitSet(), project.getInput(), keys));
        List<RexNode> values =
                project.getProjects().stream().map(placement::placeSubqueries).toList();
        return Algebra.sort(Algebra.project(rows, values, project.getRowType()), sort.getCollation(), null, null);
    }
}
