package dev.ambit.agent.chat;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.io.ByteStreams;
import com.google.common.util.concurrent.ThreadFactoryBuilder;
import dev.ambit.error.AmbitException;
import dev.ambit.error.SqlState;
import dev.langchain4j.http.client.sse.DefaultServerSentEventParser;
import dev.langchain4j.http.client.sse.ServerSentEvent;
import dev.langchain4j.http.client.sse.ServerSentEventListener;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.ProxySelector;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.input.ProxyInputStream;
import org.jspecify.annotations.Nullable;

/**
 * One request, and the stream that answers it. It can be closed while the stream is silent. Otherwise each stall would keep a
 * thread and a socket, and the provider would go on working for a user who has left.
 */
final class Exchange implements AutoCloseable {
    sealed interface Event {
        record Chunk(String json) implements Event {}

        record Refused(Rejection rejection) implements Event {}

        record Broken(Throwable cause) implements Event {}

        record Ended() implements Event {}
    }

    private static final String PATH = "/chat/completions";
    private static final int MOST_BYTES = 32 << 20;
    private static final int MOST_ERROR_BYTES = 2000;

    /** HTTP/1.1, since some local servers fail on an offer to upgrade. */
    private static final HttpClient HTTP = HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .connectTimeout(Duration.ofSeconds(15))
            .proxy(ProxySelector.getDefault())
            .build();

    private static final Executor READERS = Executors.newCachedThreadPool(new ThreadFactoryBuilder()
            .setNameFormat("ambit-model-%d")
            .setDaemon(true)
            .build());

    private final BlockingQueue<Event> events = new LinkedBlockingQueue<>();
    private final CompletableFuture<HttpResponse<InputStream>> response;
    private volatile long heardAt = System.nanoTime();

    @SuppressWarnings("FutureReturnValueIgnored") // Every outcome is an event.
    Exchange(AgentSettings.Endpoint endpoint, String body) {
        response = HTTP.sendAsync(request(endpoint, body), HttpResponse.BodyHandlers.ofInputStream());
        response.thenAcceptAsync(this::read, READERS)
                .whenComplete(
                        (unused, error) -> events.add(error == null ? new Event.Ended() : new Event.Broken(error)));
    }

    @Nullable
    Event poll(Duration time) {
        try {
            return events.poll(time.toMillis(), TimeUnit.MILLISECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new AmbitException(SqlState.CANCELLED, "the question was cancelled");
        }
    }

    boolean isSilentFor(Duration time) {
        return System.nanoTime() - heardAt > time.toNanos();
    }

    @Override
    public void close() {
        if (!response.cancel(true) && !response.isCompletedExceptionally()) {
            IOUtils.closeQuietly(response.join().body());
        }
    }

    /** Azure's URL has a query, and its portal shows the URL with the whole path. It takes a key in a header of its own. */
    private static HttpRequest request(AgentSettings.Endpoint endpoint, String body) {
        URI base = endpoint.baseUrl();
        String path = base.getRawPath().replaceFirst("(" + PATH + ")?/*$", PATH);
        String query = base.getRawQuery() == null ? "" : "?" + base.getRawQuery();
        HttpRequest.Builder post = HttpRequest.newBuilder(
                        URI.create(base.getScheme() + "://" + base.getRawAuthority() + path + query))
                .header("Content-Type", "application/json")
                .POST(HttpRequest.BodyPublishers.ofString(body));
        if (endpoint.apiKey() != null) {
            post.header("Authorization", "Bearer " + endpoint.apiKey());
            if (query.contains("api-version=")) {
                post.header("api-key", endpoint.apiKey());
            }
        }
        return post.build();
    }

    private void read(HttpResponse<InputStream> opened) {
        try (InputStream body = noticing(ByteStreams.limit(opened.body(), MOST_BYTES))) {
            if (opened.statusCode() != 200) {
                events.add(new Event.Refused(Rejection.of(
                        opened.statusCode(), new String(body.readNBytes(MOST_ERROR_BYTES), UTF_8), opened.headers())));
                return;
            }
            new DefaultServerSentEventParser().parse(body, new ServerSentEventListener() {
                @Override
                public void onEvent(ServerSentEvent event) {
                    events.add(event.data().equals("[DONE]") ? new Event.Ended() : new Event.Chunk(event.data()));
                }

                @Override
                public void onError(Throwable error) {
                    events.add(new Event.Broken(error));
                }
            });
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private InputStream noticing(InputStream body) {
        return new ProxyInputStream(body) {
            @Override
            protected void afterRead(int count) {
                heardAt = System.nanoTime();
            }
        };
    }
}
