package dev.ambit.pgwire;

import static java.util.Objects.requireNonNull;

import com.google.common.net.InetAddresses;
import dev.ambit.error.AmbitException;
import dev.ambit.error.SqlState;
import dev.ambit.pgwire.protocol.Framer;
import dev.ambit.postgres.PostgresKind;
import dev.ambit.server.Entrance;
import dev.ambit.server.ServerContext;
import dev.ambit.server.settings.Tls;
import dev.ambit.source.SourceKind;
import io.javalin.config.RoutesConfig;
import io.micrometer.core.instrument.Gauge;
import io.netty.bootstrap.ServerBootstrap;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelInitializer;
import io.netty.channel.ChannelOption;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.MultiThreadIoEventLoopGroup;
import io.netty.channel.nio.NioIoHandler;
import io.netty.channel.socket.nio.NioServerSocketChannel;
import io.netty.util.concurrent.DefaultThreadFactory;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Serves PostgreSQL's protocol on a port of its own, at the server's address. */
public final class PostgresGateway implements Entrance {
    private final int wantedPort;

    /** A query waits for the source on one of these, so that no event loop ever does. */
    private final ExecutorService workers = Executors.newCachedThreadPool(new DefaultThreadFactory("ambit-pg", true));

    private @Nullable EventLoopGroup loops;
    private @Nullable OpenConnections connections;
    private int port;

    /** 0 is any free port. */
    public PostgresGateway(int port) {
        this.wantedPort = port;
    }

    /** Known once the server has started. */
    public int port() {
        return port;
    }

    @Override
    public void open(ServerContext server, RoutesConfig routes) {
        SourceKind kind = server.model().current().engine().model().source().kind();
        if (!(kind instanceof PostgresKind)) {
            throw new AmbitException(
                            SqlState.UNSUPPORTED,
                            "PostgreSQL's protocol cannot serve a " + kind.name()
                                    + " source: its clients send PostgreSQL's SQL, and Ambit never translates")
                    .withHint("Leave out --pg-port, and connect by JDBC, HTTP or MCP.");
        }
        Tls tls = server.model().current().settings().tls();
        InetAddress host = server.address().host();
        if (tls == null && !host.isLoopbackAddress()) {
            throw new AmbitException(SqlState.BAD_MODEL, "off loopback, PostgreSQL's protocol is served only over TLS")
                    .withHint("Set server.tls in the model.");
        }
        OpenConnections all = new OpenConnections(server);
        connections = all;
        loops = new MultiThreadIoEventLoopGroup(
                new DefaultThreadFactory("ambit-pg-io", true), NioIoHandler.newFactory());
        ChannelFuture bound = new ServerBootstrap()
                .group(loops)
                .channel(NioServerSocketChannel.class)
                .childOption(ChannelOption.SO_KEEPALIVE, true)
                .childHandler(new ChannelInitializer<>() {
                    @Override
                    protected void initChannel(Channel channel) {
                        Framer framer = new Framer(tls == null ? null : tls.context());
                        channel.pipeline().addLast(framer, new Connection(channel, framer, server, all, workers));
                    }
                })
                .bind(host, wantedPort)
                .awaitUninterruptibly();
        if (!bound.isSuccess()) {
            throw new AmbitException(
                            SqlState.IO_ERROR,
                            "cannot listen on " + InetAddresses.toUriString(host) + ":" + wantedPort + ": "
                                    + bound.cause().getMessage())
                    .withHint("Choose another with --pg-port.");
        }
        port = ((InetSocketAddress) bound.channel().localAddress()).getPort();
        Gauge.builder("ambit.postgres.connections", all::count).register(server.meters());
    }

    @Override
    public void sweep() {
        requireNonNull(connections).forEach(Connection::endIfOverdue);
    }

    @Override
    public void close() {
        if (connections != null && loops != null) {
            connections.forEach(
                    connection -> connection.end(new AmbitException(SqlState.STOPPING, "the server is stopping")));
            loops.shutdownGracefully(connections.count() == 0 ? 0 : 200, 2000, TimeUnit.MILLISECONDS)
                    .awaitUninterruptibly();
        }
        workers.shutdown();
    }
}
