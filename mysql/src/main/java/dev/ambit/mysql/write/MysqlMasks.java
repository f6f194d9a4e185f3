package dev.ambit.mysql.write;

import com.google.common.base.Ascii;
import dev.ambit.algebra.Family;
import dev.ambit.algebra.Mask;
import dev.ambit.algebra.SourceType;
import dev.ambit.mysql.grammar.MysqlQuoting;
import dev.ambit.mysql.value.Magnitude;
import dev.ambit.mysql.value.MysqlTypes;
import dev.ambit.sql.write.ExpressionWriter;
import dev.ambit.sql.write.Placeholder;
import dev.ambit.sql.write.Sql;
import org.jspecify.annotations.Nullable;

/** Each {@link Mask} in SQL that cannot fail. Masked text keeps its column's collation, so that it sorts and compares as that column would. */
final class MysqlMasks {
    /** A regular expression runs out of time on longer text, with an error on MySQL and with the text unchanged on MariaDB. */
    private static final int LONGEST_REDACTED = 50_000;

    private static final String WORD = "[^@\t\n\u000B\f\r \u1680\u2000-\u2006\u2008-\u200A\u2028\u2029\u205F\u3000]";

    /** Finds what {@link Mask.Redact#PATTERN} finds, in time that grows only with the text's length. */
    private static final String SENSITIVE = "(?<!" + WORD + ")" + WORD + "++@" + WORD + "++|[0-9]{7,}+";

    private static final String HIDDEN = MysqlQuoting.string(Mask.HIDDEN);
    private static final String GAP = MysqlQuoting.string(Mask.GAP);

    private MysqlMasks() {}

    static Sql write(Mask mask, Sql column, SourceType type, @Nullable Sql clearWhere) {
        Sql text = text(column, type);
        Sql masked = masked(mask, column, text, type);
        return clearWhere == null
                ? masked
                : Sql.format("(CASE WHEN % THEN % ELSE % END)", clearWhere, mask.keepsType() ? column : text, masked);
    }

    /** Bytes are shown as PostgreSQL shows them. {@code CONCAT}, unlike a cast, leaves the collation to what the text is compared with. */
    static Sql text(Sql value, SourceType type) {
        if (type.family() == Family.TEXT) {
            return value;
        }
        return Sql.format(type.isSameAs(MysqlTypes.BYTES) ? "CONCAT('\\\\x', LOWER(HEX(%)))" : "CONCAT(%)", value);
    }

    private static Sql masked(Mask mask, Sql column, Sql text, SourceType type) {
        if (mask instanceof Mask.Full) {
            return Sql.text(HIDDEN);
        } else if (mask instanceof Mask.Partial partial) {
            return Sql.format(
                    "IF(CHAR_LENGTH(%) < " + partial.minimumLength() + ", " + HIDDEN + ", CONCAT(LEFT(%, "
                            + partial.keepFirst() + "), " + GAP + ", RIGHT(%, " + partial.keepLast() + ")))",
                    text,
                    text,
                    text);
        } else if (mask instanceof Mask.Email) {
            Sql domain = Sql.format("SUBSTRING_INDEX(%, '@', -1)", text);
            return Sql.format(
                    "IF(CHAR_LENGTH(%) - CHAR_LENGTH(%) < 2, " + HIDDEN + ", CONCAT(LEFT(%, 1), '***@', %))",
                    text,
                    domain,
                    text,
                    domain);
        } else if (mask instanceof Mask.Redact) {
            Sql unicode = type.family() == Family.TEXT && !MysqlTypes.isLocalText(type)
                    ? text
                    : Sql.format("CONVERT(% USING utf8mb4)", text);
            return Sql.format(
                    "IF(CHAR_LENGTH(%) > " + LONGEST_REDACTED + ", " + HIDDEN + ", REGEXP_REPLACE(%, "
                            + MysqlQuoting.string(SENSITIVE) + ", " + GAP + "))",
                    text,
                    unicode);
        } else if (mask instanceof Mask.Hash) {
            return Sql.format(
                    "CONCAT(LEFT(%, 0), LEFT(SHA2(CONCAT(UNHEX(%), UNHEX(SHA2(CONCAT(UNHEX(%), %), 256))), 256), "
                            + Mask.Hash.DIGITS + "))",
                    text,
                    out -> out.append(new Placeholder.PaddedKey(false)),
                    out -> out.append(new Placeholder.PaddedKey(true)),
                    ExactSql.bytes(text));
        } else if (mask instanceof Mask.Year) {
            return Sql.format(
                    "CAST(CONCAT(LPAD(YEAR(%), 4, '0'), '-01-01') AS " + Ascii.toUpperCase(type.name()) + ")", column);
        } else if (mask instanceof Mask.Null) {
            return Sql.text(nullOf(type));
        }
        throw ExpressionWriter.unknown(mask.spec());
    }

    static String nullOf(SourceType type) {
        String cast = Magnitude.of(type)
                .map(size -> switch (size.kind()) {
                    case SIGNED, NATURAL -> "SIGNED";
                    case UNSIGNED -> "UNSIGNED";
                    case DECIMAL, UNSIGNED_DECIMAL ->
                        "DECIMAL(" + (size.digits() + size.scale()) + "," + size.scale() + ")";
                })
                .orElseGet(() -> switch (type.name()) {
                    case "date", "datetime", "time", "double", "json" -> Ascii.toUpperCase(type.name());
                    case "bytes" -> "BINARY";
                    default -> "";
                });
        return cast.isEmpty() ? "NULLIF(' ', ' ')" : "CAST(NULL AS " + cast + ")";
    }
}
