package dev.ambit.postgres.system;

import static java.util.Objects.requireNonNullElse;

import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A type as clients know it. PostgreSQL's own keep their numbers, which drivers have built in.
 *
 * @param length in bytes; negative if it varies
 * @param category a letter of {@code pg_type.typcategory}
 * @param sqlName as {@code format_type} spells it, with {@code ()} where a declared size goes
 * @param labels those of an enum
 */
public record Type(
        int oid,
        String name,
        int length,
        char category,
        String sqlName,
        int arrayOid,
        @Nullable Type element,
        List<String> labels) {
    static final int FIRST_OWN_OID = 16_384;

    /** A modifier counts the four bytes of a value's header. */
    private static final int HEADER = 4;

    private static final int MICROSECONDS = 6;

    public boolean isEnum() {
        return category == 'E';
    }

    /** PostgreSQL's encoding of a declared size; -1 if there is none. */
    public int modifier(int precision, int scale) {
        return precision <= 0 || precision == Integer.MAX_VALUE
                ? -1
                : switch (requireNonNullElse(element, this).name) {
                    case "numeric" -> ((precision << 16) | (scale & 0x7ff)) + HEADER;
                    case "varchar", "bpchar" -> precision + HEADER;
                    case "bit", "varbit" -> precision;
                    // The driver gives six digits of a second whether they were declared or not.
                    case "time", "timetz", "timestamp", "timestamptz" -> scale < MICROSECONDS ? scale : -1;
                    default -> -1;
                };
    }

    public boolean isBuiltIn() {
        return oid < FIRST_OWN_OID;
    }

    Stream<Type> withArray() {
        return arrayOid == 0
                ? Stream.of(this)
                : Stream.of(this, new Type(arrayOid, "_" + name, -1, 'A', sqlName + "[]", 0, this, List.of()));
    }
}
