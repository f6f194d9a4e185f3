package dev.ambit.sql.write;

/** One column of a {@link Block}. */
public final class Item {
    /** What may be done with a column. */
    public enum Kind {
        /** A column of the {@code FROM} clause, which may be repeated, moved or dropped. */
        PLAIN,
        /** Ambit's own computation, which may be dropped if nothing uses it. */
        OPTIONAL,
        /** A column of a grouped block that is no key and no aggregate. */
        BARE,

        /** The caller's expression, which must stay where it is, even if only so that its errors show. */
        COMPUTED,
        /**
         * Like {@link #COMPUTED}, but {@code ORDER BY} would misread it: {@code ORDER BY 2} means the second column.
         */
        LITERAL
    }

    final Kind kind;
    private final Sql sql;
    private final Runnable onUse;

    public Item(Kind kind, Sql sql) {
        this(kind, sql, () -> {});
    }

    public Item(Kind kind, Sql sql, Runnable onUse) {
        this.kind = kind;
        this.sql = sql;
        this.onUse = onUse;
    }

    /** The column's text. To ask for it marks the column as used, so that the subquery it comes from will select it. */
    Sql use() {
        onUse.run();
        return sql;
    }

    boolean isDroppable() {
        return kind == Kind.PLAIN || kind == Kind.OPTIONAL || kind == Kind.BARE;
    }
}
