package dev.ambit.sql.bind;

import dev.ambit.algebra.Plans;
import dev.ambit.algebra.Trait;
import dev.ambit.sql.template.AggregateTemplate;
import java.util.List;
import java.util.Set;
import org.apache.calcite.rel.RelFieldCollation;
import org.apache.calcite.rel.core.AggregateCall;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlSpecialOperator;
import org.jspecify.annotations.Nullable;

/**
 * An aggregate call while it is still part of an expression; {@link Grouping} then makes an {@link AggregateCall} of it.
 * Its operands are its arguments, its sort keys, and last its filter.
 */
public final class PendingAggregate extends SqlSpecialOperator {
    /**
     * All that a call has beside its operands.
     *
     * @param order a key for each of the operands after the arguments
     * @param tail text that stands last inside the parentheses
     */
    public record Shape(
            String function,
            AggregateTemplate.Style style,
            boolean distinct,
            int arguments,
            List<RelFieldCollation> order,
            boolean filtered,
            Set<Trait> traits,
            String tail) {
        /** A call that has only arguments, and cannot fail. */
        public static Shape total(String function, AggregateTemplate.Style style, int arguments) {
            return new Shape(function, style, false, arguments, List.of(), false, Set.of(Trait.TOTAL), "");
        }
    }

    final Shape shape;

    public PendingAggregate(Shape shape) {
        super(shape.function(), SqlKind.OTHER);
        this.shape = shape;
    }

    static boolean within(RexNode expression) {
        return Plans.contains(
                expression, part -> part instanceof RexCall call && call.getOperator() instanceof PendingAggregate);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof PendingAggregate pending && shape.equals(pending.shape);
    }

    @Override
    public int hashCode() {
        return shape.hashCode();
    }
}
