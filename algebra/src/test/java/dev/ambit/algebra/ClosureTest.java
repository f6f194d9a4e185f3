package dev.ambit.algebra;

import static dev.ambit.algebra.SamplePlans.column;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import org.apache.calcite.rel.core.CorrelationId;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexSubQuery;
import org.junit.jupiter.api.Test;

/** A subquery with the outer values that it reads. */
class ClosureTest {
    private static final CorrelationId VARIABLE = new CorrelationId(0);

    private final RexSubQuery subquery = RexSubQuery.exists(new SamplePlans().orders());

    @Test
    void withoutOuterValuesItIsTheSubqueryItself() {
        assertThat(Closure.of(subquery, Map.of())).isSameAs(subquery);
        assertThat(Closure.subquery(subquery)).isSameAs(subquery);
        assertThat(Closure.subquery(column(0))).isNull();
    }

    @Test
    void movingItChangesOnlyTheOuterValues() {
        RexNode moved = Plans.renumbered(Closure.of(subquery, Map.of(VARIABLE, column(1))), index -> index + 3);
        assertThat(Closure.outerValues(moved)).isEqualTo(Map.of(VARIABLE, column(4)));
        assertThat(Closure.subquery(moved)).isSameAs(subquery);
    }

    @Test
    void anOuterReferenceReadsBack() {
        OuterReference reference = new OuterReference(VARIABLE, 2);
        assertThat(OuterReference.of(reference.toRex(subquery.rel.getRowType())))
                .isEqualTo(reference);
        assertThat(OuterReference.of(column(2))).isNull();
    }
}
