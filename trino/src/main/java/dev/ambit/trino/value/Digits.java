package dev.ambit.trino.value;

import com.google.common.base.Ascii;
import com.google.common.collect.Comparators;
import dev.ambit.algebra.Family;
import dev.ambit.algebra.SourceType;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * How large an exact number can be, which is what proves that arithmetic on it cannot overflow. It travels in its type's name.
 *
 * @param base its type, without a size
 * @param whole the most digits before the point
 * @param scale the most after it
 */
public record Digits(Base base, int whole, int scale) {
    private static final Pattern NAME =
            Pattern.compile("(tinyint|smallint|integer|bigint)(?: of (\\d+))?|decimal\\((\\d+),(\\d+)\\)");

    /** Any two numbers with no more digits than this on either side of the point have a decimal type that holds both. */
    private static final int NARROW = 19;

    /** From the narrowest. Arithmetic is done in the wider of two. */
    public enum Base {
        TINYINT(2),
        SMALLINT(4),
        INTEGER(9),
        BIGINT(18),
        DECIMAL(38);

        /** So many digits always fit. A whole number's type also holds some values that have one more. */
        private final int room;

        Base(int room) {
            this.room = room;
        }
    }

    /** Empty for any other type, and for an exact number of unknown size. */
    public static Optional<Digits> of(SourceType type) {
        return named(type.name());
    }

    static Optional<Digits> named(String typeName) {
        Matcher name = NAME.matcher(typeName);
        if (!name.matches()) {
            return Optional.empty();
        } else if (name.group(1) == null) {
            int scale = Integer.parseInt(name.group(4));
            return Optional.of(new Digits(Base.DECIMAL, Integer.parseInt(name.group(3)) - scale, scale));
        }
        Base base = Base.valueOf(Ascii.toUpperCase(name.group(1)));
        return Optional.of(
                new Digits(base, name.group(2) == null ? base.room + 1 : Integer.parseInt(name.group(2)), 0));
    }

    public static SourceType bigint(int digits) {
        return new Digits(Base.BIGINT, digits, 0).type();
    }

    public boolean isDecimal() {
        return base == Base.DECIMAL;
    }

    /** Whether its type can hold every such number. */
    public boolean fits() {
        return whole + scale <= base.room;
    }

    /** What holds both. */
    public Digits and(Digits other) {
        return new Digits(
                Comparators.max(base, other.base), Math.max(whole, other.whole), Math.max(scale, other.scale));
    }

    public Digits plus(int digits) {
        return new Digits(base, whole + digits, scale);
    }

    /** A result that does not fit is an error, so what comes out is never larger than its type. */
    public SourceType type() {
        if (!isDecimal()) {
            return SourceType.of(declared() + (fits() ? " of " + whole : ""), Family.EXACT);
        }
        return !fits()
                ? SourceType.UNKNOWN
                : SourceType.of(declared(), whole <= NARROW && scale <= NARROW ? Family.EXACT : Family.SOLE);
    }

    /** A type of Trino's that holds it. */
    public String declared() {
        return isDecimal()
                ? "decimal(" + Math.max(1, whole + scale) + "," + scale + ")"
                : Ascii.toLowerCase(base.name());
    }
}
