package dev.ambit.algebra;

import static dev.ambit.algebra.SamplePlans.column;
import static dev.ambit.algebra.SamplePlans.equal;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexNode;
import org.junit.jupiter.api.Test;

/** Nodes are built as asked, without Calcite's simplifications. */
class AlgebraTest {
    private static final RexNode TRUE = Algebra.REX.makeLiteral(true);

    private final RelNode orders = new SamplePlans().orders();

    @Test
    void aConjunctionIsFlatAndKeepsItsOrderAndRepeats() {
        RexNode one = equal(column(0), Literal.of(1));
        RexNode two = equal(column(0), Literal.of(2));
        RexNode all = Algebra.and(List.of(two, TRUE, Algebra.and(List.of(one, two))));
        assertThat(((RexCall) all).getOperands()).containsExactly(two, one, two);
        assertThat(Algebra.conjuncts(all)).containsExactly(two, one, two);
    }

    @Test
    void noConditionsMakeNoFilter() {
        assertThat(Algebra.and(List.of())).isEqualTo(TRUE);
        assertThat(Algebra.filter(orders, List.of())).isSameAs(orders);
    }

    @Test
    void aConditionThatIsNoBooleanIsLeftForTheSourceToJudge() {
        Filter filter = (Filter) Algebra.filter(orders, List.of(column(0)));
        assertThat(Algebra.conjuncts(filter.getCondition())).containsExactly(column(0));
    }

    @Test
    void anOuterJoinKeepsTheSourcesTypes() {
        RelNode join = Algebra.join(orders, orders, JoinRelType.FULL, List.of());
        assertThat(Algebra.width(join)).isEqualTo(6);
        assertThat(Algebra.columnType(join, 5)).isSameAs(SourceType.TEXT);
    }
}
