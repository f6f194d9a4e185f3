package dev.ambit.postgres.write;

import dev.ambit.algebra.Mask;
import dev.ambit.algebra.SourceType;
import dev.ambit.postgres.Quoting;

/** Lowers {@code MASK} to plain SQL, since nothing can be installed in a read-only source. None of it can fail. */
final class MaskWriter {
    private static final Sql HIDDEN = Sql.text(Quoting.string(Mask.HIDDEN));
    private static final Sql GAP = Sql.text(Quoting.string(Mask.GAP));

    private MaskWriter() {}

    /** {@code full} and {@code null} never name their column, so the account needs no right to read it. */
    static Sql write(Mask mask, Sql column, SourceType type) {
        // A column's own collation may rule out searching it.
        Sql text = Sql.format(type.isOrdered() ? "CAST(% AS text)" : "(CAST(% AS text) COLLATE \"default\")", column);
        if (mask instanceof Mask.Null) {
            return Sql.text("CAST(NULL AS " + type.name() + ")");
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
        }
        return Sql.format(
                "left(encode(sha256(% || sha256(% || convert_to(%, 'UTF8'))), 'hex'), " + Mask.Hash.DIGITS + ")",
                key(false),
                key(true),
                text);
    }

    /** The test is the policy's, and may name a hidden column. */
    static Sql clearFor(Sql isOwn, Mask mask, Sql column, Sql masked) {
        Sql clear = mask instanceof Mask.Null ? column : Sql.format("(CAST(% AS text) COLLATE \"default\")", column);
        return Sql.format("(CASE WHEN % THEN % ELSE % END)", out -> out.append(isOwn, null), clear, masked);
    }

    private static Sql unless(Sql hidesAll, Sql masked) {
        return Sql.format("(CASE WHEN % THEN % ELSE % END)", hidesAll, HIDDEN, masked);
    }

    private static Sql key(boolean inner) {
        return Sql.format("decode(%, 'hex')", out -> out.append(new Placeholder.PaddedKey(inner)));
    }
}
