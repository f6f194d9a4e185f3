package dev.ambit.core.engine;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import dev.ambit.core.Snapshot;
import dev.ambit.error.AmbitException;
import dev.ambit.error.SqlState;
import dev.ambit.source.run.ConnectionPool;

/** Takes snapshots. They may have half of the connections, and half of a user's, so that the queries in them still find one. */
final class Snapshots {
    private final ConnectionPool pool;
    private final Running running;
    private final Multiset<String> users = HashMultiset.create();

    Snapshots(ConnectionPool pool, Running running) {
        this.pool = pool;
        this.running = running;
    }

    Snapshot take(String user) {
        Running.Turn turn = reserve(user);
        HeldSnapshot snapshot = turn.start(onEnd -> new HeldSnapshot(ended -> {
            release(user);
            onEnd.accept(ended);
        }));
        snapshot.take(pool);
        return snapshot;
    }

    private Running.Turn reserve(String user) {
        count(user);
        try {
            return running.awaitTurn(user);
        } catch (RuntimeException e) {
            release(user);
            throw e;
        }
    }

    private synchronized void count(String user) {
        boolean isUsers = users.count(user) >= running.mostOfOneUser() / 2;
        if (isUsers || users.size() >= running.poolSize() / 2) {
            throw new AmbitException(
                            SqlState.TOO_MANY_CONNECTIONS,
                            "a snapshot holds a connection, and snapshots may have only half of "
                                    + (isUsers
                                            ? "your " + running.mostOfOneUser()
                                            : "the server's " + running.poolSize()))
                    .withHint("End another REPEATABLE READ transaction, or use READ COMMITTED.");
        }
        users.add(user);
    }

    private synchronized void release(String user) {
        users.remove(user);
    }
}
