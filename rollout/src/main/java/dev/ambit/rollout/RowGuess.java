package dev.ambit.rollout;

/** What {@code init} makes of a table's rows. */
sealed interface RowGuess {
    /** The value of {@code rows} in the model. */
    record Sure(Object rows) implements RowGuess {}

    record Unsure(String why) implements RowGuess {}
}
