package dev.ambit.pgwire.protocol;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableMap;
import dev.ambit.error.AmbitException;
import dev.ambit.error.SqlState;
import io.netty.buffer.ByteBuf;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFuture;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntPredicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Writes messages to one client, from one thread at a time. At most one batch is under way while the next is filled, so a
 * slow client slows the reading of its result, and fills no memory.
 */
@SuppressWarnings("FutureReturnValueIgnored") // A close that fails leaves nothing to do.
public final class Replies {
    /** Drivers know these words, and the routine that gives them in PostgreSQL, and then prepare the statement again. */
    public static final String STALE_PLAN = "cached plan must not change result type";

    /** A message without fields. */
    public enum Signal {
        PARSED('1'),
        BOUND('2'),
        CLOSED('3'),
        NO_DATA('n'),
        SUSPENDED('s'),
        COPY_DONE('c'),
        EMPTY_QUERY('I');

        private final char type;

        Signal(char type) {
            this.type = type;
        }
    }

    private static final int BATCH_BYTES = 64 << 10;
    private static final int CLEARTEXT_PASSWORD = 3;
    private static final int VERSION_THREE_ZERO = 3 << 16;

    private final Channel channel;
    private final Supplier<Duration> patience;
    private @Nullable ByteBuf batch;
    private ChannelFuture underWay;
    private int lengthAt;

    /** {@code patience} is how long a client may leave a batch unread. */
    public Replies(Channel channel, Supplier<Duration> patience) {
        this.channel = channel;
        this.patience = patience;
        this.underWay = channel.newSucceededFuture();
    }

    public void onlyVersionThreeZero(List<String> unknownExtensions) {
        begin('v').writeInt(VERSION_THREE_ZERO).writeInt(unknownExtensions.size());
        unknownExtensions.forEach(this::string);
        end();
    }

    public void askForPassword() {
        begin('R').writeInt(CLEARTEXT_PASSWORD);
        end();
    }

    public void signedIn(long cancelKey) {
        begin('R').writeInt(0);
        end();
        begin('K').writeLong(cancelKey);
        end();
    }

    public void setting(String name, String value) {
        begin('S');
        string(name);
        string(value);
        end();
    }

    public void ready(char transactionStatus) {
        begin('Z').writeByte(transactionStatus);
        end();
        flush();
    }

    public void send(Signal signal) {
        begin(signal.type);
        end();
    }

    public void parameters(List<Integer> oids) {
        oids.forEach(begin('t').writeShort(oids.size())::writeInt);
        end();
    }

    public void columns(List<FieldDescription> columns, IntPredicate isBinary) {
        ByteBuf out = begin('T').writeShort(columns.size());
        for (int i = 0; i < columns.size(); i++) {
            FieldDescription column = columns.get(i);
            string(column.label());
            out.writeInt(column.table())
                    .writeShort(column.number())
                    .writeInt(column.type().oid())
                    .writeShort(column.type().length())
                    .writeInt(column.modifier())
                    .writeShort(isBinary.test(i) ? 1 : 0);
        }
        end();
    }

    public void row(List<byte @Nullable []> cells) {
        ByteBuf out = begin('D').writeShort(cells.size());
        for (byte[] cell : cells) {
            if (cell == null) {
                out.writeInt(-1);
            } else {
                out.writeInt(cell.length).writeBytes(cell);
            }
        }
        end();
    }

    public void copyBegins(boolean isBinary, int columns) {
        ByteBuf out = begin('H').writeByte(isBinary ? 1 : 0).writeShort(columns);
        for (int i = 0; i < columns; i++) {
            out.writeShort(isBinary ? 1 : 0);
        }
        end();
    }

    public void copyData(byte[] data) {
        begin('d').writeBytes(data);
        end();
    }

    public void complete(String tag) {
        begin('C');
        string(tag);
        end();
    }

    public void notice(String text) {
        report('N', "NOTICE", "00000", text, Map.of());
    }

    public void warning(String sqlState, String text) {
        report('N', "WARNING", sqlState, text, Map.of());
    }

    /** {@code position} counts characters from 1, and is 0 if there is none. */
    public void error(AmbitException error, int position) {
        report("ERROR", error, position);
    }

    /** Says why the connection ends, if the client still listens. */
    public void last(AmbitException error) {
        try {
            report("FATAL", error, 0);
            flush();
        } catch (Fatal gone) {
            channel.close();
        }
    }

    public void flush() {
        ByteBuf full = batch;
        if (full == null) {
            return;
        }
        batch = null;
        if (!awaitClient()) {
            full.release();
            channel.close();
            throw new Fatal(new AmbitException(SqlState.CONNECTION_FAILURE, "the client has left, or does not read"));
        }
        underWay = channel.writeAndFlush(full);
    }

    public void close() {
        if (batch != null) {
            batch.release();
            batch = null;
        }
        awaitClient();
        channel.close();
    }

    private boolean awaitClient() {
        return channel.isActive()
                && underWay.awaitUninterruptibly(patience.get().toMillis())
                && underWay.isSuccess();
    }

    private void report(char type, String severity, String sqlState, String text, Map<Character, String> more) {
        ByteBuf out = begin(type);
        ImmutableMap.<Character, String>builder()
                .put('S', severity)
                .put('V', severity)
                .put('C', sqlState)
                .put('M', text)
                .putAll(more)
                .buildOrThrow()
                .forEach((code, value) -> {
                    out.writeByte(code);
                    string(value);
                });
        out.writeByte(0);
        end();
    }

    private void report(String severity, AmbitException error, int position) {
        Map<Character, String> more = new LinkedHashMap<>();
        error.hint().ifPresent(hint -> more.put('H', hint));
        if (position > 0) {
            more.put('P', Integer.toString(position));
        }
        if (error.reason().equals(STALE_PLAN)) {
            more.put('R', "RevalidateCachedQuery");
        }
        report('E', severity, error.sqlState(), error.reason(), more);
    }

    private ByteBuf begin(char type) {
        batch = batch == null ? channel.alloc().ioBuffer() : batch;
        lengthAt = batch.writeByte(type).writerIndex();
        return batch.writeInt(0);
    }

    private void string(String text) {
        ByteBuf out = requireNonNull(batch);
        out.writeCharSequence(text.replace('\0', '?'), UTF_8);
        out.writeByte(0);
    }

    private void end() {
        ByteBuf out = requireNonNull(batch);
        out.setInt(lengthAt, out.writerIndex() - lengthAt);
        if (out.writerIndex() >= BATCH_BYTES) {
            flush();
        }
    }
}
