package dev.ambit.algebra;

import java.util.Collection;
import java.util.Locale;
import java.util.Optional;
import org.apache.commons.text.similarity.LevenshteinDistance;

/** Finds the name that a typo was probably meant to be. */
public final class Names {
    private static final LevenshteinDistance DISTANCE = new LevenshteinDistance(3);

    private Names() {}

    /** The closest of {@code known}, ignoring case, if any is close. */
    public static Optional<String> nearest(String name, Collection<String> known) {
        String nearest = null;
        int least = Math.max(2, name.length() / 2 + 1);
        for (String candidate : known) {
            int distance = DISTANCE.apply(name.toLowerCase(Locale.ROOT), candidate.toLowerCase(Locale.ROOT));
            if (distance >= 0 && distance < least) {
                nearest = candidate;
                least = distance;
            }
        }
        return Optional.ofNullable(nearest);
    }
}
