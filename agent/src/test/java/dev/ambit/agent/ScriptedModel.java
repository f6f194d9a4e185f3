package dev.ambit.agent;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.collect.Iterables;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.ambit.agent.json.Json;
import dev.ambit.fixture.ModelDraft;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Function;

/** An OpenAI-compatible server on loopback that follows a script for each question, and keeps what it was sent. */
public final class ScriptedModel implements AutoCloseable {
    /** What to do with one request. */
    public interface Reply {
        void send(HttpExchange exchange) throws IOException, InterruptedException;
    }

    final List<JsonNode> requests = new CopyOnWriteArrayList<>();
    final CountDownLatch hungUp = new CountDownLatch(1);

    private final Map<String, Deque<Reply>> scripts = new ConcurrentHashMap<>();
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final HttpServer server;
    private volatile Function<JsonNode, Reply> provider =
            request -> requireNonNullElse(scripts.get(questionOf(request)).poll(), fails(400));

    public ScriptedModel() {
        try {
            server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        server.setExecutor(threads);
        server.createContext("/v1/chat/completions", this::serve);
        server.createContext("/openai/deployments/", this::serve);
        server.start();
    }

    public ModelDraft serving(ModelDraft model, Path folder) {
        return model.withPasswords()
                .with("agent", "{baseUrl: '" + url() + "/v1', model: 'scripted', apiKey: 'the-key'}")
                .withText("agent.store.file", folder.resolve("conversations.db"));
    }

    public void on(String question, Reply... replies) {
        scripts.put(question, new ArrayDeque<>(List.of(replies)));
    }

    String url() {
        return "http://127.0.0.1:" + server.getAddress().getPort();
    }

    /** From now on, replies depend on the request and not on a script. */
    void behave(Function<JsonNode, Reply> imitation) {
        provider = imitation;
    }

    /** All that was sent while a question was answered. */
    public String sentFor(String question) {
        return requests.stream()
                .filter(request -> questionOf(request).equals(question))
                .map(JsonNode::toString)
                .collect(joining("\n"));
    }

    /** What the tools gave, as of the latest request. */
    List<String> toolOutputs() {
        return contents(requests.get(requests.size() - 1), "tool");
    }

    public static Reply says(String... parts) {
        return exchange -> {
            for (String part : parts) {
                chunk(exchange, Map.of("content", part), null);
            }
            finish(exchange, "stop");
        };
    }

    public static Reply runs(String sql) {
        return calls("executeSql", Json.write(Map.of("sql", sql)));
    }

    /** As DeepSeek does: with reasoning first, and the call's id in every chunk. */
    public static Reply calls(String tool, String arguments) {
        return exchange -> {
            int half = arguments.length() / 2;
            chunk(exchange, Map.of("reasoning_content", "Let me see."), null);
            for (Map<String, String> part : List.of(
                    Map.of("name", tool, "arguments", arguments.substring(0, half)),
                    Map.of("arguments", arguments.substring(half)))) {
                chunk(
                        exchange,
                        Map.of(
                                "tool_calls",
                                List.of(Map.of("index", 0, "id", "call_1", "type", "function", "function", part))),
                        null);
            }
            finish(exchange, "tool_calls");
        };
    }

    /** Each delta is lenient JSON. */
    static Reply streams(String finishReason, String... deltas) {
        return exchange -> {
            for (String delta : deltas) {
                chunk(exchange, ModelDraft.parse(delta), null);
            }
            finish(exchange, finishReason);
        };
    }

    static Reply breaksOff(String text) {
        return exchange -> chunk(exchange, Map.of("content", text), null);
    }

    public static Reply stalls(String text) {
        return exchange -> {
            breaksOff(text).send(exchange);
            new CountDownLatch(1).await();
        };
    }

    /** Keeps the stream alive with comments, and notes when the other side hangs up. */
    Reply neverEnds() {
        return exchange -> {
            breaksOff("Well").send(exchange);
            try {
                while (true) {
                    write(exchange, ": keep-alive\n\n");
                    Thread.sleep(50);
                }
            } catch (IOException e) {
                hungUp.countDown();
            }
        };
    }

    static Reply fails(int status) {
        return exchange -> refuses(
                        status, "about " + exchange.getRequestHeaders().getFirst("Authorization"))
                .send(exchange);
    }

    static Reply refuses(int status, String message) {
        return exchange -> {
            exchange.sendResponseHeaders(status, 0);
            write(exchange, Json.write(Map.of("error", Map.of("message", message))));
        };
    }

    @Override
    public void close() {
        threads.shutdownNow();
        server.stop(0);
    }

    private void serve(HttpExchange exchange) throws IOException {
        try (exchange) {
            JsonNode request = Json.MAPPER.readTree(exchange.getRequestBody());
            requests.add(request);
            provider.apply(request).send(exchange);
        } catch (InterruptedException closed) {
            Thread.currentThread().interrupt();
        }
    }

    private static String questionOf(JsonNode request) {
        return Iterables.getLast(contents(request, "user"));
    }

    private static List<String> contents(JsonNode request, String role) {
        return request.get("messages")
                .valueStream()
                .filter(message -> message.get("role").asText().equals(role))
                .map(message -> message.get("content").asText())
                .toList();
    }

    private static void finish(HttpExchange exchange, String reason) throws IOException {
        finish(exchange, reason, 100);
    }

    static void finish(HttpExchange exchange, String reason, int promptTokens) throws IOException {
        chunk(exchange, Map.of(), reason);
        write(
                exchange,
                "data: "
                        + Json.write(Map.of(
                                "choices",
                                List.of(),
                                "usage",
                                Map.of("prompt_tokens", promptTokens, "completion_tokens", 7)))
                        + "\n\n");
        write(exchange, "data: [DONE]\n\n");
    }

    static void chunk(HttpExchange exchange, Object delta, String reason) throws IOException {
        if (exchange.getResponseCode() < 0) {
            exchange.getResponseHeaders().set("Content-Type", "text/event-stream");
            exchange.sendResponseHeaders(200, 0);
        }
        Map<String, Object> choice = new HashMap<>(Map.of("index", 0, "delta", delta));
        choice.put("finish_reason", reason);
        write(exchange, "data: " + Json.write(Map.of("id", "reply", "choices", List.of(choice))) + "\n\n");
    }

    private static void write(HttpExchange exchange, String text) throws IOException {
        exchange.getResponseBody().write(text.getBytes(UTF_8));
        exchange.getResponseBody().flush();
    }
}
