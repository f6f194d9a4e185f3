package dev.ambit.algebra;

import org.apache.calcite.rel.core.CorrelationId;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexCorrelVariable;
import org.apache.calcite.rex.RexFieldAccess;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/** A subquery's or a lateral input's use of a value from outside: one field of a correlation variable. */
public record OuterReference(CorrelationId variable, int field) {
    /** The reference that an expression is, or null. */
    public static @Nullable OuterReference of(RexNode expression) {
        return expression instanceof RexFieldAccess access && access.getReferenceExpr() instanceof RexCorrelVariable row
                ? new OuterReference(row.id, access.getField().getIndex())
                : null;
    }

    public RexNode toRex(RelDataType variableType) {
        return Algebra.REX.makeFieldAccess(Algebra.REX.makeCorrel(variableType, variable), field);
    }
}
