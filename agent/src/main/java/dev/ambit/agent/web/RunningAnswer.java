package dev.ambit.agent.web;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.ambit.agent.access.Clearance;
import dev.ambit.agent.chat.Chat;
import dev.ambit.agent.chat.Progress;
import dev.ambit.agent.chat.Turn;
import dev.ambit.agent.json.Json;
import dev.ambit.agent.json.Problem;
import dev.ambit.agent.tools.ToolOutput;
import dev.ambit.core.Origin;
import io.javalin.http.Context;
import io.micrometer.core.instrument.MeterRegistry;
import java.io.IOException;
import java.io.OutputStream;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * An answer that is under way, as server-sent events. One thread reports. Any number of requests read, each from the first event on
 * and in its own thread.
 */
final class RunningAnswer implements Progress {
    /** A comment is sent whenever there is nothing else, so that a proxy neither gives up nor misses a lost client. */
    private static final Duration HEARTBEAT = Duration.ofMillis(500);

    private static final String WAITING = "waiting";

    /** Which events a reader is sent. */
    enum Share {
        /** Those that every client knows. */
        PLAIN,
        ALL,
        /** Only that it began and how it ended. The stored turn then decides what the reader may see. */
        ENDS
    }

    private record Event(String name, String text) {
        boolean isLast() {
            return name.equals("done") || name.equals("error");
        }
    }

    final String owner;
    final Origin.Topic topic;
    final Chat chat;

    /** Its turn's place in the conversation, from 0. */
    final int index;

    private final String digest;
    private final List<Turn> earlier;
    private final MeterRegistry meters;
    private final List<Event> events = new ArrayList<>();
    private final List<Turn.Call> calls = new ArrayList<>();

    RunningAnswer(
            String owner, Origin.Topic topic, Chat chat, List<Turn> earlier, String digest, MeterRegistry meters) {
        this.owner = owner;
        this.topic = topic;
        this.chat = chat;
        this.earlier = earlier;
        this.index = earlier.size();
        this.digest = digest;
        this.meters = meters;
        add("start", Map.of("conversation", topic.conversation()));
    }

    Turn answer() {
        return chat.answer(earlier, this);
    }

    @Override
    public void text(String more) {
        add("text", Map.of("text", more));
    }

    @Override
    public void spent(int inputTokens, int outputTokens) {
        meters.counter("ambit.llm.tokens", "kind", "input").increment(inputTokens);
        meters.counter("ambit.llm.tokens", "kind", "output").increment(outputTokens);
    }

    @Override
    public void retry() {
        add("retry", Map.of());
    }

    @Override
    public void waiting(Duration pause) {
        add(WAITING, Map.of("seconds", Math.max(1, pause.toSeconds())));
    }

    @Override
    public void calling(String tool, String arguments) {
        add("call", new TurnView.Call(tool, arguments, null, null));
    }

    @Override
    public synchronized void called(Turn.Call call) {
        calls.add(call);
        add("result", TurnView.Call.of(call));
    }

    void end(@Nullable Problem error) {
        add(error == null ? "done" : "error", error == null ? Map.of() : error);
    }

    /**
     * What a reader who comes late may be sent. The events so far were made under the access of their time, which may have narrowed
     * since: by a change to the user or the model, or in the other rows that some policies read.
     */
    synchronized Share shareFor(Clearance clearance) {
        boolean mayHaveNarrowed = !digest.equals(clearance.digest())
                || earlier.stream().anyMatch(turn -> turn.used() != null && clearance.dependsOnOtherRows(turn.used()))
                || calls.stream().map(Turn.Call::output).anyMatch(output -> mayHaveNarrowed(output, clearance));
        return mayHaveNarrowed ? Share.ENDS : Share.ALL;
    }

    /** An error about a value may quote it. */
    private static boolean mayHaveNarrowed(ToolOutput output, Clearance clearance) {
        return (output.error() != null && output.error().sqlState().startsWith("22"))
                || (output.result() != null
                        && output.result().limited().stream().anyMatch(clearance::dependsOnOtherRows));
    }

    /** Returns after the last event, or when the client has left. */
    void writeTo(Context request, Share share) {
        request.contentType("text/event-stream; charset=utf-8").header("X-Accel-Buffering", "no");
        try {
            OutputStream out = request.res().getOutputStream();
            for (int sent = 0; ; ) {
                List<Event> next = after(sent);
                String text = next.stream()
                        .filter(event -> isWithin(share, event))
                        .map(Event::text)
                        .collect(joining());
                out.write((text.isEmpty() ? ":\n\n" : text).getBytes(UTF_8));
                out.flush();
                sent += next.size();
                if (next.stream().anyMatch(Event::isLast)) {
                    return;
                }
            }
        } catch (IOException left) {
            // There is nobody to tell.
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private static boolean isWithin(Share share, Event event) {
        return switch (share) {
            case PLAIN -> !event.name().equals(WAITING);
            case ALL -> true;
            case ENDS -> event.name().equals("start") || event.isLast();
        };
    }

    @SuppressWarnings("WaitNotInLoop") // To wake early only sends a heartbeat early.
    private synchronized List<Event> after(int sent) throws InterruptedException {
        if (sent == events.size()) {
            wait(HEARTBEAT.toMillis());
        }
        return List.copyOf(events.subList(sent, events.size()));
    }

    private synchronized void add(String name, Object data) {
        events.add(new Event(name, "event: " + name + "\ndata: " + Json.write(data) + "\n\n"));
        notifyAll();
    }
}
