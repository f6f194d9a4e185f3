package dev.ambit.policy.check;

import dev.ambit.algebra.Plans;
import dev.ambit.algebra.SealedView;
import dev.ambit.error.AmbitException;
import dev.ambit.error.SqlState;
import dev.ambit.policy.Access;
import org.apache.calcite.rel.RelNode;

/** Refuses a plan that would not keep the promise. */
public final class PlanCheck {
    private PlanCheck() {}

    /** All checks, for a plan that is about to be sent. */
    public static void requireSound(RelNode plan, Access access) {
        Plans.forEachNode(plan, NodeCheck::requireKnown);
        requireGoverned(plan, access);
        BarrierCheck.require(plan, access.defences());
        new FailingColumnCheck(access).require(plan);
        Plans.forEachCallerNode(plan, node -> {
            if (node instanceof SealedView view) {
                requireSound(view.plan(), access.inside(view.name()));
            }
        });
    }

    /** Each scan has its row filter, and lets no raw value out that the caller may not see. */
    public static void requireGoverned(RelNode plan, Access access) {
        new ScanCheck(access).require(plan);
        JoinedCheck.require(plan);
    }

    static AmbitException fault(String what) {
        return new AmbitException(SqlState.INTERNAL, "the query is refused, since its plan failed a check: " + what);
    }
}
