package dev.ambit.algebra;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableList;
import java.util.List;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.schema.impl.ScalarFunctionImpl;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.apache.calcite.sql.type.ReturnTypes;
import org.apache.calcite.sql.validate.SqlUserDefinedFunction;
import org.apache.calcite.util.NlsString;
import org.jspecify.annotations.Nullable;

/** {@code MASK(value, spec, key)}: a Calcite function that also runs in Java. */
public final class MaskFunction {
    public static final SqlOperator MASK = new SqlUserDefinedFunction(
            new SqlIdentifier("MASK", SqlParserPos.ZERO),
            SqlKind.OTHER_FUNCTION,
            ReturnTypes.ARG0_FORCE_NULLABLE,
            null,
            null,
            requireNonNull(ScalarFunctionImpl.create(MaskFunction.class, "mask")));

    private static final int CONDITION = 3;

    private MaskFunction() {}

    /** What Calcite's generated code calls. */
    public static @Nullable String mask(@Nullable String value, String spec, String key) {
        return Mask.parse(spec).apply(value, key);
    }

    public static RexNode call(RexNode value, Mask mask, RelDataType type) {
        RexNode key = mask instanceof Mask.Hash ? PolicyValue.hashKey() : Algebra.REX.makeLiteral("");
        return Algebra.call(type, MASK, List.of(value, Algebra.REX.makeLiteral(mask.spec()), key));
    }

    /** A {@link Mask.Sql}, whose bound {@code expression} takes the place of the key. */
    public static RexNode call(RexNode value, Mask.Sql mask, RexNode expression, RelDataType type) {
        // Calcite's plain literals hold only Latin-1.
        RexNode spec = Algebra.REX.makeCharLiteral(new NlsString(mask.spec(), "UTF-8", null));
        return Algebra.call(type, MASK, List.of(value, spec, expression));
    }

    /** The bound expression in a call for a {@link Mask.Sql}. */
    public static RexNode expressionOf(RexCall call) {
        return call.getOperands().get(2);
    }

    /** The same mask, but the value stays clear where a policy's condition holds. */
    public static RexNode clearWhere(RexNode masked, RexNode condition) {
        return Algebra.call(
                masked.getType(),
                MASK,
                ImmutableList.<RexNode>builder()
                        .addAll(((RexCall) masked).getOperands())
                        .add(condition)
                        .build());
    }

    /** The condition of a call that {@link #clearWhere} has made; else null. */
    public static @Nullable RexNode conditionOf(RexCall call) {
        return call.getOperator().equals(MASK) && call.getOperands().size() > CONDITION
                ? call.getOperands().get(CONDITION)
                : null;
    }

    /** The mask that an expression applies to its first operand, or null if it is no call of {@code MASK}. */
    public static @Nullable Mask maskOf(RexNode expression) {
        return expression instanceof RexCall call && call.getOperator().equals(MASK)
                ? Mask.parse(
                        requireNonNull(RexLiteral.stringValue(call.getOperands().get(1))))
                : null;
    }
}
