package dev.ambit.pgwire;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import dev.ambit.error.AmbitException;
import dev.ambit.error.SqlState;
import dev.ambit.server.ServerContext;
import java.security.SecureRandom;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The open connections, within their limits, by the keys with which their queries can be cancelled. Thread-safe. */
final class OpenConnections {
    private final ServerContext server;
    private final SecureRandom random = new SecureRandom();
    private final Map<Long, Connection> byKey = new ConcurrentHashMap<>();
    private final Multiset<String> users = HashMultiset.create();
    private final Allowance allowance = new Allowance(Runtime.getRuntime().maxMemory() / 8);

    OpenConnections(ServerContext server) {
        this.server = server;
    }

    /** Gives its key. Both halves, which clients take for a process id and a secret, are random. */
    synchronized long add(Connection connection) {
        int limit = server.model().limits().pgConnections();
        if (byKey.size() >= limit) {
            throw new AmbitException(
                    SqlState.TOO_MANY_CONNECTIONS, "the server has " + limit + " connections, which is its limit");
        }
        long key;
        do {
            key = random.nextLong() >>> 1;
        } while (key == 0 || byKey.putIfAbsent(key, connection) != null);
        return key;
    }

    synchronized void addUser(String user) {
        int limit = server.model().limits().connectionsPerUser();
        if (users.count(user) >= limit) {
            throw new AmbitException(
                    SqlState.TOO_MANY_CONNECTIONS,
                    "you have " + limit + " connections, which is the limit for one user");
        }
        users.add(user);
    }

    /** {@code user} is null if none was added. */
    synchronized void remove(long key, @Nullable String user) {
        byKey.remove(key);
        users.remove(user);
    }

    void cancel(long key) {
        Connection connection = byKey.get(key);
        if (connection != null) {
            connection.cancel();
        }
    }

    Allowance allowance() {
        return allowance;
    }

    int count() {
        return byKey.size();
    }

    void forEach(Consumer<Connection> action) {
        byKey.values().forEach(action);
    }
}
