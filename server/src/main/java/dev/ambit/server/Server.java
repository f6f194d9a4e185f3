package dev.ambit.server;

import static java.util.Objects.requireNonNull;

import com.google.common.util.concurrent.ThreadFactoryBuilder;
import com.google.common.util.concurrent.Uninterruptibles;
import dev.ambit.core.model.ModelDocument;
import dev.ambit.server.settings.Tls;
import io.micrometer.prometheusmetrics.PrometheusConfig;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A running server: one model, one Jetty, and the entrances on them. */
public final class Server implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Server.class);
    private static final Duration PAUSE = Duration.ofMillis(50);
    private static final Duration UPKEEP = Duration.ofSeconds(1);

    private final LiveModel model;
    private final List<Entrance> entrances;
    private final Health health;
    private final FailedSignIns failures;
    private final CountDownLatch stopped = new CountDownLatch(1);
    private final ScheduledExecutorService timer = Executors.newScheduledThreadPool(
            3,
            new ThreadFactoryBuilder()
                    .setNameFormat("ambit-upkeep-%d")
                    .setDaemon(true)
                    .build());
    private @Nullable Listener listener;

    private Server(LiveModel model, List<Entrance> entrances, PrometheusMeterRegistry meters) {
        this.model = model;
        this.entrances = entrances;
        this.health = new Health(model, meters);
        this.failures = new FailedSignIns(model::audit, meters);
    }

    public static Server start(Path file, Address address, Entrance... entrances) {
        List<Entrance> all = List.of(entrances);
        PrometheusMeterRegistry meters = new PrometheusMeterRegistry(PrometheusConfig.DEFAULT);
        Server server = new Server(
                new LiveModel(
                        ModelDocument.read(file, System.getenv()),
                        document -> all.forEach(each -> each.check(document)),
                        new QueryMeters(meters)),
                all,
                meters);
        try {
            server.listen(address);
            return server;
        } catch (RuntimeException e) {
            server.close();
            throw e;
        }
    }

    /** Such as {@code http://127.0.0.1:8765}. */
    public URI url() {
        return requireNonNull(listener).url();
    }

    public void awaitStop() throws InterruptedException {
        stopped.await();
    }

    /** Refuses new queries, gives the running ones time to be read, and cancels the rest. */
    @Override
    public synchronized void close() {
        if (stopped.getCount() == 0) {
            return;
        }
        health.stopping();
        model.drain();
        Instant deadline = Instant.now().plus(model.limits().stop());
        while (model.runningQueries() > 0 && Instant.now().isBefore(deadline)) {
            Uninterruptibles.sleepUninterruptibly(PAUSE);
        }
        timer.shutdown();
        failures.recordOmitted();
        model.close();
        if (listener != null) {
            listener.close();
        }
        entrances.forEach(Entrance::close);
        stopped.countDown();
    }

    private void listen(Address address) {
        Tls tls = model.current().settings().tls();
        address.requireSafe(tls);
        Departures departures = new Departures();
        ServerContext server = new ServerContext(model, health.meters(), address, departures, failures);
        listener = new Listener(address, tls, health.meters(), routes -> {
            health.addTo(routes);
            entrances.forEach(entrance -> entrance.open(server, routes));
        });
        every(Departures.INTERVAL, departures::look);
        every(UPKEEP, model::refresh);
        every(Duration.ofSeconds(10), failures::recordOmitted);
        every(UPKEEP, () -> entrances.forEach(Entrance::sweep));
    }

    @SuppressWarnings("FutureReturnValueIgnored") // The task logs its own failures, and ends with the timer.
    private void every(Duration interval, Runnable task) {
        timer.scheduleWithFixedDelay(
                () -> {
                    try {
                        task.run();
                    } catch (RuntimeException e) {
                        LOG.error("The server's upkeep failed", e);
                    }
                },
                interval.toMillis(),
                interval.toMillis(),
                TimeUnit.MILLISECONDS);
    }
}
