package dev.ambit.pgwire;

import dev.ambit.error.AmbitException;
import dev.ambit.error.SqlState;
import java.util.HashMap;
import java.util.Map;

/** The memory for the statements and portals of all connections together. Thread-safe. */
final class Allowance {
    /** Each connection has this much for itself, so that no other can keep it from running a query. */
    private static final long OWN_BYTES = 32 << 10;

    /** It takes this many users to use it all. */
    private static final int SHARES = 4;

    private final long mostBytes;
    private final Map<String, Long> byUser = new HashMap<>();
    private long total;

    Allowance(long mostBytes) {
        this.mostBytes = mostBytes;
    }

    /** Notes that one of a user's connections goes from one size to another. Throws if there is no room to grow. */
    synchronized void resize(String user, long from, long to) {
        long growth = Math.max(to, OWN_BYTES) - Math.max(from, OWN_BYTES);
        long users = byUser.getOrDefault(user, 0L) + growth;
        if (growth > 0 && (users > mostBytes / SHARES || total + growth > mostBytes)) {
            String whose = users > mostBytes / SHARES ? "your connections" : "the server's connections";
            throw new AmbitException(
                            SqlState.SIZE_LIMIT,
                            "the statements and portals of " + whose + " fill the memory that is kept for them")
                    .withHint("Close those that you no longer need.");
        }
        total += growth;
        byUser.compute(user, (same, earlier) -> users == 0 ? null : users);
    }
}
