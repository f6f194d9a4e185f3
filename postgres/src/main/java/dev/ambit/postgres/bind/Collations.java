package dev.ambit.postgres.bind;

import dev.ambit.algebra.Family;
import dev.ambit.algebra.SourceType;
import dev.ambit.algebra.Trait;
import dev.ambit.policy.hazard.Conditions;
import dev.ambit.sql.template.SqlTemplate;
import java.util.List;
import java.util.stream.Stream;
import org.apache.calcite.rex.RexCall;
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
        if (all.stream()
                .map(SourceType::of)
                .noneMatch(type ->
                        type.family() == Family.TEXT || !type.collation().isEmpty())) {
            return false;
        }
        return all.stream().flatMap(Collations::origins).distinct().count() > 1;
    }

    /** A name for each collation that the value may have. */
    private static Stream<String> origins(RexNode value) {
        SourceType type = SourceType.of(value);
        if (type.isOrdered()) {
            return Stream.empty();
        } else if (!type.collation().isEmpty()) {
            return Stream.of(type.collation());
        } else if (type.holdsRows() && Conditions.isConstant(value)) {
            return Stream.of("one field's", "another field's");
        }
        if (!(value instanceof RexCall call)) {
            return Stream.empty();
        }
        Stream<String> inner = call.getOperands().stream().flatMap(Collations::origins);
        return Trait.OWN_TYPE.of(value)
                        || SqlTemplate.isNamed(value, "CAST AS name")
                        || SqlTemplate.isNamed(value, "CAST AS name[]")
                ? Stream.concat(Stream.of(call.getOperator().getName()), inner)
                : inner;
    }
}
