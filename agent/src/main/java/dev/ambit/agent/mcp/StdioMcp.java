package dev.ambit.agent.mcp;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.google.common.util.concurrent.ThreadFactoryBuilder;
import dev.ambit.agent.Asker;
import dev.ambit.agent.json.Json;
import dev.ambit.core.Engine;
import dev.ambit.core.Origin;
import dev.ambit.error.AmbitException;
import dev.ambit.error.SqlState;
import dev.ambit.source.run.Stop;
import io.modelcontextprotocol.spec.McpSchema;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Writer;
import java.time.Duration;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import reactor.core.publisher.Mono;

/**
 * MCP on standard input and output. The SDK's own transport reads nothing while a call runs, so it would see neither a
 * cancellation nor the end of the input, at which it also drops the replies that it has yet to write.
 */
public final class StdioMcp {
    /** A script may close the input and then read its replies, so each query still gets this long. */
    private static final Duration GRACE = Duration.ofSeconds(1);

    private static final Duration TICK = Duration.ofMillis(50);

    private final Calls calls;
    private final ExecutorService inTurn = Executors.newSingleThreadExecutor(new ThreadFactoryBuilder()
            .setNameFormat("ambit-mcp")
            .setDaemon(true)
            .build());

    private final AtomicLong callsEnded = new AtomicLong();
    private final Engine engine;
    private final Origin origin;
    private final Writer out;

    private StdioMcp(Engine engine, Origin origin, Writer out) {
        this.calls = Mcp.handler(engine.sourceProduct());
        this.engine = engine;
        this.origin = origin;
        this.out = out;
    }

    /** Returns when the input has ended, and each call has been answered or stopped. */
    public static void serve(Engine engine, Origin origin, InputStream in, Writer out)
            throws IOException, InterruptedException {
        StdioMcp server = new StdioMcp(engine, origin, out);
        BufferedReader lines = new BufferedReader(new InputStreamReader(in, UTF_8));
        try {
            for (String line = lines.readLine(); line != null; line = lines.readLine()) {
                if (!line.isBlank()) {
                    server.receive(line);
                }
            }
        } finally {
            server.finish();
        }
    }

    private void receive(String line) {
        Incoming incoming = Incoming.read(line.getBytes(UTF_8));
        Peer peer = new Peer(new Asker(() -> engine, origin), "");
        if (incoming instanceof Incoming.Invalid invalid) {
            write(invalid.reply());
        } else if (incoming instanceof Incoming.Notification told) {
            calls.handleNotification(peer.asContext(), told.message()).block();
        } else if (incoming instanceof Incoming.Request asked) {
            McpSchema.JSONRPCRequest request = asked.message();
            Mono<McpSchema.JSONRPCResponse> reply = calls.handleRequest(peer.asContext(), request);
            if (request.method().equals(McpSchema.METHOD_TOOLS_CALL)) {
                inTurn.execute(() -> answerCall(reply, peer.asker().stop()));
            } else {
                write(textOf(reply));
            }
        }
    }

    /** Only time in the source counts, since a JVM that has just started is slow to plan. */
    private void finish() throws InterruptedException {
        inTurn.shutdown();
        long call = callsEnded.get();
        long since = System.nanoTime();
        while (!inTurn.awaitTermination(TICK.toMillis(), TimeUnit.MILLISECONDS)) {
            if (call != callsEnded.get()) {
                call = callsEnded.get();
                since = System.nanoTime();
            } else if (engine.health().runningQueries() == 0) {
                since += TICK.toNanos();
            } else if (System.nanoTime() - since > GRACE.toNanos()) {
                stopCalls();
            }
        }
    }

    /** A client that has cancelled a call expects no reply, but a script should learn why its query was cut off. */
    private void answerCall(Mono<McpSchema.JSONRPCResponse> reply, Stop stop) {
        String text = textOf(reply);
        if (!stop.isStopped() || inTurn.isShutdown()) {
            write(text);
        }
        callsEnded.incrementAndGet();
    }

    private static String textOf(Mono<McpSchema.JSONRPCResponse> reply) {
        return Json.write(requireNonNull(reply.block()));
    }

    private void write(String message) {
        try {
            synchronized (out) {
                out.append(message).append('\n').flush();
            }
        } catch (IOException nobodyReads) {
            stopCalls();
        }
    }

    private void stopCalls() {
        calls.stopAll(new AmbitException(SqlState.CANCELLED, "the client has left"));
    }
}
