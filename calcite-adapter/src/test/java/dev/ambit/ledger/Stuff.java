package dev.ambit.ledger;

/** What a column holds. Those after {@code DAY} are made to fail. In an {@link Idiom}'s forms they are W, D, T, Y, L, U, F, J, P and K. */
public enum Stuff {
    WHOLE,
    DECIMAL,
    TEXT,
    DAY,
    LARGE,
    UNSIGNED,
    DOUBLE,
    DOCUMENT,
    PATTERN,
    KIND
}
