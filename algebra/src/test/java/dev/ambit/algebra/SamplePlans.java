package dev.ambit.algebra;

import java.util.List;
import java.util.Set;
import org.apache.calcite.plan.RelOptCluster;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlSpecialOperator;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;

/** Small plans over {@code orders (id, amount, note)}, whose key is {@code id}. */
final class SamplePlans {
    static final SourceType INTEGER = SourceType.of("integer", Family.EXACT);

    final RelOptCluster cluster = Algebra.newCluster();

    static SourceTable table(String name) {
        return new SourceTable(
                "public",
                name,
                Algebra.rowType(List.of("id", "amount", "note"), List.of(INTEGER, INTEGER, SourceType.TEXT)),
                List.of("id"),
                List.of(List.of("id"), List.of("amount", "note")),
                Set.of("id", "note"));
    }

    static RexNode column(int index) {
        return new RexInputRef(index, INTEGER);
    }

    static RexNode equal(RexNode left, RexNode right) {
        return Algebra.call(SourceType.BOOLEAN, SqlStdOperatorTable.EQUALS, List.of(left, right));
    }

    static RexNode callWith(Trait trait, RexNode operand) {
        return Algebra.call(INTEGER, new DeclaredOperator(trait), List.of(operand));
    }

    static CommonTable commonTable(int id, CommonTable.Materialization materialization) {
        return new CommonTable(id, "w" + id, false, materialization, null, null);
    }

    RelNode orders() {
        return scan("orders");
    }

    /** A table with the same columns under another name. */
    RelNode scan(String name) {
        return Algebra.scan(cluster, table(name));
    }

    private static final class DeclaredOperator extends SqlSpecialOperator implements Trait.Declared {
        private final Trait trait;

        DeclaredOperator(Trait trait) {
            super(trait.name(), SqlKind.OTHER);
            this.trait = trait;
        }

        @Override
        public Set<Trait> traits() {
            return Set.of(trait);
        }
    }
}
