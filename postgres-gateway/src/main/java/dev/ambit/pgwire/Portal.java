package dev.ambit.pgwire;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.ambit.error.AmbitException;
import dev.ambit.pgwire.binary.BinaryFormat;
import dev.ambit.pgwire.protocol.Message;
import dev.ambit.pgwire.protocol.Replies;
import dev.ambit.source.run.Cancellation;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/** A statement with its arguments, and then with the rows that are left to send. */
final class Portal {
    final Prepared statement;
    final List<Value> arguments;
    private Cancellation cancellation = new Cancellation();

    private final List<Integer> formats;

    /** For each column, null if it goes as text. */
    private final List<@Nullable BinaryFormat> binary = new ArrayList<>();

    private volatile @Nullable PortalRows rows;
    private boolean isCommitted;
    private int pagesSent;
    private volatile boolean unfinished;

    Portal(Prepared statement, List<Value> arguments, List<Integer> formats) {
        this.statement = statement;
        this.arguments = arguments;
        this.formats = formats;
    }

    boolean isOpen() {
        return rows != null;
    }

    void open(PortalRows opened) {
        try {
            statement.requireAsShown(opened.columns());
            IntPredicate isBinary = Message.formats(formats, opened.columns().size());
            binary.clear();
            opened.columns()
                    .forEach(
                            column -> binary.add(isBinary.test(binary.size()) ? BinaryFormat.of(column.type()) : null));
            rows = opened;
            unfinished = true;
        } catch (AmbitException e) {
            opened.close();
            throw e;
        }
    }

    PortalRows rows() {
        return requireNonNull(rows);
    }

    /** Null unless it was declared. */
    @Nullable
    Cursor cursor() {
        return rows instanceof Cursor cursor ? cursor : null;
    }

    Cancellation cancellation() {
        return cancellation;
    }

    /** For a {@code FETCH}, which waits for its cursor's query. */
    void cancelWith(Portal cursor) {
        cancellation = cursor.cancellation;
    }

    /** Notes that a transaction has ended. Only a cursor {@code WITH HOLD} lives on, unless the one that declared it was rolled back. */
    boolean outlives(boolean hasCommitted) {
        isCommitted |= hasCommitted;
        return isCommitted && rows instanceof Cursor cursor && cursor.declared.isHeld();
    }

    boolean isUnfinished() {
        return unfinished;
    }

    /** A client that came back for a second page will probably want a third. */
    boolean isBeingPaged() {
        return unfinished && pagesSent > 1;
    }

    /** Any thread may ask. */
    boolean mayHoldConnection() {
        PortalRows open = rows;
        return unfinished && open != null && open.mayHoldConnection();
    }

    boolean isBinary(int column) {
        return binary.get(column) != null;
    }

    /** Sends that many rows, or all if {@code most} is not positive, and gives their number. */
    long sendRows(int most, Replies replies) {
        PortalRows source = rows();
        List<byte @Nullable []> cells = new ArrayList<>(Collections.nCopies(binary.size(), null));
        long sent = 0;
        for (; (most <= 0 || sent < most) && source.next(); sent++) {
            for (int i = 0; i < cells.size(); i++) {
                byte[] text = source.text(i);
                BinaryFormat format = binary.get(i);
                cells.set(i, text == null || format == null ? text : format.toBinary(new String(text, UTF_8)));
            }
            replies.row(cells);
        }
        unfinished = most > 0 && sent == most;
        pagesSent++;
        return sent;
    }

    void close() {
        if (rows != null) {
            rows.close();
        }
    }
}
