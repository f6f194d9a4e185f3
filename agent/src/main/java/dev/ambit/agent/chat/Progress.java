package dev.ambit.agent.chat;

import java.time.Duration;

/** Hears of a turn as it goes, on the thread that runs it. */
public interface Progress {
    /** More of the model's reply. */
    default void text(String more) {}

    /** The reply's text so far is void, mostly since it broke off and is asked for again. */
    default void retry() {}

    /** The next try comes after this pause. */
    default void waiting(Duration pause) {}

    /** What one reply has cost, if the provider says so. */
    default void spent(int inputTokens, int outputTokens) {}

    default void calling(String tool, String arguments) {}

    default void called(Turn.Call call) {}
}
