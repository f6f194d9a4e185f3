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

/** Computes a select list that can fail after {@code ORDER BY ... LIMIT}, which can then go inside the fence. */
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

    /** The order is stated again above, where the source finds that the rows already have it. */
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
