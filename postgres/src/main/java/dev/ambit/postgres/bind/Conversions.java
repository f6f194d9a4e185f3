package dev.ambit.postgres.bind;

import com.google.common.collect.Multiset;
import dev.ambit.algebra.Plans;
import dev.ambit.algebra.SourceType;
import dev.ambit.postgres.allow.AddedCast;
import dev.ambit.sql.template.SqlTemplate;
import java.util.List;
import org.apache.calcite.rex.RexDynamicParam;
import org.apache.calcite.rex.RexNode;

/**
 * Tells where PostgreSQL may convert a value in a way that can fail, although the query shows no such conversion.
 *
 * <p>Some sources add an implicit cast from {@code varchar} to {@code timestamptz}. There {@code seen < now()} means
 * {@code seen::timestamptz < now()}, which fails on a row whose text is no time, and quotes it.
 *
 * @param parameterTypes those of the query's first parameters
 * @param parameters the number of each, once for each place that it stands in
 */
record Conversions(List<AddedCast> addedCasts, List<SourceType> parameterTypes, Multiset<Integer> parameters) {
    /** Whether comparing the two may convert either by an added cast, or a {@code bigint} to an {@code oid}. */
    boolean mayFailToCompare(RexNode one, RexNode other) {
        if (isOid(one) || isOid(other)) {
            return true;
        } else if (addedCasts.isEmpty()) {
            return false;
        }
        SourceType left = typeOf(one);
        SourceType right = typeOf(other);
        // Within a family, and for an untyped literal, PostgreSQL prefers one of its own operators.
        return !left.comparesWith(right)
                && addedCasts.stream()
                        .anyMatch(
                                cast -> cast.implicit() && (applies(cast, left, right) || applies(cast, right, left)));
    }

    /** Whether {@code CAST(value AS target)} may run an added cast. */
    boolean isAdded(RexNode value, SourceType target) {
        return addedCasts.stream()
                .anyMatch(cast -> cast.to().name().equals(target.name()) && mayBe(SourceType.of(value), cast.from()));
    }

    /** A value of unknown type may be anything that the cast takes. */
    private static boolean applies(AddedCast cast, SourceType converted, SourceType other) {
        return converted.isOrdered() ? converted.isAkinTo(cast.from()) : other.isAkinTo(cast.to());
    }

    private static boolean mayBe(SourceType known, SourceType type) {
        return known.name().isEmpty() ? known.isAkinTo(type) : known.name().equals(type.name());
    }

    /** A parameter that is sent without a type takes one from the first place that it stands in. */
    private SourceType typeOf(RexNode value) {
        if (value instanceof RexDynamicParam parameter
                && parameter.getIndex() < parameterTypes.size()
                && parameters.count(parameter.getIndex() + 1) == 1) {
            return parameterTypes.get(parameter.getIndex());
        }
        return SourceType.of(value);
    }

    /**
     * Whether a value may be an {@code oid}. Only clients of PostgreSQL's protocol can name that type, which they need
     * for the catalog.
     */
    private static boolean isOid(RexNode value) {
        return !SourceType.of(value).isOrdered()
                && Plans.contains(
                        value,
                        part -> SqlTemplate.isNamed(part, "CAST AS oid") || SqlTemplate.isNamed(part, "CAST AS oid[]"));
    }
}
