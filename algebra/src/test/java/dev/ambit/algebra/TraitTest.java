package dev.ambit.algebra;

import static dev.ambit.algebra.SamplePlans.callWith;
import static dev.ambit.algebra.SamplePlans.column;
import static dev.ambit.algebra.SamplePlans.equal;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.Stream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexSubQuery;
import org.junit.jupiter.api.Test;

/** An operator has only the traits that it declares. */
class TraitTest {
    private final RexNode random = callWith(Trait.VOLATILE, column(0));

    @Test
    void aCallHasItsOperatorsTraits() {
        assertThat(Stream.of(Trait.values()).filter(trait -> trait.of(random))).containsExactly(Trait.VOLATILE);
    }

    @Test
    void nothingIsAssumedOfCalcitesOwnOperators() {
        assertThat(Trait.values()).noneMatch(trait -> trait.of(equal(column(0), column(1))));
    }

    @Test
    void withinReachesOperandsButNotSubqueries() {
        RexNode comparison = equal(column(1), random);
        assertThat(Trait.VOLATILE.of(comparison)).isFalse();
        assertThat(Trait.VOLATILE.within(comparison)).isTrue();
        RelNode subquery = Algebra.filter(new SamplePlans().orders(), List.of(comparison));
        assertThat(Trait.VOLATILE.within(RexSubQuery.exists(subquery))).isFalse();
    }
}
