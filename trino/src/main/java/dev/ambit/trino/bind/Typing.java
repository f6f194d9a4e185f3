package dev.ambit.trino.bind;

import dev.ambit.algebra.Family;
import dev.ambit.algebra.SourceType;
import dev.ambit.algebra.Trait;
import dev.ambit.error.Position;
import dev.ambit.sql.template.SqlTemplate;
import dev.ambit.trino.value.Digits;
import dev.ambit.trino.value.Moment;
import dev.ambit.trino.value.TrinoTypes;
import java.util.List;
import java.util.Optional;
import org.apache.calcite.rex.RexNode;

/**
 * A call's type, and whether it can fail on a row. A call on operands that do not suit it counts as safe, since Trino refuses that before it
 * reads any row. A type may be wider than the real one, but never narrower.
 */
record Typing(SourceType type, boolean isSafe) {
    static final Typing UNKNOWN = new Typing(SourceType.UNKNOWN, false);

    /** No query counts further within its time limit. */
    static final int DIGITS_OF_COUNT = 14;

    static Typing safe(SourceType type) {
        return new Typing(type, true);
    }

    static Typing failing(SourceType type) {
        return new Typing(type, false);
    }

    Typing onlyIf(boolean condition) {
        return new Typing(type, isSafe && condition);
    }

    RexNode build(SqlTemplate.Builder template, Position position) {
        return template.trait(Trait.TOTAL, isSafe).build(type, position);
    }

    /** Whether each is a number, a text, a time or the like. To compare arrays or rows can fail on a NULL inside them. */
    static boolean arePlain(List<SourceType> types) {
        return types.stream().allMatch(SourceType::isOrdered);
    }

    /** Whether values of these types can be compared with no chance of an error. */
    static boolean compare(List<SourceType> types) {
        return arePlain(types) && choice(types).isSafe();
    }

    /** For {@code CASE} and the like, which convert their operands to one type. */
    static Typing choice(List<SourceType> types) {
        Typing result = safe(SourceType.UNTYPED);
        for (SourceType type : types) {
            result = common(result.type(), type).onlyIf(result.isSafe());
        }
        return result;
    }

    static Typing arithmetic(String operator, SourceType left, SourceType right, boolean byPositiveLiteral) {
        Digits a = Digits.of(left).orElse(null);
        Digits b = Digits.of(right).orElse(null);
        if (a == null || b == null) {
            if (isNumber(left) && isNumber(right)) {
                return left.family() == Family.FLOAT || right.family() == Family.FLOAT ? common(left, right) : UNKNOWN;
            }
            Optional<Moment> moved = right.family() == Family.INTERVAL
                    ? Moment.of(left)
                    : left.family() == Family.INTERVAL ? Moment.of(right) : Optional.empty();
            return moved.map(moment -> failing(moment.asFineAs(3).type()))
                    .orElse(left.family() == Family.INTERVAL && isNumber(right) ? failing(left) : UNKNOWN);
        }
        Digits both = a.and(b);
        return switch (operator) {
            case "+", "-" -> exact(both.plus(1));
            case "*" -> exact(new Digits(both.base(), a.whole() + b.whole(), a.scale() + b.scale()));
            // The scale of a decimal quotient differs between versions.
            default ->
                both.isDecimal()
                        ? UNKNOWN
                        : new Typing(new Digits(both.base(), a.whole(), 0).type(), byPositiveLiteral);
        };
    }

    /** For a minus sign and {@code abs}. The lowest whole number has no opposite. */
    static Typing signed(SourceType value) {
        return new Typing(
                value,
                value.family() == Family.FLOAT
                        || Digits.of(value).filter(Digits::fits).isPresent());
    }

    /** It has a digit before the point, which a {@code decimal(4, 4)} has not. */
    static Typing sign(SourceType value) {
        return Digits.of(value)
                .map(size -> safe(new Digits(size.base(), 1, 0).type()))
                .orElse(signed(value));
    }

