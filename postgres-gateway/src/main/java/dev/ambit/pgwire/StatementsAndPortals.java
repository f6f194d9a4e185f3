package dev.ambit.pgwire;

import static java.util.Objects.requireNonNull;

import dev.ambit.error.AmbitException;
import dev.ambit.error.SqlState;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.IntConsumer;
import java.util.function.LongConsumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** One connection's statements and portals, of which it can keep only so many. */
final class StatementsAndPortals {
    private static final int MOST = 2000;
    private static final int MESSAGES_KEPT = 4;

    /** What the heap needs for a statement or a portal, beside its text and its values. */
    private static final int BYTES_PER_NAME = 256;

    private static final int BYTES_PER_COLUMN = 160;

    /** {@code bytes} is its share of the allowance. */
    private record Kept<T>(T value, long messageBytes, long bytes) {}

    private final long mostMessageBytes;
    private final Allowance allowance;
    private final String user;
    private final Map<String, Kept<Prepared>> statements = new HashMap<>();
    private final Map<String, Kept<Portal>> portals = new ConcurrentHashMap<>();
    private long messageBytes;
    private long bytes;

    StatementsAndPortals(int longestMessage, Allowance allowance, String user) {
        this.mostMessageBytes = (long) MESSAGES_KEPT * longestMessage;
        this.allowance = allowance;
        this.user = user;
    }

    void add(String name, Prepared statement, long size) {
        if (statements.containsKey(name)) {
            throw new AmbitException("42P05", "prepared statement \"" + name + "\" already exists");
        }
        statements.put(name, keep(statement, size + name.length(), statement.bytes() + name.length()));
    }

    /** The unnamed one takes the place of the last. A portal keeps its statement in memory, even once that is closed. */
    void add(String name, Portal portal, long size) {
        if (!name.isEmpty() && portals.containsKey(name)) {
            throw new AmbitException("42P03", "cursor \"" + name + "\" already exists");
        }
        remove(name, true);
        portals.put(name, keep(portal, size + name.length(), portal.statement.bytes() + size + name.length()));
    }

    /** Counts the columns that the statement with this name is about to keep, and throws if they find no room. */
    IntConsumer roomFor(String name) {
        return columns -> statements.computeIfPresent(name, (same, kept) -> {
            long size = Math.max(
                    kept.bytes(),
                    BYTES_PER_NAME + name.length() + kept.value().bytes() + (long) columns * BYTES_PER_COLUMN);
            resize(size - kept.bytes());
            return new Kept<>(kept.value(), kept.messageBytes(), size);
        });
    }

    /** The same for the bytes of the rows that a cursor keeps. */
    LongConsumer roomForRows(String name) {
        long own = requireNonNull(portals.get(name)).bytes();
        return rows -> portals.computeIfPresent(name, (same, kept) -> {
            resize(own + rows - kept.bytes());
            return new Kept<>(kept.value(), kept.messageBytes(), own + rows);
        });
    }

    /** Null unless one of this name was declared. */
    @Nullable
    Cursor cursor(String name) {
        Kept<Portal> kept = portals.get(name);
        return kept == null ? null : kept.value().cursor();
    }

    Cursor declaredCursor(String name) {
        Cursor cursor = cursor(name);
        if (cursor == null) {
            throw new AmbitException("34000", "cursor \"" + name + "\" does not exist");
        }
        return cursor;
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
            messageBytes -= kept.messageBytes();
            resize(-kept.bytes());
            if (kept.value() instanceof Portal portal) {
                portal.close();
            }
        }
    }

    /** Closes the portals that end with a transaction. */
    void endTransaction(boolean hasCommitted) {
        closePortals(portal -> !portal.outlives(hasCommitted));
    }

    /** Those that were declared once the connection had made so many savepoints. */
    void closeCursors(long marks) {
        closePortals(portal -> {
            Cursor cursor = portal.cursor();
            return cursor != null && cursor.marks >= marks;
        });
    }

    /** The unnamed one stays, as in PostgreSQL. */
    void removeStatements() {
        List.copyOf(statements.keySet()).stream()
                .filter(name -> !name.isEmpty())
                .forEach(name -> remove(name, false));
    }

    void close() {
        List.copyOf(statements.keySet()).forEach(name -> remove(name, false));
        closePortals(portal -> true);
    }

    /** Any thread may ask. */
    boolean holdsResult() {
        return portals.values().stream().anyMatch(portal -> portal.value().mayHoldConnection());
    }

    private void closePortals(Predicate<Portal> test) {
        portals.forEach((name, kept) -> {
            if (test.test(kept.value())) {
                remove(name, true);
            }
        });
    }

    private <T> Kept<T> keep(T value, long size, long content) {
        // One without a size is a simple query's, which must get through to DEALLOCATE.
        if (size == 0) {
            return new Kept<>(value, 0, 0);
        }
        if (statements.size() + portals.size() >= MOST || messageBytes + size > mostMessageBytes) {
            throw new AmbitException(
                            SqlState.SIZE_LIMIT,
                            "a connection can keep at most " + MOST + " statements and portals, of " + mostMessageBytes
                                    + " bytes in all")
                    .withHint("Close those that you no longer need.");
        }
        resize(BYTES_PER_NAME + content);
        messageBytes += size;
        return new Kept<>(value, size, BYTES_PER_NAME + content);
    }

    private void resize(long growth) {
        allowance.resize(user, bytes, bytes + growth);
        bytes += growth;
    }

    private static <T> T find(@Nullable Kept<T> kept, String sqlState, String noun, String name) {
        if (kept == null) {
            throw new AmbitException(sqlState, noun + " \"" + name + "\" does not exist");
        }
        return kept.value();
    }
}
