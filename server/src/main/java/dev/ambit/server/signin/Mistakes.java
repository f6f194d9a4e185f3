package dev.ambit.server.signin;

import dev.ambit.core.text.Printable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Tells the log why a sign-in failed, where the cause lies in the set-up. The client learns less, since it has not signed in. */
final class Mistakes {
    private static final Logger LOG = LoggerFactory.getLogger(Mistakes.class);
    private static final int LINES_PER_MINUTE = 20;

    private final Throttle throttle = new Throttle();

    void log(String cause) {
        if (throttle.admits(cause, 1) && throttle.admits("", LINES_PER_MINUTE)) {
            LOG.warn("A sign-in failed: {}", Printable.line(cause));
        }
    }
}
