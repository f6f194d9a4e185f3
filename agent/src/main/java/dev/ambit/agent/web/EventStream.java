package dev.ambit.agent.web;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.ambit.agent.chat.Progress;
import dev.ambit.agent.chat.Turn;
import dev.ambit.agent.json.Json;
import dev.ambit.agent.json.Problem;
import io.javalin.http.Context;
import io.micrometer.core.instrument.MeterRegistry;
import java.io.IOException;
import java.io.OutputStream;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** A turn as server-sent events. One thread reports, and the request's own thread writes. */
final class EventStream implements Progress {
    /** A comment is sent whenever there is nothing else, so that a proxy neither gives up nor misses a lost client. */
    private static final Duration HEARTBEAT = Duration.ofMillis(500);

    private record Event(String text, boolean last) {}

    private final BlockingQueue<Event> events = new LinkedBlockingQueue<>();

    private final MeterRegistry meters;

    EventStream(String conversation, MeterRegistry meters) {
        this.meters = meters;
        add("start", Map.of("conversation", conversation), false);
    }

    @Override
    public void text(String more) {
        add("text", Map.of("text", more), false);
    }

    @Override
    public void spent(int inputTokens, int outputTokens) {
        meters.counter("ambit.llm.tokens", "kind", "input").increment(inputTokens);
        meters.counter("ambit.llm.tokens", "kind", "output").increment(outputTokens);
    }

    @Override
    public void retry() {
        add("retry", Map.of(), false);
    }

    @Override
    public void calling(String tool, String arguments) {
        add("call", new TurnView.Call(tool, arguments, null, null), false);
    }

    @Override
    public void called(Turn.Call call) {
        add("result", TurnView.Call.of(call), false);
    }

    void end(@Nullable Problem error) {
        add(error == null ? "done" : "error", error == null ? Map.of() : error, true);
    }

    /** Returns after the last event, or when the client has left. */
    void writeTo(Context request) {
        request.contentType("text/event-stream; charset=utf-8").header("X-Accel-Buffering", "no");
        try {
            OutputStream out = request.res().getOutputStream();
            Event event;
            do {
                event = requireNonNullElse(
                        events.poll(HEARTBEAT.toMillis(), TimeUnit.MILLISECONDS), new Event(":\n\n", false));
                out.write(event.text().getBytes(UTF_8));
                out.flush();
            } while (!event.last());
        } catch (IOException left) {
            // There is nobody to tell.
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private void add(String name, Object data, boolean last) {
        events.add(new Event("event: " + name + "\ndata: " + Json.write(data) + "\n\n", last));
    }
}
