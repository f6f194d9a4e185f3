package dev.ambit.pgwire;

import com.google.common.base.Throwables;
import com.google.common.collect.Comparators;
import com.google.common.util.concurrent.MoreExecutors;
import dev.ambit.core.Refusals;
import dev.ambit.error.AmbitException;
import dev.ambit.error.SqlState;
import dev.ambit.pgwire.protocol.Fatal;
import dev.ambit.pgwire.protocol.Frame;
import dev.ambit.pgwire.protocol.Framer;
import dev.ambit.pgwire.protocol.Message;
import dev.ambit.pgwire.protocol.Replies;
import dev.ambit.server.ServerContext;
import dev.ambit.server.settings.ServerLimits;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * One client's socket. The event loop queues its messages, and a worker answers them in order. Whatever goes wrong here
 * ends this connection and no other.
 */
@SuppressWarnings("FutureReturnValueIgnored") // A close that fails leaves nothing to do.
final class Connection extends ChannelInboundHandlerAdapter {
    private static final Duration TIME_TO_SIGN_IN = Duration.ofSeconds(30);

    /** Past this the socket is not read. Short of it, reading goes on during a query, which notices a client that leaves. */
    private static final int MOST_QUEUED_BYTES = 1 << 20;

    private static final int BYTES_PER_FRAME = 64;

    private final Channel channel;
    private final Framer framer;
    private final ServerContext server;
    private final OpenConnections all;
    private final Executor workers;
    private final Executor inOrder;
    private final Replies replies;
    private final Handshake handshake;
    private final AtomicLong queuedBytes = new AtomicLong();
    private List<Frame> arrived = new ArrayList<>();
    private volatile long key;
    private volatile long lastWork = System.nanoTime();
    private volatile @Nullable Session session;
    private boolean ended;

    Connection(Channel channel, Framer framer, ServerContext server, OpenConnections all, Executor workers) {
        this.channel = channel;
        this.framer = framer;
        this.server = server;
        this.all = all;
        this.workers = workers;
        this.inOrder = MoreExecutors.newSequentialExecutor(workers);
        this.replies = new Replies(channel, () -> server.model().limits().idle());
        this.handshake = new Handshake(server, replies, channel);
    }

    @Override
    public void channelActive(ChannelHandlerContext context) {
        try {
            key = all.add(this);
        } catch (AmbitException full) {
            // A cancel request must still get through, and a client reads an error only after its first message.
            handshake.refuse(full);
            context.executor().schedule(() -> channel.close(), 1, TimeUnit.SECONDS);
        }
    }

    @Override
    public void channelRead(ChannelHandlerContext context, Object frame) {
        arrived.add((Frame) frame);
    }

    @Override
    public void channelReadComplete(ChannelHandlerContext context) {
        if (arrived.isEmpty()) {
            return;
        }
        List<Frame> frames = arrived;
        arrived = new ArrayList<>();
        long bytes = frames.stream()
                .mapToLong(frame -> BYTES_PER_FRAME + (long) frame.body().length)
                .sum();
        if (queuedBytes.addAndGet(bytes) > MOST_QUEUED_BYTES) {
            channel.config().setAutoRead(false);
        }
        inOrder.execute(() -> {
            answer(frames);
            lastWork = session == null ? lastWork : System.nanoTime();
            if (queuedBytes.getAndAdd(-bytes) > MOST_QUEUED_BYTES) {
                channel.eventLoop().execute(() -> channel.config().setAutoRead(queuedBytes.get() <= MOST_QUEUED_BYTES));
            }
        });
    }

    @Override
    public void channelInactive(ChannelHandlerContext context) {
        workers.execute(() -> Optional.ofNullable(session).ifPresent(Session::abandon));
        inOrder.execute(this::release);
    }

    @Override
    public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
        if (Throwables.getRootCause(cause) instanceof AmbitException refusal) {
            channelReadComplete(context);
            end(refusal);
        } else {
            channel.close();
        }
    }

    void cancel() {
        Optional.ofNullable(session).ifPresent(Session::cancel);
    }

    void endIfOverdue() {
        Session open = session;
        AmbitException late = open == null ? null : open.overdue();
        if (open != null && late != null) {
            workers.execute(open::abandon);
            end(late);
        }
        ServerLimits limits = server.model().limits();
        Duration limit = Comparators.min(
                limits.pgIdle(), open == null ? TIME_TO_SIGN_IN : open.holdsResult() ? limits.idle() : limits.pgIdle());
        if (queuedBytes.get() == 0 && System.nanoTime() - lastWork > limit.toNanos()) {
            end(new AmbitException(SqlState.IDLE, "the connection was idle for " + limit.toSeconds() + " s"));
        }
    }

    /** After the messages that have come so far. */
    void end(AmbitException reason) {
        inOrder.execute(() -> fail(reason));
    }

    private void answer(List<Frame> frames) {
        try {
            for (Frame frame : frames) {
                if (!ended && channel.isActive()) {
                    answer(Message.parse(frame));
                }
            }
            replies.flush();
            if (!ended) {
                Optional.ofNullable(session).ifPresent(Session::useIdleTime);
            }
        } catch (RuntimeException | Error e) {
            fail(e instanceof Fatal fatal ? fatal.reason() : Refusals.of(e));
        }
    }

    private void answer(Message message) {
        Session open = session;
        if (message instanceof Message.Terminate) {
            release();
        } else if (message instanceof Message.Cancel cancel) {
            all.cancel(cancel.key());
            release();
        } else if (open != null) {
            open.answer(message);
        } else {
            handshake.answer(message).ifPresent(this::begin);
        }
    }

    private void begin(Login login) {
        Session opened = new Session(login, replies, all.allowance(), key);
        all.addUser(login.key());
        session = opened;
        framer.allow(server.model().limits().requestBytes());
        opened.greet();
    }

    private void fail(AmbitException reason) {
        if (!ended) {
            replies.last(reason);
            release();
        }
    }

    private void release() {
        if (!ended) {
            ended = true;
            Session open = session;
            all.remove(key, open == null ? null : open.userKey());
            Optional.ofNullable(open).ifPresent(Session::close);
            replies.close();
        }
    }
}
