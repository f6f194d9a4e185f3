package dev.ambit.core.engine;

import static java.util.Comparator.comparingInt;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import com.google.common.util.concurrent.ThreadFactoryBuilder;
import dev.ambit.source.run.SessionSettings;
import dev.ambit.source.run.SourceCursor.Phase;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Ends results that are not being read, once they cost somebody something: the source its locks, or another user a
 * connection. Progress is sampled from a thread of its own, so that reading a row costs no look at the clock.
 */
final class StallWatch {
    private static final Logger LOG = LoggerFactory.getLogger(StallWatch.class);
    private static final long PERIOD_MILLIS = 200;

    /** Longer than it takes to open a connection, or for a busy reader to come back for its next row. */
    private static final Duration MOMENT = Duration.ofSeconds(1);

    /** A query has been in this phase, with this many rows read, since that time. */
    private record Sample(Holding holding, String user, Phase phase, long rows, long since) {
        static Sample of(Holding holding, String user) {
            return new Sample(holding, user, holding.phase(), holding.progress(), System.nanoTime());
        }

        Sample again() {
            return holding.phase() == phase && holding.progress() == rows ? this : of(holding, user);
        }

        Duration age() {
            return Duration.ofNanos(System.nanoTime() - since);
        }

        boolean hasLasted(Duration time) {
            return age().compareTo(time) >= 0;
        }

        boolean isUnreadFor(Duration time) {
            return (phase == Phase.STREAMING || phase == Phase.FETCHED) && hasLasted(time);
        }

        void abandon(String consequence) {
            holding.abandon("the result was not read for " + age().toSeconds() + " s, " + consequence);
        }
    }

    private final SessionSettings session;
    private final Map<Holding, Sample> samples = new ConcurrentHashMap<>();
    private final ScheduledExecutorService timer = Executors.newSingleThreadScheduledExecutor(new ThreadFactoryBuilder()
            .setNameFormat("ambit-stalls")
            .setDaemon(true)
            .build());

    private StallWatch(SessionSettings session) {
        this.session = session;
    }

    @SuppressWarnings("FutureReturnValueIgnored") // The task reports its own failures.
    static StallWatch start(SessionSettings session) {
        StallWatch watch = new StallWatch(session);
        watch.timer.scheduleWithFixedDelay(watch::look, PERIOD_MILLIS, PERIOD_MILLIS, TimeUnit.MILLISECONDS);
        return watch;
    }

    void stop() {
        timer.shutdown();
    }

    void add(Holding holding, String user) {
        samples.put(holding, Sample.of(holding, user));
    }

    void remove(Holding holding) {
        samples.remove(holding);
    }

    Set<Holding> holdings() {
        return samples.keySet();
    }

    /**
     * Ends the results of these users that have lain unread for the whole timeout. The garbage collector may never find
     * a forgotten result, and enough of them would keep their user, or everybody, from getting a connection.
     */
    void endForgotten(Predicate<String> ofUser) {
        sample().stream()
                .filter(query -> ofUser.test(query.user()) && query.isUnreadFor(session.timeout()))
                .forEach(query -> query.abandon("and its connection was needed"));
    }

    private void look() {
        try {
            for (Sample query : sample()) {
                if (query.phase() == Phase.STREAMING && query.hasLasted(session.timeout())) {
                    query.abandon("so its transaction was ended");
                } else if (query.phase() == Phase.AWAITING_CONNECTION && query.hasLasted(MOMENT)) {
                    makeRoomFor(query.user());
                }
            }
        } catch (RuntimeException | Error e) {
            // An exception that escaped would cancel every later run of this task.
            LOG.error("Could not end a stalled result", e);
        }
    }

    /** Frees a connection for a user who waits, by ending an unread result of whoever holds the most. */
    private void makeRoomFor(String user) {
        List<Sample> holders = sample();
        holders.removeIf(query -> query.phase() == Phase.AWAITING_CONNECTION);
        Multiset<String> held = HashMultiset.create();
        holders.forEach(query -> held.add(query.user()));
        holders.stream()
                .filter(query -> query.isUnreadFor(grace(held.count(query.user()) - held.count(user))))
                .max(comparingInt((Sample query) -> held.count(query.user())).thenComparing(Sample::age))
                .ifPresent(query -> query.abandon("and its connection was needed"));
    }

    /** How long a result may lie unread, if its user holds that many more connections than the one who waits. */
    private Duration grace(int lead) {
        if (lead > 1) {
            return MOMENT;
        }
        return lead == 1 ? session.longestWait().dividedBy(2) : session.timeout();
    }

    private List<Sample> sample() {
        samples.replaceAll((holding, earlier) -> earlier.again());
        return new ArrayList<>(samples.values());
    }
}
