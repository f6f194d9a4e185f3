package dev.ambit.core.audit;

import java.util.Locale;

/** How a query ended. */
public enum Outcome {
    /** The caller read all the rows, or as many as they wanted. */
    OK,
    /** The source was asked only for the query's columns. */
    DESCRIBED,
    /** The caller dropped the result, or left it unread for too long. */
    ABANDONED,
    /** The source was never asked. */
    REFUSED,
    FAILED;

    private final String word = name().toLowerCase(Locale.ROOT);

    public String word() {
        return word;
    }
}
