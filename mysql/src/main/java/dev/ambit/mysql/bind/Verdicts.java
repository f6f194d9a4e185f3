package dev.ambit.mysql.bind;

import dev.ambit.algebra.Family;
import dev.ambit.algebra.SourceType;
import dev.ambit.algebra.Trait;
import dev.ambit.mysql.value.Magnitude;
import dev.ambit.mysql.value.MysqlTypes;
import java.util.List;
import java.util.Set;

/**
 * Works out a call's type, and whether it can fail. MySQL turns most bad values into NULL and a warning. It fails on a number that
 * overflows, on JSON and regular expressions, on bytes that are no text, and on a constant that is no date.
 */
final class Verdicts {
    /** No error and no warning. */
    static final Set<Trait> QUIET = Set.of(Trait.TOTAL);

    static final Set<Trait> SAFE = Set.of(Trait.TOTAL, Trait.WARNS);
    static final Set<Trait> FAILS = Set.of();
    private static final Set<Trait> SAFE_UNSTORED = Set.of(Trait.TOTAL, Trait.WARNS, Trait.ROUNDED);

    /** What a division adds to a scale. A quotient carries still more digits than it shows, so there is no telling how small it is. */
    private static final int QUOTIENT_SCALE = 13;

    /** A result's type, and the call's traits. */
    record Typed(SourceType type, Set<Trait> traits) {
        static Typed failing(SourceType type) {
            return new Typed(type, FAILS);
        }
    }

    private Verdicts() {}

    /** For a call that takes any number, text or time. */
    static Set<Trait> onPlain(List<SourceType> operands) {
        return operands.stream().allMatch(SourceType::isOrdered) ? SAFE : FAILS;
    }

    /** For a comparison of the first with each of the others. */
    static Set<Trait> comparing(SourceType left, List<SourceType> others) {
        Set<Trait> traits = QUIET;
        for (SourceType right : others) {
            if (!left.isOrdered() || !right.isOrdered()) {
                return FAILS;
            }
            if (left.family() == Family.UNTYPED
                    || right.family() == Family.UNTYPED
                    || (isNumber(left) && isNumber(right))
                    || left.family() == right.family()) {
                continue;
            }
            if (isTime(left) || isTime(right)) {
                if (!(isDateOrItsText(left) && isDateOrItsText(right))) {
                    return FAILS;
                }
            } else {
                traits = SAFE;
            }
        }
        return traits;
    }

    static Typed arithmetic(String operator, SourceType left, SourceType right) {
        Magnitude a = Magnitude.of(left).orElse(null);
        Magnitude b = Magnitude.of(right).orElse(null);
        if (a == null || b == null) {
            return Typed.failing(
                    isExact(left) && isExact(right)
                            ? SourceType.of(Family.EXACT)
                            : isNumber(left) && isNumber(right) ? MysqlTypes.DOUBLE : SourceType.UNKNOWN);
        }
        Magnitude.Kind kind = kindOf(operator, a, b);
        Magnitude result = switch (operator) {
            case "+", "-" -> new Magnitude(kind, Math.max(a.digits(), b.digits()) + 1, Math.max(a.scale(), b.scale()));
            case "*" -> new Magnitude(kind, a.digits() + b.digits(), a.scale() + b.scale());
            case "%" -> new Magnitude(kind, a.digits(), Math.max(a.scale(), b.scale()));
            case "div" -> new Magnitude(kind, a.digits() + b.scale(), 0);
            default -> new Magnitude(kind, a.digits() + b.scale(), a.scale() + b.scale() + QUOTIENT_SCALE);
        };
        boolean losesSign = kind.isUnsigned()
                && (operator.equals("-")
                        || a.kind().mayBeNegative()
                        || (b.kind().mayBeNegative() && !operator.equals("%")));
        boolean mayBeHuge = operator.matches("/|div") && b.scale() >= QUOTIENT_SCALE;
        if (losesSign || mayBeHuge || !(result.fits() || operator.equals("%"))) {
            return Typed.failing(SourceType.of(Family.EXACT));
        }
        return new Typed(
                result.type(), operator.equals("/") ? SAFE_UNSTORED : operator.matches("%|div") ? SAFE : QUIET);
    }

