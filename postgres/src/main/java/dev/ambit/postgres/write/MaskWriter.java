package dev.ambit.postgres.write;

import static java.util.stream.Collectors.toSet;

import dev.ambit.algebra.Mask;
import dev.ambit.algebra.SourceType;
import dev.ambit.postgres.allow.BuiltInTypes;
import dev.ambit.postgres.grammar.Quoting;
import dev.ambit.sql.write.Placeholder;
import dev.ambit.sql.write.Sql;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Lowers {@code MASK} to plain SQL, since nothing can be installed in a read-only source. None of it can fail, once the value has a text. */
final class MaskWriter {
    private static final Sql HIDDEN = Sql.text(Quoting.string(Mask.HIDDEN));
    private static final Sql GAP = Sql.text(Quoting.string(Mask.GAP));

    /** More than any short value has, and too few for a mask to run out of memory. */
    private static final int MOST_BYTES = 50_000_000;

    private static final Set<String> CAST_TO_TEXT = Stream.of(
                    "text", "varchar", "bpchar", "name", "bool", "inet", "cidr", "xml")
            .map(name -> BuiltInTypes.named(name).name())
            .collect(toSet());

    private MaskWriter() {}

    /** The value stays clear where {@code clearWhere} holds, unless that is null. */
    static Sql write(Mask mask, Sql column, SourceType type, @Nullable Sql clearWhere) {
        Sql masked = masked(mask, column, type);
        boolean copiesAll = mask instanceof Mask.Email || mask instanceof Mask.Redact || mask instanceof Mask.Hash;
        if (copiesAll && !BuiltInTypes.isShort(type)) {
            masked = unless(Sql.format("octet_length(%) > " + MOST_BYTES, text(column, type)), masked);
        }
        if (clearWhere != null) {
            Sql clear = mask.keepsType() ? column : text(column, type);
            masked = Sql.format("(CASE WHEN % THEN % ELSE % END)", clearWhere, clear, masked);
        }
        return collated(masked, type);
    }

    private static Sql masked(Mask mask, Sql column, SourceType type) {
        Sql text = text(column, type);
        if (mask instanceof Mask.Null) {
            return Sql.text("CAST(NULL AS " + type.name() + ")");
        } else if (mask instanceof Mask.Year) {
            return startOfYear(column, type);
        } else if (mask instanceof Mask.Full) {
            return Sql.format("CAST(% AS text)", HIDDEN);
        } else if (mask instanceof Mask.Partial partial) {
            Sql ends = Sql.format(
                    "left(%, " + partial.keepFirst() + ") || % || right(%, " + partial.keepLast() + ")",
                    text,
                    GAP,
                    text);
            return unless(Sql.format("length(%) < " + partial.minimumLength(), text), ends);
        } else if (mask instanceof Mask.Email) {
            Sql address = Sql.format("left(%, 1) || '***@' || split_part(%, '@', -1)", text, text);
            return unless(Sql.format("strpos(substr(%, 2), '@') = 0", text), address);
        } else if (mask instanceof Mask.Redact) {
            return Sql.format("regexp_replace(%, %, %, 'g')", text, Sql.text(Quoting.string(Mask.Redact.PATTERN)), GAP);
        } else if (mask instanceof Mask.Hash) {
            return Sql.format(
                    "left(encode(sha256(% || sha256(% || convert_to(%, 'UTF8'))), 'hex'), " + Mask.Hash.DIGITS + ")",
                    key(false),
                    key(true),
                    text);
        }
        throw new IllegalArgumentException("no SQL is known for the mask " + mask.spec());
    }

    /**
     * A date reaches further than a timestamp, and the very first year begins before either does. So a value at either end,
     * for which {@code date_trunc} would fail, becomes NULL. Infinity stays.
     */
    private static Sql startOfYear(Sql column, SourceType type) {
        boolean isDate = type.name().equals(BuiltInTypes.named("date").name());
        Sql start = Sql.format(
                isDate ? "CAST(date_trunc('year', CAST(% AS timestamp)) AS date)" : "date_trunc('year', %)", column);
        return Sql.format(
                "(CASE WHEN % BETWEEN '4712-01-01 BC' AND '294275-12-31' THEN % WHEN NOT isfinite(%) THEN % END)",
                column, start, column, column);
    }

    /** A masked value sorts and compares as its column does. */
    static Sql collated(Sql masked, SourceType column) {
        return column.collation().isEmpty()
                ? masked
                : Sql.format("(% COLLATE %)", masked, Sql.text(column.collation()));
    }

    /**
     * A value's text, in the default collation: a column's own may rule out searching it. Where PostgreSQL has no cast to
     * text, somebody may have added one that fails, so the type's own output is used.
     */
    static Sql text(Sql column, SourceType type) {
        Sql text = CAST_TO_TEXT.contains(type.name())
                ? Sql.format("CAST(% AS text)", column)
                : Sql.format("(CASE WHEN num_nulls(%) = 0 THEN concat(%) END)", column, column);
        return type.isOrdered() ? text : Sql.format("(% COLLATE \"default\")", text);
    }

    private static Sql unless(Sql hidesAll, Sql masked) {
        return Sql.format("(CASE WHEN % THEN % ELSE % END)", hidesAll, HIDDEN, masked);
    }

    private static Sql key(boolean inner) {
        return Sql.format("decode(%, 'hex')", out -> out.append(new Placeholder.PaddedKey(inner)));
    }
}
