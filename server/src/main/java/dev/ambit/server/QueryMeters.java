package dev.ambit.server;

import dev.ambit.core.QueryObserver;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Timer;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import java.util.stream.LongStream;

/** Counts and times the queries of all versions of the model. */
final class QueryMeters implements QueryObserver {
    private static final Duration[] BUCKETS = LongStream.of(1, 5, 25, 100, 500, 2500, 10_000, 30_000)
            .mapToObj(Duration::ofMillis)
            .toArray(Duration[]::new);

    private final MeterRegistry meters;
    private final Counter hits;
    private final Counter misses;
    private final Timer planning;
    private final Timer source;

    QueryMeters(MeterRegistry meters) {
        this.meters = meters;
        this.hits = meters.counter("ambit.plan.cache.requests", "result", "hit");
        this.misses = meters.counter("ambit.plan.cache.requests", "result", "miss");
        this.planning = Timer.builder("ambit.query.planning")
                .serviceLevelObjectives(BUCKETS)
                .register(meters);
        this.source = Timer.builder("ambit.query.source")
                .serviceLevelObjectives(BUCKETS)
                .register(meters);
    }

    @Override
    public void planned(boolean wasCached, long nanos) {
        (wasCached ? hits : misses).increment();
        planning.record(nanos, TimeUnit.NANOSECONDS);
    }

    @Override
    public void answered(long nanos) {
        source.record(nanos, TimeUnit.NANOSECONDS);
    }

    @Override
    public void ended(String entrance, String outcome, long rows) {
        meters.counter("ambit.queries", "entrance", entrance, "outcome", outcome)
                .increment();
        meters.counter("ambit.query.rows", "entrance", entrance).increment((double) rows);
    }
}
