package dev.ambit.testkit.random;

import com.google.common.collect.ConcurrentHashMultiset;
import com.google.common.collect.Multiset;
import dev.ambit.testkit.database.QueryOutcome;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** How one property's comparisons ended. Thread-safe. */
final class Tally {
    /** Queries that all came out empty would keep any promise. */
    private static final double LEAST_PERCENT_WITH_ROWS = 40;

    private enum Ending {
        ROWS,
        NO_ROWS,
        ERROR,
        EXCUSED,
        BROKEN
    }

    private final Multiset<Ending> endings = ConcurrentHashMultiset.create();
    private final Multiset<Excuse> excuses = ConcurrentHashMultiset.create();

    void add(Judgement judgement) {
        if (judgement instanceof Judgement.Kept kept) {
            QueryOutcome shared = kept.shared();
            endings.add(shared.failed() ? Ending.ERROR : shared.rows().isEmpty() ? Ending.NO_ROWS : Ending.ROWS);
        } else if (judgement instanceof Judgement.Excused excused) {
            endings.add(Ending.EXCUSED);
            excuses.add(excused.excuse());
        } else {
            endings.add(Ending.BROKEN);
        }
    }

    int compared() {
        return endings.size();
    }

    int broken() {
        return endings.count(Ending.BROKEN);
    }

    /** Each share that makes the run worth too little. */
    List<String> complaints() {
        Stream<String> tooMany = Stream.of(Excuse.values())
                .filter(excuse -> percent(excuses.count(excuse)) > excuse.mostPercent)
                .map(excuse -> "over " + excuse.mostPercent + "% were excused because " + excuse.reason);
        Stream<String> tooFew = compared() > 0 && percent(endings.count(Ending.ROWS)) < LEAST_PERCENT_WITH_ROWS
                ? Stream.of("under " + LEAST_PERCENT_WITH_ROWS + "% gave rows")
                : Stream.empty();
        return Stream.concat(tooMany, tooFew).toList();
    }

    @Override
    public String toString() {
        StringBuilder table = new StringBuilder(compared() + " comparisons\n")
                .append(line(endings.count(Ending.ROWS), "the same rows"))
                .append(line(endings.count(Ending.NO_ROWS), "no rows on either side"))
                .append(line(endings.count(Ending.ERROR), "the same error"))
                .append(line(broken(), "broken"))
                .append(line(endings.count(Ending.EXCUSED), "excused, because"));
        for (Excuse excuse : Excuse.values()) {
            table.append(line(excuses.count(excuse), "  " + excuse.reason + " (at most " + excuse.mostPercent + "%)"));
        }
        return table.toString();
    }

    private String line(int count, String what) {
        return String.format(Locale.ROOT, "%9d %7.3f%%  %s%n", count, percent(count), what);
    }

    private double percent(int count) {
        return 100.0 * count / Math.max(1, compared());
    }
}
