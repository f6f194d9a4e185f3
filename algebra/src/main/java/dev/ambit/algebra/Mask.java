package dev.ambit.algebra;

import com.google.common.hash.Hashing;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A way to hide a value. {@link #apply} is its meaning in Java; a source's writer lowers it to the same in SQL. */
public sealed interface Mask {
    /** Stands for a value of which nothing is shown. */
    String HIDDEN = "******";

    /** Stands for the part of a value that is not shown. */
    String GAP = "****";

    /** The mask as text, which {@link #parse} reads back. */
    String spec();

    /** The masked value. Only {@link Hash} reads the key. */
    @Nullable
    String apply(@Nullable String value, String key);

    /** Whether anything of the value shows in the result. */
    default boolean readsValue() {
        return !(this instanceof Null || this instanceof Full);
    }

    /** Whether the masked value has the column's own type. If not it is text, or whatever a {@link Sql} gives. */
    default boolean keepsType() {
        return this instanceof Null || this instanceof Year;
    }

    static Mask parse(String spec) {
        List<String> parts = List.of(spec.split(":", -1));
        return switch (parts.get(0)) {
            case "full" -> new Full();
            case "partial" -> new Partial(Integer.parseInt(parts.get(1)), Integer.parseInt(parts.get(2)));
            case "email" -> new Email();
            case "redact" -> new Redact();
            case "hash" -> new Hash();
            case "null" -> new Null();
            case "year" -> new Year();
            case "sql" -> new Sql(spec.substring(spec.indexOf(':') + 1));
            default -> throw new IllegalArgumentException("unknown mask: " + spec);
        };
    }

    /** Shows nothing, not even whether there is a value. */
    record Full() implements Mask {
        @Override
        public String spec() {
            return "full";
        }

        @Override
        public String apply(@Nullable String value, String key) {
            return HIDDEN;
        }
    }

    /** Shows both ends, provided that at least two characters stay hidden. */
    record Partial(int keepFirst, int keepLast) implements Mask {
        public static final Partial PHONE = new Partial(3, 2);

        public Partial {
            if (keepFirst < 0 || keepLast < 0) {
                throw new IllegalArgumentException("cannot keep a negative number of characters");
            }
        }

        /** The shortest value whose ends are shown. */
        public long minimumLength() {
            return 2L + keepFirst + keepLast;
        }

        @Override
        public String spec() {
            return "partial:" + keepFirst + ":" + keepLast;
        }

        @Override
        public @Nullable String apply(@Nullable String value, String key) {
            if (value == null) {
                return null;
            }
            if (value.codePointCount(0, value.length()) < minimumLength()) {
                return HIDDEN;
            }
            return value.substring(0, value.offsetByCodePoints(0, keepFirst))
                    + GAP
                    + value.substring(value.offsetByCodePoints(value.length(), -keepLast));
        }
    }

    /** Shows an address's first character and its domain. */
    record Email() implements Mask {
        @Override
        public String spec() {
            return "email";
        }

        @Override
        public @Nullable String apply(@Nullable String value, String key) {
            if (value == null) {
                return null;
            }
            int at = value.lastIndexOf('@');
            return at < 1 ? HIDDEN : Character.toString(value.codePointAt(0)) + "***" + value.substring(at);
        }
    }

    /** Blanks the addresses and long numbers in free text. */
    record Redact() implements Mask {
        // White space is spelled out, since \s follows the locale in a database and is ASCII in Java.
        private static final String WORD =
                "[^@\\t\\n\\u000B\\f\\r \\u1680\\u2000-\\u2006\\u2008-\\u200A\\u2028\\u2029\\u205F\\u3000]+";

        /** Means the same to Java and to POSIX engines. */
        public static final String PATTERN = WORD + "@" + WORD + "|[0-9]{7,}";

        private static final Pattern SENSITIVE = Pattern.compile(PATTERN);

        @Override
        public String spec() {
            return "redact";
        }

        @Override
        public @Nullable String apply(@Nullable String value, String key) {
            return value == null ? null : SENSITIVE.matcher(value).replaceAll(GAP);
        }
    }

    /** Replaces a value with the start of its HMAC-SHA-256, so that equal values stay equal. */
    record Hash() implements Mask {
        public static final int DIGITS = 32;
        private static final int BLOCK_BYTES = 64;

        @Override
        public String spec() {
            return "hash";
        }

        @Override
        public @Nullable String apply(@Nullable String value, String key) {
            return value == null
                    ? null
                    : Hashing.hmacSha256(key.getBytes(StandardCharsets.UTF_8))
                            .hashString(value, StandardCharsets.UTF_8)
                            .toString()
                            .substring(0, DIGITS);
        }

        /** The key as RFC 2104 pads it for the inner hash, in hex. */
        public static String innerKey(String key) {
            return padded(key, 0x36);
        }

        /** The key as RFC 2104 pads it for the outer hash, in hex. */
        public static String outerKey(String key) {
            return padded(key, 0x5c);
        }

        private static String padded(String key, int pad) {
            byte[] bytes = key.getBytes(StandardCharsets.UTF_8);
            byte[] block = Arrays.copyOf(
                    bytes.length > BLOCK_BYTES
                            ? Hashing.sha256().hashBytes(bytes).asBytes()
                            : bytes,
                    BLOCK_BYTES);
            for (int i = 0; i < block.length; i++) {
                block[i] = (byte) (block[i] ^ pad);
            }
            return HexFormat.of().formatHex(block);
        }
    }

    /** NULL of the column's own type. */
    record Null() implements Mask {
        @Override
        public String spec() {
            return "null";
        }

        @Override
        public @Nullable String apply(@Nullable String value, String key) {
            return null;
        }
    }

    /** The start of a date's or a timestamp's year, in the column's own type. */
    record Year() implements Mask {
        private static final Pattern DAY = Pattern.compile("(?<=^[0-9]{4,7})-[0-9]{2}-[0-9]{2}");
        private static final Pattern TIME = Pattern.compile("[0-9]{2}:[0-9]{2}:[0-9.]+");

        @Override
        public String spec() {
            return "year";
        }

        /** Takes the value's text in ISO form. */
        @Override
        public @Nullable String apply(@Nullable String value, String key) {
            return value == null
                    ? null
                    : TIME.matcher(DAY.matcher(value).replaceFirst("-01-01")).replaceFirst("00:00:00");
        }
    }

    /** The model's own expression on the stored row. Only the source can work it out. */
    record Sql(String expression) implements Mask {
        @Override
        public String spec() {
            return "sql:" + expression;
        }

        @Override
        public @Nullable String apply(@Nullable String value, String key) {
            throw new UnsupportedOperationException("only the source can work out a mask that is written in SQL");
        }
    }
}
