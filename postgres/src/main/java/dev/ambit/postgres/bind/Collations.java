package dev.ambit.postgres.bind;

import dev.ambit.algebra.Closure;
import dev.ambit.algebra.Family;
import dev.ambit.algebra.SourceType;
import dev.ambit.algebra.Trait;
import dev.ambit.policy.hazard.Conditions;
import dev.ambit.sql.template.SqlTemplate;
import java.util.List;
import java.util.stream.Stream;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexDynamicParam;
import org.apache.calcite.rex.RexNode;

/**
 * Tells where a comparison of text may meet two collations, and so have none to go by. PostgreSQL raises that error only once it
 * has a value to compare, which may be a hidden row's, or one from its statistics.
 *
 * <p>A collation comes from a column, from a type that was added to the source, or from the type {@code name}.
 */
final class Collations {
    private Collations() {}

    static boolean mayConflict(RexNode value, List<RexNode> others) {
        List<RexNode> all = Stream.concat(Stream.of(value), others.stream()).toList();
        // Rows are compared item by item, and have a shield of their own.
        return all.stream().anyMatch(Collations::isKnownAsText)
                && all.stream().flatMap(Collations::origins).distinct().count() > 1;
    }

    static boolean hasOwn(RexNode value) {
        return !SourceType.of(value).collation().isEmpty();
    }

    private static boolean isKnownAsText(RexNode value) {
        return SourceType.of(value).family() == Family.TEXT || hasOwn(value);
    }

    /** A name for each collation, other than the default, that the value may have. Only their number matters. */
    private static Stream<String> origins(RexNode value) {
        SourceType type = SourceType.of(value);
        if (type.isOrdered() || value instanceof RexDynamicParam) {
            return Stream.empty();
        } else if (hasOwn(value)) {
            return Stream.of(type.collation());
        } else if (type.holdsRows() && Conditions.isConstant(value)) {
            // Its fields may differ, so it counts for two.
            return Stream.of("one field's", "another field's");
        }
        if (!(value instanceof RexCall call) || Closure.subquery(call) != null) {
            return Stream.of("unknown");
        }
        Stream<String> inner = call.getOperands().stream().flatMap(Collations::origins);
        return Trait.OWN_TYPE.of(call)
                        || SqlTemplate.isNamed(call, "CAST AS name")
                        || SqlTemplate.isNamed(call, "CAST AS name[]")
                ? Stream.concat(Stream.of(call.getOperator().getName()), inner)
                : inner;
    }
}
