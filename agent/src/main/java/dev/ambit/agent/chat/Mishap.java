package dev.ambit.agent.chat;

import dev.ambit.error.AmbitException;
import dev.ambit.error.SqlState;
import org.jspecify.annotations.Nullable;

/** How a language model fails, in words for the person who asked. */
enum Mishap {
    UNAVAILABLE("the language model is not available right now; try again in a moment"),
    BUSY("the language model is busy; try again later"),
    SILENT("the language model did not answer in time; try again"),
    UNFINISHED("the language model did not finish its answer; try again, or ask for less"),
    FILTERED("the language model declined to answer this question"),
    TOO_LONG("this is more than the language model can read at once; ask a narrower question"),
    MISCONFIGURED("the language model is not set up correctly; tell your administrator");

    private final String words;

    Mishap(String words) {
        this.words = words;
    }

    /** {@code detail} is for the administrator. The asker sees it too, but never the {@code cause}. */
    AmbitException error(String detail, @Nullable Throwable cause) {
        return new AmbitException(SqlState.EXTERNAL, words, cause).withHint(detail + ".");
    }

    AmbitException error(String detail) {
        return error(detail, null);
    }
}
