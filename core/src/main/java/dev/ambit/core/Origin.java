package dev.ambit.core;

import org.jspecify.annotations.Nullable;

/**
 * Who asks, and by which way in.
 *
 * @param actor the account that acts for the user, if it is another
 * @param entrance such as {@code jdbc} or {@code cli}
 * @param remote null unless the request came over the network
 * @param topic the question in plain words that the query serves, if any
 */
public record Origin(
        User user,
        @Nullable String actor,
        String entrance,
        @Nullable Remote remote,
        @Nullable Topic topic) {
    /** Where a request came from, and the id by which the client's and a proxy's logs know it. */
    public record Remote(String address, String requestId) {}

    public record Topic(String conversation, String question) {}

    public Origin(User user, String entrance) {
        this(user, null, entrance, null, null);
    }

    public Origin(String username, String entrance) {
        this(new User.Named(username), entrance);
    }

    public Origin about(Topic question) {
        return new Origin(user, actor, entrance, remote, question);
    }
}
