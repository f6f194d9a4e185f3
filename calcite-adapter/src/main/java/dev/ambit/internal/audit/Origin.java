package dev.ambit.internal.audit;

import org.jspecify.annotations.Nullable;

/**
 * Who asks, and by which way in.
 *
 * @param actor the account that acts for the user, if it is another
 * @param entrance such as {@code jdbc} or {@code cli}
 */
public record Origin(String user, @Nullable String actor, String entrance) {
    public Origin(String user, String entrance) {
        this(user, null, entrance);
    }
}
