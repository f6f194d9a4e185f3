package dev.ambit.mysql.value;

import com.google.common.base.Ascii;
import dev.ambit.algebra.Family;
import dev.ambit.algebra.SourceType;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * How large an exact number can be, which is what proves that arithmetic on it cannot overflow. It travels in its type's name.
 *
 * @param digits the most before the point
 * @param scale those after it
 */
public record Magnitude(Kind kind, int digits, int scale) {
    private static final Pattern NAME =
            Pattern.compile("(signed|natural|unsigned|decimal|unsigned_decimal)\\((\\d+),(\\d+)\\)");

    /** Whole numbers are computed in 64 bits, and without a sign if either operand has none. */
    public enum Kind {
        SIGNED,

        /** Signed, but never negative. */
        NATURAL,

        /** Never negative, and perhaps without a sign. */
        UNSIGNED,
        DECIMAL,

        /** The same for a decimal. A negative one fails when it is stored, or made a whole number. */
        UNSIGNED_DECIMAL;

        public static Kind of(boolean isWhole, boolean isUnsigned) {
            return isWhole ? (isUnsigned ? UNSIGNED : SIGNED) : (isUnsigned ? UNSIGNED_DECIMAL : DECIMAL);
        }

        public boolean isUnsigned() {
            return this == UNSIGNED || this == UNSIGNED_DECIMAL;
        }

        public boolean mayBeNegative() {
            return this == SIGNED || this == DECIMAL;
        }
    }

    /** Empty for any other type, and for an exact number of unknown size. */
    public static Optional<Magnitude> of(SourceType type) {
        Matcher name = NAME.matcher(type.name());
        if (name.matches()) {
            return Optional.of(new Magnitude(
                    Kind.valueOf(Ascii.toUpperCase(name.group(1))),
                    Integer.parseInt(name.group(2)),
                    Integer.parseInt(name.group(3))));
        }
        return type.family() == Family.BOOLEAN ? Optional.of(new Magnitude(Kind.NATURAL, 1, 0)) : Optional.empty();
    }

    public static SourceType whole(int digits) {
        return new Magnitude(Kind.SIGNED, digits, 0).type();
    }

    public static SourceType decimal(int digits, int scale) {
        return new Magnitude(Kind.DECIMAL, digits, scale).type();
    }

    public SourceType type() {
        return SourceType.of(Ascii.toLowerCase(kind.name()) + "(" + digits + "," + scale + ")", Family.EXACT);
    }

    /** A decimal with this number's sign. */
    public Magnitude asDecimal(int moreDigits, int moreScale) {
        return new Magnitude(Kind.of(false, kind.isUnsigned()), digits + moreDigits, scale + moreScale);
    }

    public boolean isWhole() {
        return kind != Kind.DECIMAL && kind != Kind.UNSIGNED_DECIMAL;
    }

    /** Whether the server can hold every such number: 18 digits always fit 64 bits, and a decimal has 65. */
    public boolean fits() {
        return isWhole() ? digits <= 18 : digits + Math.min(scale, 38) <= 65;
    }
}
