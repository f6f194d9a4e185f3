package dev.ambit.algebra;

import static dev.ambit.algebra.SamplePlans.callWith;
import static dev.ambit.algebra.SamplePlans.column;
import static dev.ambit.algebra.SamplePlans.equal;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Set;
import org.apache.calcite.rel.RelCollations;
import org.apache.calcite.rel.RelNode;
import org.junit.jupiter.api.Test;

/** Keys and indexes hold only for columns that come out as they are stored. */
class SourceTableTest {
    private final SourceTable table = SamplePlans.table("orders");
    private final RelNode scan = Algebra.scan(Algebra.newCluster(), table);

    @Test
    void aKeyOrIndexGoesWithAnyOfItsColumns() {
        SourceTable noteMasked = table.reshaped(table.getRowType(), Set.of("id", "amount"));
        assertThat(noteMasked.keys()).containsExactly(List.of("id"));
        assertThat(noteMasked.isPrimaryKeyUnique()).isTrue();
        assertThat(noteMasked.isIndexed("id")).isTrue();
        assertThat(noteMasked.isIndexed("note")).isFalse();

        SourceTable idMasked = table.reshaped(table.getRowType(), Set.of("amount", "note"));
        assertThat(idMasked.primaryKey()).isEmpty();
        assertThat(idMasked.isPrimaryKeyUnique()).isFalse();
    }

    @Test
    void aStoredColumnIsFoundThroughFiltersFencesAndProjections() {
        RelNode fenced = new Barrier(Algebra.filter(scan, List.of(equal(column(0), Literal.of(1)))));
        RelNode plan = Algebra.project(fenced, List.of(column(1), equal(column(0), column(1))));
        assertThat(StoredColumn.of(plan, 0)).isEqualTo(new StoredColumn(table, "amount"));
        assertThat(StoredColumn.of(plan, 1)).isNull();
    }

    @Test
    void itIsNotFoundPastALimitOrAFunctionThatMultipliesRows() {
        assertThat(StoredColumn.of(Algebra.sort(scan, RelCollations.EMPTY, null, Literal.of(1)), 0))
                .isNull();
        RelNode multiplied = Algebra.project(scan, List.of(column(0), callWith(Trait.SET_RETURNING, column(1))));
        assertThat(StoredColumn.of(multiplied, 0)).isNull();
    }
}
