package dev.ambit.algebra;

import static dev.ambit.algebra.SamplePlans.column;
import static dev.ambit.algebra.SamplePlans.equal;
import static org.assertj.core.api.Assertions.assertThat;

import org.apache.calcite.rex.RexCall;
import org.junit.jupiter.api.Test;

/** A mask as an expression of a plan. */
class MaskFunctionTest {
    @Test
    void aCallTellsItsMask() {
        assertThat(MaskFunction.maskOf(masked(Mask.Partial.PHONE))).isEqualTo(new Mask.Partial(3, 2));
        assertThat(MaskFunction.maskOf(column(2))).isNull();
        assertThat(MaskFunction.maskOf(equal(column(0), column(1)))).isNull();
    }

    @Test
    void onlyTheHashAsksForTheKey() {
        assertThat(masked(new Mask.Hash()).getOperands()).contains(PolicyValue.hashKey());
        assertThat(masked(new Mask.Email()).getOperands()).noneMatch(PolicyValue.class::isInstance);
    }

    @Test
    void clearingInSomeRowsKeepsTheMask() {
        RexCall masked = masked(new Mask.Email());
        RexCall cleared = (RexCall) MaskFunction.clearWhere(masked, column(0));
        assertThat(MaskFunction.conditionOf(masked)).isNull();
        assertThat(MaskFunction.conditionOf(cleared)).isEqualTo(column(0));
        assertThat(MaskFunction.maskOf(cleared)).isEqualTo(new Mask.Email());
    }

    private static RexCall masked(Mask mask) {
        return (RexCall) MaskFunction.call(column(2), mask, SourceType.TEXT);
    }
}
