package dev.ambit.rollout;

/** What {@code init} makes of a table's rows, apart from its own tenant column and from deletion. */
sealed interface RowGuess {
    DraftRows rows();

    /** The table is exposed. {@code byCreator} says that its scope is only that of whoever made each row. */
    record Sure(DraftRows rows, boolean byCreator) implements RowGuess {}

    /** The table is left out. {@code rows} are only suggested, and with {@code forFew} only for roles that the user names. */
    record Unsure(String why, DraftRows rows, boolean forFew) implements RowGuess {}
}
