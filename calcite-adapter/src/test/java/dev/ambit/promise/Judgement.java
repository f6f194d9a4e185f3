package dev.ambit.promise;

/** What one comparison of two outcomes shows. */
sealed interface Judgement {
    record Kept(QueryOutcome shared) implements Judgement {}

    record Excused(Excuse excuse) implements Judgement {}

    record Broken(String evidence) implements Judgement {}

    default boolean isBroken() {
        return this instanceof Broken;
    }
}
