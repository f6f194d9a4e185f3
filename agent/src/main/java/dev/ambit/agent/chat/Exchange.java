package dev.ambit.agent.chat;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.io.ByteStreams;
import com.google.common.util.concurrent.ThreadFactoryBuilder;
import dev.langchain4j.exception.HttpException;
import dev.langchain4j.http.client.HttpClient;
import dev.langchain4j.http.client.HttpClientBuilder;
import dev.langchain4j.http.client.HttpRequest;
import dev.langchain4j.http.client.SuccessfulHttpResponse;
import dev.langchain4j.http.client.sse.ServerSentEventListener;
import dev.langchain4j.http.client.sse.ServerSentEventParser;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.ProxySelector;
import java.net.URI;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import org.jspecify.annotations.Nullable;

/**
 * LangChain4j's transport for one request. Its own cannot be closed while a stream is silent, so each stall would keep a
 * thread and a socket, and the provider would go on working for a user who has left.
 */
final class Exchange implements HttpClientBuilder, HttpClient, AutoCloseable {
    private static final Duration CONNECT = Duration.ofSeconds(15);
    private static final int MOST_BYTES = 32 << 20;
    private static final int MOST_ERROR_BYTES = 2000;

    /** HTTP/1.1, since some local servers fail on an offer to upgrade. */
    private static final java.net.http.HttpClient HTTP = java.net.http.HttpClient.newBuilder()
            .version(java.net.http.HttpClient.Version.HTTP_1_1)
            .connectTimeout(CONNECT)
            .proxy(ProxySelector.getDefault())
            .build();

    private static final Executor READERS = Executors.newCachedThreadPool(new ThreadFactoryBuilder()
            .setNameFormat("ambit-model-%d")
            .setDaemon(true)
            .build());

    private volatile long heardAt = System.nanoTime();
    private @Nullable CompletableFuture<HttpResponse<InputStream>> response;

    boolean isSilentFor(Duration time) {
        return System.nanoTime() - heardAt > time.toNanos();
    }

    @Override
    @SuppressWarnings("FutureReturnValueIgnored") // The listener hears of every outcome.
    public void execute(HttpRequest request, ServerSentEventParser parser, ServerSentEventListener listener) {
        java.net.http.HttpRequest.Builder post = java.net.http.HttpRequest.newBuilder(URI.create(request.url()))
                .POST(java.net.http.HttpRequest.BodyPublishers.ofString(request.body()));
        request.headers().forEach((name, values) -> values.forEach(value -> post.header(name, value)));
        response = HTTP.sendAsync(post.build(), HttpResponse.BodyHandlers.ofInputStream());
        response.thenAcceptAsync(opened -> read(opened, parser, listener), READERS)
                .exceptionally(error -> {
                    listener.onError(error);
                    return null;
                });
    }

    @Override
    public void close() {
        if (response != null && !response.cancel(true) && !response.isCompletedExceptionally()) {
            org.apache.commons.io.IOUtils.closeQuietly(response.join().body());
        }
    }

    private void read(
            HttpResponse<InputStream> opened, ServerSentEventParser parser, ServerSentEventListener listener) {
        try (InputStream body = ByteStreams.limit(opened.body(), MOST_BYTES)) {
            if (opened.statusCode() != 200) {
                throw new HttpException(opened.statusCode(), new String(body.readNBytes(MOST_ERROR_BYTES), UTF_8));
            }
            listener.onOpen(SuccessfulHttpResponse.builder()
                    .statusCode(200)
                    .headers(opened.headers().map())
                    .build());
            parser.parse(noticing(body), listener);
            listener.onClose();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private InputStream noticing(InputStream body) {
        return new FilterInputStream(body) {
            @Override
            public int read(byte[] bytes, int offset, int length) throws IOException {
                int count = super.read(bytes, offset, length);
                heardAt = System.nanoTime();
                return count;
            }
        };
    }

    @Override
    public SuccessfulHttpResponse execute(HttpRequest request) {
        throw new UnsupportedOperationException("every reply is streamed");
    }

    @Override
    public HttpClient build() {
        return this;
    }

    @Override
    public Duration connectTimeout() {
        return CONNECT;
    }

    @Override
    public HttpClientBuilder connectTimeout(Duration ignored) {
        return this;
    }

    @Override
    public Duration readTimeout() {
        return CONNECT;
    }

    @Override
    public HttpClientBuilder readTimeout(Duration ignored) {
        return this;
    }
}
