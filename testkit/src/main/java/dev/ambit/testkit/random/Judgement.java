package dev.ambit.testkit.random;

import dev.ambit.testkit.database.QueryOutcome;

/** What one comparison of two outcomes shows. */
sealed interface Judgement {
    record Kept(QueryOutcome shared) implements Judgement {}

    record Excused(Excuse excuse) implements Judgement {}

    record Broken(String evidence) implements Judgement {}

    default boolean isBroken() {
        return this instanceof Broken;
    }
}
