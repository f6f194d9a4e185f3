package dev.ambit.generator.schema;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ambit.testkit.random.Choices;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.Locale;
import java.util.Map;

/** How much of a column the caller sees: all of it, nothing, or what one of the masks leaves. */
enum ColumnExposure {
    CLEAR,
    HIDDEN,
    NULL,
    FULL,
    HASH,
    PHONE,
    EMAIL,
    REDACT,
    YEAR,
    /** This and the rest are masks in SQL. */
    INITIAL,
    CAPPED,
    /** It makes a number of text, and fails on the values of hidden rows. */
    LEADING_NUMBER;

    static final String HASH_KEY = "a key for generated schemas";

    private static final int SHA_256_BLOCK = 64;

    /** The mask's keys in a model. */
    Map<String, Object> entry(Content content) {
        return this == INITIAL || this == CAPPED || this == LEADING_NUMBER
                ? Map.of("mask", "sql", "expression", sql('"' + content.name() + '"'))
                : Map.of("mask", name().toLowerCase(Locale.ROOT));
    }

    boolean givesText() {
        return switch (this) {
            case FULL, HASH, PHONE, EMAIL, REDACT, INITIAL -> true;
            case CLEAR, HIDDEN, NULL, YEAR, CAPPED, LEADING_NUMBER -> false;
        };
    }

    /** Values that look the same under this cover, and differ wherever it lets them. */
    Cell cell(Content content, Choices choices) {
        return switch (this) {
            case CLEAR, HASH -> Cell.same(content.value(choices));
            case HIDDEN, NULL, FULL -> new Cell(content.value(choices), content.poison(choices));
            case PHONE ->
                content.isText()
                        ? around(
                                choices.of("138", "Abc", "abc", "Zoë") + "%" + choices.of("00", "xy", "XY"),
                                "secret-one")
                        : around(choices.of("138", "139") + "%" + choices.of("00", "42"), "7777");
            case EMAIL ->
                around(choices.of("a", "A", "b", "Z", "é") + "%" + choices.of("@x.com", "@X.com"), "secret-one");
            case REDACT -> around(choices.of("call", "Call", "Mail") + " %123 soon", "secret-one@");
            case YEAR -> {
                String time = content.value(choices);
                yield new Cell(time, time == null ? null : time.substring(0, 4) + "-07-07");
            }
            case INITIAL -> around(choices.of("a", "A", "b", "Z", "é") + "%", "secret-one");
            case CAPPED ->
                choices.oneIn(2) ? Cell.same(content.value(choices)) : new Cell("14", content.poison(choices));
            case LEADING_NUMBER -> around(choices.of("1", "4", "14") + " %", "secret-one");
        };
    }

    /** The mask as the documentation gives it, for the values that {@link #cell} makes. */
    String sql(String value) {
        String template = switch (this) {
            case CLEAR -> "%";
            case HIDDEN, NULL -> "NULL";
            case YEAR -> "make_date(extract(year FROM %)::int, 1, 1)";
            case INITIAL -> "left(%, 1) || '.'";
            case CAPPED -> "CASE WHEN % > 3 THEN 3 ELSE % END";
            case LEADING_NUMBER -> "split_part(%, ' ', 1)::int";
            case FULL -> "'******'::text";
            case HASH ->
                "left(encode(sha256(" + paddedKey(0x5c) + " || sha256(" + paddedKey(0x36)
                        + " || convert_to(%, 'UTF8'))), 'hex'), 32)";
            case PHONE -> "regexp_replace(%, '^(...).*(..)$', '\\1****\\2')";
            case EMAIL -> "regexp_replace(%, '^(.).*@', '\\1***@')";
            case REDACT -> "regexp_replace(%, '[0-9]{7,}', '****')";
        };
        return template.replace("%", value);
    }

    private static Cell around(String shown, String poison) {
        return new Cell(shown.replace("%", "0013"), shown.replace("%", poison));
    }

    /** As in RFC 2104. */
    private static String paddedKey(int pad) {
        byte[] key = Arrays.copyOf(HASH_KEY.getBytes(UTF_8), SHA_256_BLOCK);
        for (int i = 0; i < key.length; i++) {
            key[i] = (byte) (key[i] ^ pad);
        }
        return "'\\x" + HexFormat.of().formatHex(key) + "'::bytea";
    }
}
