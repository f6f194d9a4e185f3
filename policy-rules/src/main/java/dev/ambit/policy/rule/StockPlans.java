package dev.ambit.policy.rule;

import dev.ambit.algebra.Algebra;
import dev.ambit.algebra.MaskFunction;
import dev.ambit.algebra.ModelExpression;
import dev.ambit.algebra.Operators;
import dev.ambit.algebra.Plans;
import dev.ambit.algebra.PolicyValue;
import dev.ambit.error.AmbitException;
import dev.ambit.error.SqlState;
import dev.ambit.policy.Access;
import dev.ambit.policy.Caller;
import dev.ambit.policy.Policies;
import dev.ambit.policy.check.PlanCheck;
import java.util.List;
import java.util.function.UnaryOperator;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.type.SqlTypeUtil;

/**
 * Governs a plan that stock Calcite made and will run. Its tables' policies name Calcite's own tables, which can have no
 * hidden columns. No barrier is placed: Calcite's planner would not honour one.
 */
public final class StockPlans {
    private final RexBuilder builder;
    private final Caller caller;
    private final String hashKey;

    private StockPlans(RexBuilder builder, Caller caller, String hashKey) {
        this.builder = builder;
        this.caller = caller;
        this.hashKey = hashKey;
    }

    /** The plan with filters and masks, in standard operators and with the caller's values as literals. */
    public static RelNode govern(RelNode plan, Policies policies, Caller caller, String hashKey) {
        Access access = policies.accessOf(caller);
        RelNode governed = Enforcer.govern(plan, access);
        PlanCheck.requireGoverned(governed, access);
        return new StockPlans(plan.getCluster().getRexBuilder(), caller, hashKey).lower(governed);
    }

    private RelNode lower(RelNode node) {
        return Plans.withExpressions(Plans.withChildren(node, this::lower), this::lower);
    }

    private RexNode lower(RexNode expression) {
        if (expression instanceof PolicyValue value) {
            return builder.makeLiteral(value.source() == PolicyValue.Source.HASH_KEY ? hashKey : textOf(value));
        } else if (!(expression instanceof RexCall call)) {
            return expression;
        } else if (Operators.isCall(call, Operators.POLICY)) {
            return RexUtil.composeConjunction(
                    builder,
                    Algebra.conjuncts(call.getOperands().get(0)).stream()
                            .map(this::lower)
                            .toList());
        } else if (Operators.isCall(call, Operators.MEMBER)) {
            return isAnyOf(call.getOperands().get(0), caller.departmentsFor((PolicyValue)
                    call.getOperands().get(1)));
        } else if (call.isA(SqlKind.EQUALS) && call.getOperands().get(1) instanceof PolicyValue value) {
            return isAnyOf(call.getOperands().get(0), List.of(textOf(value)));
        } else if (Operators.isCall(call, MaskFunction.MASK) && !SqlTypeUtil.inCharFamily(call.getType())) {
            throw new AmbitException(SqlState.UNSUPPORTED, "in Calcite's own engine only text can be masked");
        } else if (ModelExpression.of(call) != null) {
            throw new AmbitException(SqlState.UNSUPPORTED, "in Calcite's own engine a mask cannot depend on the row");
        }
        return Plans.withOperands(expression, this::lower);
    }

    private String textOf(PolicyValue value) {
        return caller.valueOf(value, list -> {
            throw new AmbitException(SqlState.UNSUPPORTED, "in Calcite's own engine a condition cannot name a list");
        });
    }

    private RexNode isAnyOf(RexNode column, List<String> values) {
        // A cast to the column's own length would cut a longer id down to someone else's.
        UnaryOperator<RexNode> typed = SqlTypeUtil.inCharFamily(column.getType())
                ? literal -> literal
                : literal -> builder.makeCast(column.getType(), literal);
        return RexUtil.composeDisjunction(
                builder,
                values.stream()
                        .map(value -> builder.makeCall(
                                SqlStdOperatorTable.EQUALS, column, typed.apply(builder.makeLiteral(value))))
                        .toList());
    }
}
