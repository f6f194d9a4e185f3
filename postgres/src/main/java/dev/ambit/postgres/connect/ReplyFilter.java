package dev.ambit.postgres.connect;

import static dev.ambit.source.run.Lease.MOST_BYTES;
import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.ambit.source.run.Lease;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.sql.SQLException;

/**
 * The source's messages on their way to pgJDBC, which keeps a whole reply in memory however large it is.
 *
 * <ul>
 *   <li>An error's texts are shortened, and notices, which nobody reads, are dropped.
 *   <li>A reply with too many bytes of rows becomes the error {@link #TOO_LARGE}.
 *   <li>But a cursor's fetch is split there instead: the driver is told that the fetch has ended, and the other rows stay
 *       on the socket. When it fetches again, it gets them and then the new fetch's rows as one reply.
 * </ul>
 */
final class ReplyFilter extends InputStream {

    /** A SQLSTATE that PostgreSQL does not have. */
    static final String TOO_LARGE = "54A00";

    private static final byte ROW = 'D';
    private static final byte ERROR = 'E';
    private static final byte NOTICE = 'N';
    private static final byte SUSPENDED = 's';
    private static final byte COMPLETE = 'C';
    private static final byte READY = 'Z';
    private static final byte IN_TRANSACTION = 'T';

    private static final int LONGEST_TEXT = 1000;

    /** What the heap needs for a value beside its bytes. */
    private static final int BYTES_PER_VALUE = 24;

    /** Reading past unwanted rows saves the connection, but is worth it only for this many times the limit. */
    private static final int MOST_SKIPPED = 8;

    private final DataInputStream source;

    /** A message's type and length, and a row's number of values. */
    private final ByteBuffer head = ByteBuffer.allocate(7);

    // The driver reads next what remains of these bytes, and then that many of the source's.
    private ByteBuffer pending = ByteBuffer.allocate(0);
    private int unread;

    private boolean isFetching;
    private boolean isHeadHeld;
    private int splitReplies;

    private boolean isInReply;
    private int rows;
    private long bytes;
    private boolean hasMore;

    ReplyFilter(InputStream source) {
        this.source = new DataInputStream(source);
    }

    /** Runs a further fetch from a cursor, whose reply may be split. */
    <T> T fetching(Lease.Work<T> fetch) throws SQLException {
        isFetching = true;
        try {
            return fetch.run();
        } finally {
            isFetching = false;
        }
    }

    Lease.Batch batch() {
        return new Lease.Batch(rows, bytes, hasMore);
    }

    /** Whether the source has sent, or will send, more than the driver knows of. Only a fetch can follow then. */
    boolean isBehind() {
        return isInReply || splitReplies > 0;
    }

    @Override
    public int read() throws IOException {
        byte[] one = new byte[1];
        return read(one, 0, 1) == 1 ? Byte.toUnsignedInt(one[0]) : -1;
    }

    @Override
    public int read(byte[] into, int offset, int length) throws IOException {
        while (!pending.hasRemaining() && unread == 0) {
            nextMessage();
        }
        int fromPending = Math.min(length, pending.remaining());
        pending.get(into, offset, fromPending);
        int fromSource = Math.min(length - fromPending, unread);
        source.readFully(into, offset + fromPending, fromSource);
        unread -= fromSource;
        return fromPending + fromSource;
    }

    @Override
    public void close() throws IOException {
        source.close();
    }

    private void nextMessage() throws IOException {
        if (!isInReply) {
            beginReply();
        }
        if (!isHeadHeld) {
            readHead();
        }
        isHeadHeld = false;
        byte type = head.get(0);
        int rest = head.getInt(1) + 1 - head.limit();
        if (type == ROW) {
            row(rest);
        } else if (type == NOTICE) {
            source.skipNBytes(rest);
        } else if (type == ERROR) {
            pending = message(ERROR, shortenedFields());
        } else if (splitReplies > 0 && (type == SUSPENDED || type == COMPLETE || type == READY)) {
            // The driver has been told of this reply's end already.
            source.skipNBytes(rest);
            splitReplies -= type == READY ? 1 : 0;
        } else {
            hasMore |= type == SUSPENDED;
            isInReply = type != READY;
            pass(rest);
        }
    }

    private void beginReply() throws IOException {
        if (splitReplies > 0 && !isFetching) {
            throw new IOException("a statement was sent before the rows of a fetch had been read");
        }
        isInReply = true;
        rows = 0;
        bytes = 0;
        hasMore = false;
    }

    private void readHead() throws IOException {
        source.readFully(head.array(), 0, 5);
        boolean isRow = head.array()[0] == ROW;
        source.readFully(head.array(), 5, isRow ? 2 : 0);
        head.limit(isRow ? 7 : 5);
    }

    private void pass(int rest) {
        pending = head.rewind();
        unread = rest;
    }

    private void row(int rest) throws IOException {
        long size = rest + (head.getShort(5) + 2L) * BYTES_PER_VALUE;
        // The driver still holds the last batch while it fetches the next, so each gets half.
        if (isFetching && rows > 0 && bytes + size > MOST_BYTES / 2) {
            split();
        } else if (bytes + size <= MOST_BYTES) {
            rows++;
            bytes += size;
            pass(rest);
        } else {
            refuseRow(rest, size);
        }
    }

    private void split() {
        isHeadHeld = true;
        splitReplies++;
        hasMore = true;
        isInReply = false;
        pending = ByteBuffer.allocate(11)
                .put(message(SUSPENDED))
                .put(message(READY, IN_TRANSACTION))
                .flip();
    }

    private void refuseRow(int rest, long size) throws IOException {
        if (bytes <= MOST_BYTES) {
            pending = message(ERROR, ("SERROR\0C" + TOO_LARGE + "\0Mthe rows are too large\0\0").getBytes(US_ASCII));
        } else if (bytes + size > MOST_SKIPPED * MOST_BYTES) {
            throw new IOException("the rest of the reply is not worth reading");
        }
        bytes += size;
        source.skipNBytes(rest);
    }

    /** Each field is a letter and a text that ends with a zero. Another zero ends the list. */
    private byte[] shortenedFields() throws IOException {
        ByteArrayOutputStream fields = new ByteArrayOutputStream();
        for (byte letter = source.readByte(); letter != 0; letter = source.readByte()) {
            fields.write(letter);
            byte next = source.readByte();
            for (int length = 0; next != 0 && (length < LONGEST_TEXT || isWithinCharacter(next)); length++) {
                fields.write(next);
                next = source.readByte();
            }
            if (next != 0) {
                fields.writeBytes("...".getBytes(US_ASCII));
            }
            while (next != 0) {
                next = source.readByte();
            }
            fields.write(0);
        }
        fields.write(0);
        return fields.toByteArray();
    }

    private static boolean isWithinCharacter(byte utf8) {
        return (utf8 & 0xC0) == 0x80;
    }

    private static ByteBuffer message(byte type, byte... body) {
        return ByteBuffer.allocate(5 + body.length)
                .put(type)
                .putInt(4 + body.length)
                .put(body)
                .flip();
    }
}