    /** A whole result has no sign if either operand has none. A decimal has none if both have none, or if it is the remainder of such a one. */
    private static Magnitude.Kind kindOf(String operator, Magnitude a, Magnitude b) {
        Magnitude.Kind left = a.kind();
        Magnitude.Kind right = b.kind();
        if (operator.equals("/") || !(operator.equals("div") || (a.isWhole() && b.isWhole()))) {
            return Magnitude.Kind.of(false, left.isUnsigned() && (right.isUnsigned() || operator.equals("%")));
        }
        return left == Magnitude.Kind.NATURAL && right == left && !operator.equals("-")
                ? left
                : Magnitude.Kind.of(true, left.isUnsigned() || right.isUnsigned());
    }

    /** For {@code ROUND}, {@code ABS}, a minus sign and the like, whose result has at most one digit more. */
    static Typed nearby(SourceType value) {
        return Magnitude.of(value)
                .map(size -> new Magnitude(
                        size.kind() == Magnitude.Kind.NATURAL ? Magnitude.Kind.SIGNED : size.kind(),
                        size.digits() + 1,
                        size.scale()))
                .filter(size -> size.fits() && !size.kind().isUnsigned())
                .map(size -> new Typed(size.type(), SAFE))
                .orElse(Typed.failing(
                        isNumber(value)
                                ? SourceType.of(isExact(value) ? Family.EXACT : Family.FLOAT)
                                : SourceType.UNKNOWN));
    }

    /** For {@code CASE} and the like, which give one of their operands. */
    static Typed choice(List<SourceType> operands) {
        List<SourceType> values = operands.stream()
                .filter(type -> type.family() != Family.UNTYPED)
                .toList();
        if (values.isEmpty()) {
            return new Typed(SourceType.UNTYPED, QUIET);
        } else if (!values.stream().allMatch(SourceType::isOrdered)) {
            return Typed.failing(SourceType.UNKNOWN);
        } else if (values.stream().allMatch(Verdicts::isNumber)) {
            return new Typed(values.stream().reduce(Verdicts::wider).orElseThrow(), SAFE);
        }
        Family family = values.get(0).family();
        boolean isAlike = isTime(values.get(0)) && values.stream().allMatch(type -> type.family() == family);
        return new Typed(
                isAlike
                        ? SourceType.of(family)
                        : values.stream().anyMatch(type -> type.family() == Family.TEXT)
                                ? SourceType.TEXT
                                : SourceType.UNKNOWN,
                SAFE);
    }

    static Typed sum(SourceType value) {
        return Magnitude.of(value)
                .map(size -> size.asDecimal(MysqlAggregates.DIGITS_OF_COUNT, 0))
                .filter(Magnitude::fits)
                .map(size -> new Typed(size.type(), QUIET))
                .orElse(Typed.failing(SourceType.of(isExact(value) ? Family.EXACT : Family.FLOAT)));
    }

    static Typed average(SourceType value) {
        Typed sum = sum(value);
        return Magnitude.of(value)
                .filter(size -> sum.traits().equals(QUIET))
                .map(size -> new Typed(size.asDecimal(0, QUOTIENT_SCALE).type(), SAFE_UNSTORED))
                .orElse(sum);
    }

    static boolean isNumber(SourceType type) {
        return isExact(type) || type.family() == Family.FLOAT;
    }

    static boolean isDateOrItsText(SourceType type) {
        return type.family() == Family.DATETIME || type.isSameAs(MysqlTypes.DATE_TEXT);
    }

    private static SourceType wider(SourceType one, SourceType other) {
        Magnitude a = Magnitude.of(one).orElse(null);
        Magnitude b = Magnitude.of(other).orElse(null);
        if (a == null || b == null || a.kind().isUnsigned() != b.kind().isUnsigned()) {
            return SourceType.of(isExact(one) && isExact(other) ? Family.EXACT : Family.FLOAT);
        }
        Magnitude.Kind kind = kindOf("+", a, b);
        return new Magnitude(kind, Math.max(a.digits(), b.digits()), Math.max(a.scale(), b.scale())).type();
    }

    private static boolean isExact(SourceType type) {
        return type.family() == Family.EXACT || type.family() == Family.BOOLEAN;
    }

    private static boolean isTime(SourceType type) {
        return type.family() == Family.DATETIME || type.family() == Family.TIME;
    }
}
