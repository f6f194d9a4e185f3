package dev.ambit.trino.write;

import dev.ambit.algebra.Family;
import dev.ambit.algebra.Mask;
import dev.ambit.algebra.SourceType;
import dev.ambit.sql.write.ExpressionWriter;
import dev.ambit.sql.write.Sql;
import dev.ambit.trino.grammar.TrinoQuoting;
import dev.ambit.trino.grammar.TypeTree;
import dev.ambit.trino.value.TrinoTypes;
import org.jspecify.annotations.Nullable;

/** Each {@link Mask} in SQL that cannot fail. */
final class TrinoMasks {
    /** To put texts together fails beyond a megabyte, and a character takes up to four bytes. A longer value is hidden whole. */
    private static final int LONGEST = 200_000;

    private static final String WORD = "[^@\t\n\u000B\f\r \u1680\u2000-\u2006\u2008-\u200A\u2028\u2029\u205F\u3000]";

    /**
     * Finds what {@link Mask.Redact#PATTERN} finds, in time that grows only with the text's length, and in a form that both of Trino's
     * libraries for regular expressions know. The first group is the character before an address.
     */
    private static final String SENSITIVE =
            "(\\A|" + WORD.replace("[^", "[") + ")" + WORD + "+@" + WORD + "+|[0-9]{7,}";

    private static final String HIDDEN = "VARCHAR " + TrinoQuoting.string(Mask.HIDDEN);

    private TrinoMasks() {}

    static Sql write(Mask mask, Sql column, SourceType type, @Nullable Sql clearWhere) {
        Sql text = text(column, type);
        Sql masked = masked(mask, column, text, type);
        return clearWhere == null
                ? masked
                : Sql.format("IF(%, %, %)", clearWhere, mask.keepsType() ? column : text, masked);
    }

    /** Bytes are shown as PostgreSQL shows them, and an array, a map or a row as JSON. */
    static Sql text(Sql value, SourceType type) {
        String base = TrinoTypes.declared(type).map(TypeTree::base).orElse("");
        return Sql.format(
                switch (base) {
                    case "char" -> "rtrim(CAST(% AS varchar), ' ')";
                    case "varbinary" -> "('\\x' || lower(to_hex(substr(%, 1, " + LONGEST + "))))";
                    case "array", "map", "row", "json" -> "json_format(TRY_CAST(% AS json))";
                    default -> type.family() == Family.TEXT ? "CAST(% AS varchar)" : "TRY_CAST(% AS varchar)";
                },
                value);
    }

    private static Sql masked(Mask mask, Sql column, Sql text, SourceType type) {
        if (mask instanceof Mask.Full) {
            return Sql.text(HIDDEN);
        } else if (mask instanceof Mask.Partial partial) {
            // From position 0, substr gives an empty text.
            return Sql.format(
                    "IF(length(%) < " + partial.minimumLength() + ", " + HIDDEN + ", substr(%, 1, "
                            + partial.keepFirst() + ") || '" + Mask.GAP + "' || substr(%, " + -partial.keepLast()
                            + "))",
                    text,
                    text,
                    text);
        } else if (mask instanceof Mask.Email) {
            Sql domain = Sql.format("element_at(split(%, '@'), -1)", text);
            return Sql.format(
                    "(CASE WHEN length(%) > " + LONGEST + " THEN " + HIDDEN + " WHEN length(%) - length(%) < 2 THEN "
                            + HIDDEN + " ELSE substr(%, 1, 1) || '***@' || % END)",
                    text,
                    text,
                    domain,
                    text,
                    domain);
        } else if (mask instanceof Mask.Redact) {
            return Sql.format(
                    "IF(length(%) > " + LONGEST + ", " + HIDDEN + ", regexp_replace(%, "
                            + TrinoQuoting.string(SENSITIVE) + ", '$1" + Mask.GAP + "'))",
                    text,
                    text);
        } else if (mask instanceof Mask.Year) {
            // The year of the lowest value has no beginning.
            return Sql.format("IF(year(%) > -50000, date_trunc('year', %))", column, column);
        } else if (mask instanceof Mask.Null) {
            return Sql.text("CAST(NULL AS "
                    + TrinoTypes.declared(type).map(TypeTree::sql).orElse("varchar") + ")");
        }
        throw ExpressionWriter.unknown(mask.spec());
    }
}
