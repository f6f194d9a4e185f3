package dev.ambit.sql.bind;

/** A way in which a dialect departs from the standard's rules for names and groups. */
public enum Habit {
    /** {@code ID} and {@code id} are the same column. */
    COLUMNS_IN_ANY_CASE,

    /** The same for tables and their aliases. */
    TABLES_IN_ANY_CASE,

    /** An output's alias may stand anywhere in {@code GROUP BY}, {@code HAVING} and {@code ORDER BY}, and a key may be any constant. */
    ALIASES_IN_CLAUSES,

    /** An output's alias may stand anywhere in {@code ORDER BY}, where it comes before a column, and a key may be any constant. */
    ALIASES_FIRST_IN_ORDER,
    /** {@code address.city} may be a field of the column {@code address}. */
    FIELDS_AFTER_DOTS,
    /** After {@code USING}, the common columns belong to neither table. */
    USING_TAKES_COLUMNS,
    /** After {@code DISTINCT} or a set operation, a sort key may be any expression of the outputs. */
    SORTS_BY_EXPRESSIONS,

    /** A subquery in the select list may read the aliases before it. */
    ALIASES_IN_SUBQUERIES,

    /** {@code HAVING} in a query that has no groups filters its rows. */
    HAVING_WITHOUT_GROUPS,

    /** A grouped query may name any column. The source decides whether the keys determine it, or whether it takes any row's value. */
    LOOSE_GROUPS,

    /** After {@code USING}, the common columns come in the order of the table whose rows are kept, and that table's others come next. */
    KEPT_TABLE_FIRST,

    /** A table's name is never a value. */
    NO_WHOLE_ROWS
}
