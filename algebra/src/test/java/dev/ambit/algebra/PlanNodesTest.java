package dev.ambit.algebra;

import static dev.ambit.algebra.SamplePlans.INTEGER;
import static dev.ambit.algebra.SamplePlans.column;
import static dev.ambit.algebra.SamplePlans.commonTable;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.Stream;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelCollations;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.util.ImmutableBitSet;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Each rewrite copies nodes, so a copy must keep all that sets Ambit's nodes apart from Calcite's. */
class PlanNodesTest {
    private static final ImmutableBitSet FIRST_COLUMN = ImmutableBitSet.of(0);

    private final SamplePlans plans = new SamplePlans();

    static Stream<Arguments> nodes() {
        RelNode orders = new SamplePlans().orders();
        return Stream.of(
                Arguments.of("Barrier(statistics=[hidden])", new Barrier(orders, true)),
                Arguments.of("Gate(first=[[7]])", new Gate(orders, List.of(Literal.of(7)))),
                Arguments.of(
                        "DistinctOn(keys=[[1]], order=[[1]])", new DistinctOn(orders, List.of(1), RelCollations.of(1))),
                Arguments.of(
                        "SortWithTies(sort0=[$1], dir0=[ASC], fetch=[3])",
                        new SortWithTies(orders, RelCollations.of(1), null, Literal.of(3))),
                Arguments.of(
                        "GroupingSets(group=[{0}], sets=[[{0}, {0}]])",
                        new GroupingSets(orders, List.of(FIRST_COLUMN, FIRST_COLUMN), List.of())));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("nodes")
    void aCopyDiffersOnlyInItsInput(String description, RelNode node) {
        RelNode copy = Plans.withInputs(node, input -> Algebra.scan(node.getCluster(), SamplePlans.table("other")));
        assertThat(RelOptUtil.toString(copy).lines())
                .containsExactly(description, "  LogicalTableScan(table=[[public, other]])");
    }

    @Test
    void aWithTakesItsColumnsFromItsBodyAndKnowsWhatComesFirst() {
        CommonTable first = commonTable(1, CommonTable.Materialization.FIRST);
        List<RelNode> tables = List.of(plans.orders(), plans.orders());
        RelNode narrow = Algebra.project(plans.orders(), List.of(column(0)));
        With with = new With(List.of(commonTable(0, CommonTable.Materialization.ALWAYS), first), tables, plans.orders())
                .withBody(narrow);
        assertThat(with.getInputs()).containsExactly(tables.get(0), tables.get(1), narrow);
        assertThat(with.getRowType()).isEqualTo(narrow.getRowType());
        assertThat(With.computedFirst(with)).containsExactly(first);
        assertThat(With.computedFirst(narrow)).isEmpty();
    }

    @Test
    void rowsTakeTheirCellsRowAfterRow() {
        List<RexNode> cells = Stream.of(1, 2, 3, 4).<RexNode>map(Literal::of).toList();
        Rows rows = new Rows(plans.cluster, Algebra.rowType(List.of(INTEGER, INTEGER)), 2, cells);
        assertThat(rows.row(1)).containsExactly(Literal.of(3), Literal.of(4));
        assertThat(Rows.unit(plans.cluster).row(0)).isEmpty();
    }
}
