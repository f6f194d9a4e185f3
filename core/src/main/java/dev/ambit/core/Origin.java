package dev.ambit.core;

import org.jspecify.annotations.Nullable;

/**
 * Who asks, and by which way in.
 *
 * @param actor the account that acts for the user, if it is another
 * @param entrance such as {@code jdbc} or {@code cli}
 * @param topic the question in plain words that the query serves, if any
 */
public record Origin(
        String user,
        @Nullable String actor,
        String entrance,
        @Nullable Topic topic) {
    public record Topic(String conversation, String question) {}

    public Origin(String user, String entrance) {
        this(user, null, entrance, null);
    }

    public Origin about(Topic question) {
        return new Origin(user, actor, entrance, question);
    }
}
