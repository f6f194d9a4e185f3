package dev.ambit.postgres.allow;

import dev.ambit.algebra.Family;
import dev.ambit.algebra.SourceType;
import dev.ambit.postgres.grammar.Quoting;
import java.util.stream.Stream;
import org.apache.calcite.rex.RexNode;

/** The families of PostgreSQL's own types. */
public final class BuiltInTypes {
    /** With at most this many digits on either side of the point, even the product of two fits a {@code float8}. */
    private static final int MAX_EXACT_DIGITS = 100;

    private BuiltInTypes() {}

    /** A type by PostgreSQL's own name for it, in the default collation and without a declared size. */
    public static SourceType named(String name) {
        return switch (name) {
            case "bool" -> SourceType.BOOLEAN;
            case "text" -> SourceType.TEXT;
            case "varchar", "bpchar" -> SourceType.of(name, Family.TEXT);
            case "int2", "int4", "int8" -> SourceType.of(name, Family.EXACT);
            case "numeric" -> SourceType.of(name, Family.NUMERIC);
            case "float4", "float8" -> SourceType.of(name, Family.FLOAT);
            case "date", "timestamp", "timestamptz" -> SourceType.of(name, Family.DATETIME);
            case "uuid" -> SourceType.of(name, Family.UUID);
            case "time" -> SourceType.of(name, Family.TIME);
            case "interval" -> SourceType.of(name, Family.INTERVAL);
            default -> SourceType.of(Quoting.identifierIfNeeded(name), Family.NONE);
        };
    }

    /** The types of those families that have several. */
    static Stream<SourceType> withFamily() {
        return Stream.of(
                        "text",
                        "varchar",
                        "bpchar",
                        "int2",
                        "int4",
                        "int8",
                        "numeric",
                        "float4",
                        "float8",
                        "date",
                        "timestamp",
                        "timestamptz")
                .map(BuiltInTypes::named);
    }

    /** The same type, without what was known of its values' size. */
    public static SourceType ofAnySize(SourceType type) {
        if (type.name().equals("bpchar") && type.isOrdered()) {
            // Nearly any use converts it to text, which trims it as btrim does, and so fails on a long one.
            return type.spelled(type.name());
        }
        boolean mayBeDecimal = type.family() == Family.EXACT && !type.name().startsWith("int");
        return mayBeDecimal ? SourceType.of(type.name(), Family.NUMERIC) : type.withShort(false);
    }

    /** The type of a value that is known to be {@link SourceType#isShort() short}. */
    public static SourceType asShort(SourceType type) {
        return type.withShort(mayBeLong(type));
    }

    public static boolean isShort(RexNode value) {
        return isShort(SourceType.of(value));
    }

    /** Whether its values are known to be {@link SourceType#isShort() short}, or are never long. */
    public static boolean isShort(SourceType type) {
        return type.isShort() || (type.isOrdered() && !mayBeLong(type));
    }

    private static boolean mayBeLong(SourceType type) {
        return type.family() == Family.TEXT;
    }

    /** {@code numeric(precision, scale)}. */
    public static SourceType numeric(int precision, int scale) {
        boolean narrow = precision - scale <= MAX_EXACT_DIGITS && scale <= MAX_EXACT_DIGITS;
        return SourceType.of("numeric", narrow ? Family.EXACT : Family.NUMERIC);
    }
}
