package dev.ambit.trino.value;

import dev.ambit.algebra.Family;
import dev.ambit.algebra.SourceType;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The type of a date or a timestamp. To convert one kind to another can overflow.
 *
 * @param precision the most digits of a second
 */
public record Moment(Kind kind, int precision) {
    public static final Moment DATE = new Moment(Kind.DATE, 0);

    /** Trino keeps finer timestamps in another form, to which Ambit converts nothing. */
    private static final int FINEST = 6;

    private static final Pattern NAME = Pattern.compile("date|timestamp\\((\\d+)\\)( with time zone)?");

    /** From the narrowest. A comparison converts to the wider of two. */
    public enum Kind {
        DATE,
        LOCAL,
        ZONED
    }

    public static Optional<Moment> of(SourceType type) {
        Matcher name = NAME.matcher(type.name());
        if (type.family() != Family.DATETIME || !name.matches()) {
            return Optional.empty();
        }
        return Optional.of(
                name.group(1) == null
                        ? DATE
                        : new Moment(name.group(2) == null ? Kind.LOCAL : Kind.ZONED, Integer.parseInt(name.group(1))));
    }

    /** This kind, with at least so many digits unless it is a date. */
    public Moment asFineAs(int digits) {
        return kind == Kind.DATE ? this : new Moment(kind, Math.max(precision, digits));
    }

    public SourceType type() {
        String name = kind == Kind.DATE
                ? "date"
                : "timestamp(" + precision + ")" + (kind == Kind.ZONED ? " with time zone" : "");
        return SourceType.of(name, precision <= FINEST ? Family.DATETIME : Family.SOLE);
    }
}
