package dev.ambit.server;

import com.google.common.base.Throwables;
import com.google.common.net.InetAddresses;
import dev.ambit.error.AmbitException;
import dev.ambit.error.SqlState;
import dev.ambit.server.settings.Tls;
import io.javalin.Javalin;
import io.javalin.compression.CompressionStrategy;
import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import io.javalin.http.Header;
import io.javalin.http.HttpStatus;
import io.javalin.router.Endpoint;
import io.javalin.util.JavalinException;
import io.micrometer.core.instrument.MeterRegistry;
import java.net.URI;
import java.nio.channels.SelectionKey;
import java.nio.channels.SocketChannel;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.eclipse.jetty.io.ManagedSelector;
import org.eclipse.jetty.io.SocketChannelEndPoint;
import org.eclipse.jetty.server.HttpConfiguration;
import org.eclipse.jetty.server.HttpConnectionFactory;
import org.eclipse.jetty.server.SecureRequestCustomizer;
import org.eclipse.jetty.server.ServerConnector;
import org.eclipse.jetty.server.handler.GracefulHandler;
import org.eclipse.jetty.util.ssl.SslContextFactory;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** The one Jetty, and the rules that hold for every route. */
final class Listener implements AutoCloseable {
    /** Room for a token with many claims. */
    private static final int HEADER_BYTES = 32 << 10;

    private static final int LAST_RESPONSES_MILLIS = 3000;
    private static final int IDLE_AT_STOP_MILLIS = 100;

    private final Javalin javalin;
    private final URI url;

    Listener(Address address, @Nullable Tls tls, MeterRegistry meters, Consumer<RoutesConfig> routes) {
        String host = InetAddresses.toUriString(address.host());
        javalin = Javalin.create(config -> {
            config.startup.showJavalinBanner = false;
            config.startup.showOldJavalinVersionWarning = false;
            config.startup.startupWatcherEnabled = false;
            config.http.compressionStrategy = CompressionStrategy.NONE;
            config.http.prefer405over404 = true;
            config.jetty.addConnector((jetty, http) -> connector(jetty, http, address, tls));
            config.jetty.modifyServer(jetty -> jetty.insertHandler(new GracefulHandler()));
            config.requestLogger.http((request, millis) -> count(meters, request, millis));
            config.routes.before(Listener::guard);
            routes.accept(config.routes);
        });
        try {
            javalin.start();
        } catch (JavalinException e) {
            throw new AmbitException(
                            SqlState.IO_ERROR,
                            "cannot listen on " + host + ":" + address.port() + ": "
                                    + Throwables.getRootCause(e).getMessage())
                    .withHint("Choose another with --port.");
        }
        url = URI.create((tls == null ? "http://" : "https://") + host + ":" + javalin.port());
    }

    URI url() {
        return url;
    }

    @Override
    public void close() {
        javalin.jettyServer().server().setStopTimeout(LAST_RESPONSES_MILLIS);
        try {
            javalin.stop();
        } catch (JavalinException e) {
            LoggerFactory.getLogger(Listener.class).warn("Some requests were cut off by the stop");
        }
    }

    private static ServerConnector connector(
            org.eclipse.jetty.server.Server jetty, HttpConfiguration http, Address address, @Nullable Tls tls) {
        http.setRequestHeaderSize(HEADER_BYTES);
        // Without this, Jetty may hand a request the value of an earlier header that differs only in case.
        http.setHeaderCacheCaseSensitive(true);
        SslContextFactory.Server ssl = null;
        if (tls != null) {
            ssl = new SslContextFactory.Server();
            ssl.setSslContext(tls.context());
            // A balancer's probe names an address, which the certificate does not.
            http.addCustomizer(new SecureRequestCustomizer(false));
        }
        ServerConnector connector = new ServerConnector(jetty, ssl, new HttpConnectionFactory(http)) {
            @Override
            protected SocketChannelEndPoint newEndPoint(
                    SocketChannel channel, ManagedSelector selector, SelectionKey key) {
                return new ClientSocket(channel, selector, key, this);
            }
        };
        connector.setHost(address.host().getHostAddress());
        connector.setPort(address.port());
        connector.setShutdownIdleTimeout(IDLE_AT_STOP_MILLIS);
        return connector;
    }

    /** A browser sends its cookie or a remembered password along with whatever another site makes it ask. */
    private static void guard(Context request) {
        request.header("Cache-Control", "no-store").header("X-Content-Type-Options", "nosniff");
        if (!request.req().getMethod().equals("GET") && isFromAnotherSite(request)) {
            request.status(HttpStatus.FORBIDDEN)
                    .result("A request from another site is refused.\n")
                    .skipRemainingHandlers();
        }
    }

    private static boolean isFromAnotherSite(Context request) {
        String site = request.header("Sec-Fetch-Site");
        if (site != null) {
            return !site.equals("same-origin") && !site.equals("none");
        }
        String origin = request.header(Header.ORIGIN);
        return origin != null && !origin.endsWith("://" + request.header(Header.HOST));
    }

    private static void count(MeterRegistry meters, Context request, float millis) {
        Endpoint endpoint = request.endpoints().lastHttpEndpoint();
        meters.timer(
                        "ambit.http.requests",
                        "route",
                        endpoint == null ? "none" : endpoint.path,
                        "status",
                        Integer.toString(request.statusCode()))
                .record((long) (millis * 1000), TimeUnit.MICROSECONDS);
    }
}