    /** For {@code round} and the like, whose result may have a digit more, or any number more if it is rounded before the point. */
    static Typing rounded(List<SourceType> operands) {
        SourceType value = operands.get(0);
        if (value.family() == Family.FLOAT) {
            return new Typing(value, operands.size() == 1);
        }
        return Digits.of(value).map(size -> failing(size.plus(1).type())).orElse(UNKNOWN);
    }

    static Typing sum(SourceType value) {
        return Digits.of(value)
                .map(size ->
                        exact(size.and(new Digits(Digits.Base.BIGINT, 0, 0)).plus(DIGITS_OF_COUNT)))
                .orElse(value.family() == Family.FLOAT ? safe(value) : UNKNOWN);
    }

    static Typing average(SourceType value) {
        return Digits.of(value)
                .map(size -> size.isDecimal() ? new Typing(value, sum(value).isSafe()) : safe(TrinoTypes.DOUBLE))
                .orElse(sum(value));
    }

    static Typing cast(SourceType from, SourceType to) {
        Digits target = Digits.of(to).orElse(null);
        boolean isSafe = from.family() == Family.UNTYPED
                || (from.isSameAs(to) && from.isOrdered())
                || (to.family() == Family.TEXT && from.family() == Family.TEXT)
                || (to.isSameAs(TrinoTypes.VARCHAR)
                        && (isNumber(from) || from.family() == Family.BOOLEAN || from.family() == Family.UUID))
                || (to.isSameAs(TrinoTypes.DOUBLE) && isNumber(from))
                || (to.isSameAs(Moment.DATE.type()) && from.family() == Family.DATETIME)
                || (target != null
                        && Digits.of(from).filter(size -> holds(target, size)).isPresent());
        return new Typing(to, isSafe);
    }

    /** It catches only the errors that Trino expects, and a time that overflows is none of those. */
    static Typing tryCast(SourceType from, SourceType to) {
        boolean isWhole = Digits.of(to).filter(size -> !size.isDecimal()).isPresent();
        return new Typing(to, cast(from, to).isSafe() || (isWhole && (isNumber(from) || from.family() == Family.TEXT)));
    }

    private static boolean holds(Digits target, Digits value) {
        if (!target.isDecimal() && !value.isDecimal()) {
            return value.base().compareTo(target.base()) <= 0 || value.whole() < target.whole();
        }
        int rounding = value.scale() > target.scale() ? 1 : 0;
        return value.whole() + rounding <= target.whole() - (target.isDecimal() ? 0 : 1);
    }

    private static Typing exact(Digits result) {
        return new Typing(result.type(), result.fits());
    }

    private static Typing common(SourceType one, SourceType other) {
        Digits a = Digits.of(one).orElse(null);
        Digits b = Digits.of(other).orElse(null);
        Moment first = Moment.of(one).orElse(null);
        Moment second = Moment.of(other).orElse(null);
        if (one.family() == Family.UNTYPED || other.family() == Family.UNTYPED || one.isSameAs(other)) {
            return safe(one.family() == Family.UNTYPED ? other : one);
        } else if (a != null && b != null) {
            return new Typing(a.and(b).type(), !a.and(b).isDecimal() || a.and(b).fits());
        } else if (isNumber(one)
                && isNumber(other)
                && (one.family() == Family.FLOAT || other.family() == Family.FLOAT)) {
            return safe(
                    one.isSameAs(TrinoTypes.DOUBLE) || other.isSameAs(TrinoTypes.DOUBLE)
                            ? TrinoTypes.DOUBLE
                            : SourceType.of(Family.FLOAT));
        } else if (first != null && second != null) {
            Moment wider = first.kind().compareTo(second.kind()) >= 0
                    ? first.asFineAs(second.precision())
                    : second.asFineAs(first.precision());
            return new Typing(wider.type(), first.kind() == second.kind());
        }
        SourceType common = one.commonWith(other);
        return new Typing(common, common.isOrdered());
    }

    private static boolean isNumber(SourceType type) {
        return type.family() == Family.FLOAT
                || type.family() == Family.EXACT
                || Digits.of(type).isPresent();
    }
}
