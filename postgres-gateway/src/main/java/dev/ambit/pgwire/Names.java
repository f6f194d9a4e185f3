package dev.ambit.pgwire;

import dev.ambit.error.AmbitException;
import dev.ambit.error.SqlState;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** One connection's statements and portals, of which it can keep only so many. */
final class Names {
    private static final int MOST = 2000;
    private static final int MESSAGES_KEPT = 4;

    private record Kept<T>(T value, long bytes) {}

    private final long mostBytes;
    private final Map<String, Kept<Prepared>> statements = new HashMap<>();
    private final Map<String, Kept<Portal>> portals = new ConcurrentHashMap<>();
    private long bytes;

    Names(int messageBytes) {
        this.mostBytes = (long) MESSAGES_KEPT * messageBytes;
    }

    void add(String name, Prepared statement, long size) {
        if (statements.containsKey(name)) {
            throw new AmbitException("42P05", "prepared statement \"" + name + "\" already exists");
        }
        statements.put(name, keep(statement, size + name.length()));
    }

    /** The unnamed one takes the place of the last. */
    void add(String name, Portal portal, long size) {
        if (!name.isEmpty() && portals.containsKey(name)) {
            throw new AmbitException("42P03", "portal \"" + name + "\" already exists");
        }
        remove(name, true);
        portals.put(name, keep(portal, size + name.length()));
    }

    Prepared statement(String name) {
        return find(statements.get(name), "26000", "prepared statement", name);
    }

    Portal portal(String name) {
        return find(portals.get(name), "34000", "portal", name);
    }

    /** It is no error if there is none. */
    void remove(String name, boolean isPortal) {
        Kept<?> kept = isPortal ? portals.remove(name) : statements.remove(name);
        if (kept != null) {
            bytes -= kept.bytes();
            if (kept.value() instanceof Portal portal) {
                portal.close();
            }
        }
    }

    void closePortals() {
        portals.keySet().forEach(name -> remove(name, true));
    }

    /** The unnamed one stays, as in PostgreSQL. */
    void removeStatements() {
        List.copyOf(statements.keySet()).stream()
                .filter(name -> !name.isEmpty())
                .forEach(name -> remove(name, false));
    }

    /** Any thread may ask. */
    boolean holdsResult() {
        return portals.values().stream().anyMatch(portal -> portal.value().isUnfinished());
    }

    private <T> Kept<T> keep(T value, long size) {
        // One without a size is a simple query's, which must get through to DEALLOCATE.
        if (size > 0 && (statements.size() + portals.size() >= MOST || bytes + size > mostBytes)) {
            throw new AmbitException(
                            SqlState.SIZE_LIMIT,
                            "a connection can keep at most " + MOST + " statements and portals, of " + mostBytes
                                    + " bytes in all")
                    .withHint("Close those that you no longer need.");
        }
        bytes += size;
        return new Kept<>(value, size);
    }

    private static <T> T find(@Nullable Kept<T> kept, String sqlState, String noun, String name) {
        if (kept == null) {
            throw new AmbitException(sqlState, noun + " \"" + name + "\" does not exist");
        }
        return kept.value();
    }
}
