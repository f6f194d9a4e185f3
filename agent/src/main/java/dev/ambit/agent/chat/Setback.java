package dev.ambit.agent.chat;

import dev.ambit.error.AmbitException;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** A failed try that is worth another. */
final class Setback extends Exception {
    final Mishap mishap;

    /** How long the provider asks to be left alone. */
    final Duration retryAfter;

    Setback(Mishap mishap, String detail) {
        this(mishap, detail, Duration.ZERO, null);
    }

    Setback(Mishap mishap, String detail, Duration retryAfter, @Nullable Throwable cause) {
        super(detail, cause);
        this.mishap = mishap;
        this.retryAfter = retryAfter;
    }

    AmbitException giveUp(String why) {
        return mishap.error(getMessage() + "; " + why, getCause());
    }
}
