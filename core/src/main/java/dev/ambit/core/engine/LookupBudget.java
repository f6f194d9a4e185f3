package dev.ambit.core.engine;

import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.LoadingCache;
import dev.ambit.core.User;
import dev.ambit.error.AmbitException;
import dev.ambit.error.SqlState;
import dev.ambit.policy.Caller;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.function.LongSupplier;

/** Counts the values that each user looks for with {@code MATCHES}, so that nobody finds a hidden value by trying them all. */
final class LookupBudget {
    private static final int MOST_VALUES = 100;
    private static final Duration PERIOD = Duration.ofHours(1);

    /** One for the process, so that neither a reloaded model nor a further connection starts the count again. */
    static final LookupBudget SHARED = new LookupBudget(System::nanoTime);

    private final LongSupplier nanoTime;

    /** When each of a user's recent values was sought, by source and user. */
    private final LoadingCache<List<String>, Deque<Long>> recent;

    LookupBudget(LongSupplier nanoTime) {
        this.nanoTime = nanoTime;
        this.recent = Caffeine.newBuilder()
                .ticker(nanoTime::getAsLong)
                .expireAfterAccess(PERIOD)
                .executor(Runnable::run)
                .build(unused -> new ArrayDeque<>());
    }

    /** Whose count a lookup is. A directory may find one account under several spellings of its name. */
    static String holder(User user, Caller caller) {
        return (user instanceof User.Named ? caller.username() : user.key())
                .strip()
                .toLowerCase(Locale.ROOT);
    }

    /** A query that would pass the limit is refused whole, and costs nothing. */
    synchronized void spend(String source, String user, int values) {
        long now = nanoTime.getAsLong();
        Deque<Long> times = recent.get(List.of(source, user));
        times.removeIf(time -> now - time >= PERIOD.toNanos());
        if (times.size() + values > MOST_VALUES) {
            throw new AmbitException(
                            SqlState.FORBIDDEN,
                            "you can look for at most " + MOST_VALUES + " values an hour with MATCHES")
                    .withHint("Try again later.");
        }
        times.addAll(Collections.nCopies(values, now));
    }
}
