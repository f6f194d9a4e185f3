package dev.ambit.pgwire;

import static java.util.Objects.requireNonNull;

import com.google.common.math.LongMath;
import dev.ambit.core.Standing;
import dev.ambit.error.AmbitException;
import dev.ambit.error.SqlState;
import dev.ambit.pgwire.protocol.FieldDescription;
import dev.ambit.pgwire.session.Command;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/**
 * The rows of a declared cursor, and its place among them. It reads a little ahead, so that a short result gives its connection back at
 * once. One that scrolls also keeps the rows that it has passed.
 */
final class Cursor implements PortalRows {
    private static final int BYTES_AHEAD = 256 << 10;
    private static final int BYTES_PER_ROW = 80;
    private static final int BYTES_PER_CELL = 24;

    final Command.Declare declared;
    final Standing standing;

    /** How many savepoints came before it. */
    final long marks;

    private final PortalRows source;
    private final LongConsumer makeRoom;

    /** By their numbers, from 1. */
    private final Map<Long, byte[] @Nullable []> rows = new HashMap<>();

    private long read;
    private volatile boolean isExhausted;
    private long bytes;
    private long room;

    /** 0 is before the first row, and one more than their number is after the last. */
    private long place;

    /** {@code makeRoom} is told how many bytes it is about to keep, and may refuse. */
    Cursor(Command.Declare declared, Standing standing, long marks, PortalRows source, LongConsumer makeRoom) {
        this.marks = marks;
        this.declared = declared;
        this.standing = standing;
        this.source = source;
        this.makeRoom = makeRoom;
    }

    void readAhead() {
        while (!isExhausted && bytes < BYTES_AHEAD) {
            readRow();
        }
    }

    /** Moves to the row before those that are asked for, and gives them. */
    PortalRows fetch(Command.Fetch fetch) {
        long count = fetch.count();
        return switch (fetch.step()) {
            case EACH -> new Stretch(Long.signum(count), Math.abs(count));
            case RELATIVE -> count == 0 ? new Stretch(0, 1) : only(LongMath.saturatedAdd(place, count));
            case ABSOLUTE -> {
                if (count < 0) {
                    requireScroll();
                    moveTo(Long.MAX_VALUE);
                }
                yield only(count < 0 ? place + count : count);
            }
        };
    }

    @Override
    public List<FieldDescription> columns() {
        return source.columns();
    }

    @Override
    public boolean next() {
        if (!declared.scrolls() && rows.containsKey(place)) {
            bytes -= sizeOf(rows.remove(place));
        }
        if (place == read && !isExhausted) {
            readRow();
        }
        place = Math.min(place + 1, read + 1);
        return place <= read;
    }

    @Override
    public byte @Nullable [] text(int column) {
        return requireNonNull(rows.get(place))[column];
    }

    @Override
    public List<String> notices() {
        return source.notices();
    }

    @Override
    public boolean mayHoldConnection() {
        return !isExhausted;
    }

    @Override
    public void close() {
        source.close();
    }

    private PortalRows only(long number) {
        moveTo(Math.max(0, number - 1));
        return new Stretch(1, number > 0 ? 1 : 0);
    }

    private void moveTo(long number) {
        if (number < place) {
            requireScroll();
            place = number;
        }
        boolean more = true;
        while (more && place < number) {
            more = next();
        }
    }

    private boolean previous() {
        moveTo(Math.max(0, place - 1));
        return place > 0;
    }

    private void requireScroll() {
        if (!declared.scrolls()) {
            throw new AmbitException(SqlState.NOT_READY, "cursor can only scan forward")
                    .withHint("Declare it with SCROLL option to enable backward scan.");
        }
    }

    private void readRow() {
        if (!source.next()) {
            isExhausted = true;
            return;
        }
        byte[] @Nullable [] row = new byte[columns().size()][];
        Arrays.setAll(row, source::text);
        rows.put(++read, row);
        bytes += sizeOf(row);
        if (bytes > room) {
            makeRoom.accept(bytes + bytes / 4);
            room = bytes + bytes / 4;
        }
    }

    private static long sizeOf(byte[] @Nullable [] row) {
        long size = BYTES_PER_ROW;
        for (byte[] cell : row) {
            size += BYTES_PER_CELL + (cell == null ? 0 : cell.length);
        }
        return size;
    }

    /** The rows of one {@code FETCH}. Its direction is 1, -1, or 0 for the current row. */
    private final class Stretch implements PortalRows {
        private final int direction;
        private long left;

        private Stretch(int direction, long count) {
            this.direction = direction;
            this.left = count;
        }

        @Override
        public List<FieldDescription> columns() {
            return Cursor.this.columns();
        }

        @Override
        public boolean next() {
            boolean found = left > 0
                    && (direction == 0 ? rows.containsKey(place) : direction > 0 ? Cursor.this.next() : previous());
            left = found ? left - 1 : 0;
            return found;
        }

        @Override
        public byte @Nullable [] text(int column) {
            return Cursor.this.text(column);
        }
    }
}
