package dev.ambit.core.engine;

import com.github.benmanes.caffeine.cache.Caffeine;
import dev.ambit.core.plan.Plan;
import dev.ambit.source.run.SourceCursor;
import java.util.Collections;
import java.util.Set;

/**
 * Decides which queries are first tried without a cursor. A cursor costs a transaction and further round trips, and
 * a source may run no parallel plan under one. So a query is sent with a limit that fits in memory, and only if it reaches
 * that limit is it sent again, to be streamed. None of its rows has been given out by then.
 */
final class WholeFetches {
    private static final int MOST_ROWS = 20_000;
    private static final long MOST_CELLS = Math.min(Runtime.getRuntime().maxMemory() / 2000, 640_000);

    private final Set<Plan> tooLong = Collections.newSetFromMap(Caffeine.newBuilder()
            .weakKeys()
            .executor(Runnable::run)
            .<Plan, Boolean>build()
            .asMap());

    private final boolean areWorthwhile;

    WholeFetches(boolean areWorthwhile) {
        this.areWorthwhile = areWorthwhile;
    }

    /** The limit for the first try. */
    long rowsToTry(long rowsToAsk) {
        return !areWorthwhile ? rowsToAsk : Math.min(rowsToAsk, MOST_ROWS + 1);
    }

    boolean suits(Plan plan) {
        long roomInRows = MOST_CELLS / Math.max(1, plan.labels().size());
        return areWorthwhile
                && plan.mostRows() <= Math.max(roomInRows, SourceCursor.DEFAULT_FETCH_SIZE)
                && !tooLong.contains(plan);
    }

    /**
     * Notes that a plan's answer was too long to fetch whole. For as long as the plan stays cached, it is then streamed
     * at once.
     */
    void noteTooLong(Plan plan) {
        tooLong.add(plan);
    }
}
