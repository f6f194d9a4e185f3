package dev.ambit.server;

import io.javalin.http.Context;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.SelectionKey;
import java.nio.channels.SocketChannel;
import java.util.concurrent.Executor;
import org.eclipse.jetty.ee10.servlet.ServletContextRequest;
import org.eclipse.jetty.io.EndPoint;
import org.eclipse.jetty.io.ManagedSelector;
import org.eclipse.jetty.io.SocketChannelEndPoint;
import org.eclipse.jetty.server.Connector;
import org.eclipse.jetty.util.BufferUtil;

/**
 * A socket that can tell whether its client has closed it. Only a read shows that, and Jetty reads nothing while a
 * request is answered. So this reads ahead, below TLS, and keeps for Jetty whatever comes before the end.
 */
final class ClientSocket extends SocketChannelEndPoint {
    /** Room for TLS's goodbye and some pipelined requests. Behind more than that, the end is not seen. */
    private static final int MOST_AHEAD = 16 << 10;

    private final Executor executor;
    private ByteBuffer ahead = BufferUtil.EMPTY_BUFFER;
    private boolean ended;

    ClientSocket(SocketChannel channel, ManagedSelector selector, SelectionKey key, Connector connector) {
        super(channel, selector, key, connector.getScheduler());
        this.executor = connector.getExecutor();
        setIdleTimeout(connector.getIdleTimeout());
    }

    static ClientSocket of(Context request) {
        EndPoint end = ServletContextRequest.getServletContextRequest(request.req())
                .getConnectionMetaData()
                .getConnection()
                .getEndPoint();
        return (ClientSocket) (end instanceof EndPoint.Wrapper tls ? tls.unwrap() : end);
    }

    /** Never waits. */
    synchronized boolean hasEnded() {
        if (ahead.capacity() == 0) {
            ahead = BufferUtil.allocate(MOST_AHEAD);
        }
        int start = BufferUtil.flipToFill(ahead);
        try {
            int count;
            do {
                count = getChannel().read(ahead);
            } while (count > 0);
            ended |= count < 0;
        } catch (IOException reset) {
            ended = true;
        } finally {
            BufferUtil.flipToFlush(ahead, start);
        }
        offerWhatIsAhead();
        return ended;
    }

    @Override
    public synchronized int fill(ByteBuffer buffer) throws IOException {
        return ahead.hasRemaining() ? BufferUtil.append(buffer, ahead) : super.fill(buffer);
    }

    @Override
    protected void needsFillInterest() {
        if (!offerWhatIsAhead()) {
            super.needsFillInterest();
        }
    }

    /** The selector wakes Jetty only for bytes that are still in the socket. */
    private synchronized boolean offerWhatIsAhead() {
        if (ahead.hasRemaining() && isFillInterested()) {
            executor.execute(getFillInterest()::fillable);
        }
        return ahead.hasRemaining();
    }
}
