package dev.ambit.server;

import com.google.common.util.concurrent.ThreadFactoryBuilder;
import dev.ambit.error.AmbitException;
import dev.ambit.error.SqlState;
import dev.ambit.source.run.Stop;
import io.javalin.http.Context;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;

/** Stops the work of each HTTP request whose client has left. */
public final class Departures {
    /** How often the sockets are looked at. A request that ends sooner costs no look. */
    static final Duration INTERVAL = Duration.ofMillis(250);

    /** To cancel a query takes a connection to the source, which may hang. */
    private static final Executor STOPPERS = Executors.newCachedThreadPool(new ThreadFactoryBuilder()
            .setNameFormat("ambit-stop-%d")
            .setDaemon(true)
            .build());

    private final Set<Watch> watches = ConcurrentHashMap.newKeySet();

    Departures() {}

    /** The watch must be closed when the request has been answered. */
    public Watch watch(Context request) {
        Watch watch = new Watch(ClientSocket.of(request));
        watches.add(watch);
        return watch;
    }

    void look() {
        for (Watch watch : List.copyOf(watches)) {
            if (watch.hasLastedAnInterval() && watch.socket.hasEnded() && watches.remove(watch)) {
                STOPPERS.execute(() -> watch.stop.stop(new AmbitException(SqlState.CANCELLED, "the client has left")));
            }
        }
    }

    /** One request's. */
    public final class Watch implements AutoCloseable {
        private final ClientSocket socket;
        private final Stop stop = new Stop();
        private final long since = System.nanoTime();

        private Watch(ClientSocket socket) {
            this.socket = socket;
        }

        /** It is stopped when the client leaves. */
        public Stop stop() {
            return stop;
        }

        @Override
        public void close() {
            watches.remove(this);
        }

        private boolean hasLastedAnInterval() {
            return System.nanoTime() - since >= INTERVAL.toNanos();
        }
    }
}
