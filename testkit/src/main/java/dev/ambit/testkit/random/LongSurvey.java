package dev.ambit.testkit.random;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * A {@link Survey} of as many queries as one likes, which goes on after a find. Its settings are system properties, which
 * {@code docs/design.md} lists.
 */
public final class LongSurvey {
    private final long firstSeed = Long.getLong("seed", 1000);
    private final Path folder = Path.of(System.getProperty("finds", "finds"));
    private final @Nullable Integer onlyQuery = Integer.getInteger("query");
    private final Survey survey;
    private final AtomicInteger unfinished = new AtomicInteger();
    private final long start = System.nanoTime();

    public LongSurvey(RandomTestServer server) {
        this.survey = new Survey(server, onlyQuery == null ? Integer.getInteger("answerEvery", 10) : 1, this::keep);
    }

    /** False if there was a find, or too much was excused. */
    public boolean run() throws InterruptedException {
        if (onlyQuery != null) {
            runSchema(firstSeed, onlyQuery, onlyQuery + 1);
            return survey.finds() + unfinished.get() == 0;
        }
        int queries = Integer.getInteger("queries", 100_000);
        int perSchema = Integer.getInteger("perSchema", 4000);
        List<Callable<Object>> schemas = new ArrayList<>();
        for (int done = 0; done < queries; done += perSchema) {
            long seed = firstSeed + schemas.size();
            int count = Math.min(perSchema, queries - done);
            schemas.add(Executors.callable(() -> runSchema(seed, 0, count)));
        }
        ExecutorService threads = Executors.newFixedThreadPool(Integer.getInteger("threads", 2));
        threads.invokeAll(schemas);
        threads.shutdown();
        System.out.printf(
                "%n%d schemas, of which %d could not be finished%n%s", schemas.size(), unfinished.get(), survey);
        survey.complaints().forEach(System.out::println);
        return survey.finds() + unfinished.get() == 0 && survey.complaints().isEmpty();
    }

    private void runSchema(long seed, int first, int end) {
        try {
            survey.run(seed, first, end);
        } catch (SQLException | RuntimeException | Error e) {
            unfinished.incrementAndGet();
            System.out.println("The schema of -Dseed=" + seed + " could not be finished");
            e.printStackTrace(System.out);
        }
        int done = survey.of(Property.NO_LEAK).compared();
        double seconds = (System.nanoTime() - start) / 1e9;
        System.out.printf(
                "schema %d: %d queries in %.0f s, %.0f a second, %d finds%n",
                seed, done, seconds, done / seconds, survey.finds());
    }

    private void keep(Counterexample find) {
        try {
            System.out.println(find + "\nWritten to " + find.writeUnder(folder) + "\n");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
