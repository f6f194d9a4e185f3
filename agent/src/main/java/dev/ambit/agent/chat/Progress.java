package dev.ambit.agent.chat;

/** Hears of a turn as it goes, on the thread that runs it. */
public interface Progress {
    /** More of the model's reply. */
    default void text(String more) {}

    /** The reply broke off and is asked for again, so its text so far is void. */
    default void retry() {}

    /** What one reply has cost, if the provider says so. */
    default void spent(int inputTokens, int outputTokens) {}

    default void calling(String tool, String arguments) {}

    default void called(Turn.Call call) {}
}
