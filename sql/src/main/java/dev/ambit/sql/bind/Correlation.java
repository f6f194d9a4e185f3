package dev.ambit.sql.bind;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Maps;
import com.google.common.collect.Multiset;
import dev.ambit.algebra.Algebra;
import dev.ambit.algebra.Closure;
import dev.ambit.algebra.OuterReference;
import dev.ambit.algebra.Plans;
import dev.ambit.error.Position;
import dev.ambit.error.SqlState;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.CorrelationId;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.logical.LogicalCorrelate;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexSubQuery;
import org.apache.calcite.util.ImmutableBitSet;

/** The way by which an inner query reads a value of the query around it. */
sealed interface Correlation {
    /** The inner query's reference to a value of the outer one. */
    RexNode carry(RexNode outerValue, Position position);

    /** For a subquery in an expression: each outer value gets a variable, which a {@link Closure} then binds. */
    final class ToSubquery implements Correlation {
        private final Binder binder;
        private final Map<RexNode, CorrelationId> variables = new HashMap<>();
        private final Map<CorrelationId, RexNode> values = new LinkedHashMap<>();
        private final Multiset<CorrelationId> uses = HashMultiset.create();

        ToSubquery(Binder binder) {
            this.binder = binder;
        }

        @Override
        public RexNode carry(RexNode outerValue, Position position) {
            CorrelationId variable = variables.computeIfAbsent(outerValue, unused -> binder.nextVariable());
            values.put(variable, outerValue);
            uses.add(variable);
            return new OuterReference(variable, 0).toRex(Algebra.rowType(List.of(outerValue.getType())));
        }

        /** Undoes {@link #carry} throughout an expression, which is then in the outer query's terms. */
        RexNode carryBack(RexNode expression) {
            OuterReference reference = OuterReference.of(expression);
            RexNode value = reference == null ? null : values.get(reference.variable());
            if (reference == null || value == null) {
                return Plans.withOperands(expression, this::carryBack);
            }
            uses.remove(reference.variable());
            return value;
        }

        RexNode close(RexSubQuery subquery) {
            return Closure.of(subquery, Maps.filterKeys(values, uses::contains));
        }
    }

    /** For the right side of a lateral join, which reads the left side's whole row as one variable. */
    final class ToLateral implements Correlation {
        private final RelNode left;
        private final JoinRelType joinType;
        private final CorrelationId variable;
        private final ImmutableBitSet.Builder read = ImmutableBitSet.builder();

        ToLateral(RelNode left, JoinRelType joinType, CorrelationId variable) {
            this.left = left;
            this.joinType = joinType;
            this.variable = variable;
        }

        @Override
        public RexNode carry(RexNode outerValue, Position position) {
            if (joinType.generatesNullsOnLeft()
                    && !Plans.columnsRead(outerValue).isEmpty()) {
                throw Binder.error(
                        SqlState.BAD_COLUMN_REFERENCE, position, "a LATERAL reference needs an INNER or a LEFT join");
            }
            return Plans.withColumns(outerValue, this::carry);
        }

        RexNode carry(RexInputRef column) {
            read.set(column.getIndex());
            return new OuterReference(variable, column.getIndex()).toRex(left.getRowType());
        }

        boolean isUsed() {
            return !read.isEmpty();
        }

        boolean isReadBy(RexNode expression) {
            return Plans.contains(expression, part -> {
                OuterReference reference = OuterReference.of(part);
                return reference != null && reference.variable().equals(variable);
            });
        }

        RelNode correlate(RelNode right) {
            return LogicalCorrelate.create(left, right, List.of(), variable, read.build(), joinType);
        }
    }
}
