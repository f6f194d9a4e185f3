package dev.ambit.agent;

import static dev.ambit.agent.ScriptedModel.refuses;
import static dev.ambit.agent.ScriptedModel.runs;
import static dev.ambit.agent.ScriptedModel.says;
import static dev.ambit.agent.ScriptedModel.stalls;
import static dev.ambit.agent.ScriptedModel.streams;
import static java.time.format.DateTimeFormatter.RFC_1123_DATE_TIME;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.collect.Iterables;
import dev.ambit.agent.ScriptedModel.Reply;
import dev.ambit.agent.chat.AgentSettings;
import dev.ambit.agent.chat.Chat;
import dev.ambit.agent.chat.EndpointCheck;
import dev.ambit.agent.chat.Progress;
import dev.ambit.agent.chat.Turn;
import dev.ambit.agent.json.Json;
import dev.ambit.core.Origin;
import dev.ambit.core.engine.SharedEngine;
import dev.ambit.core.model.ModelDocument;
import dev.ambit.fixture.ModelDraft;
import dev.ambit.fixture.Office;
import java.nio.file.Path;
import java.time.Duration;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Local imitations of providers, which reply and refuse as those are documented or reported to. */
class ProviderTest {
    private static final Office OFFICE = new Office();
    private static final String COUNT = "SELECT count(*) FROM note";
    private static final String WIDE = "SELECT n, repeat('so it goes on ', 20) FROM generate_series(1, 50) n";

    @AutoClose
    private final ScriptedModel llm = new ScriptedModel();

    private final List<Turn> turns = new ArrayList<>();
    private final List<Duration> pauses = new ArrayList<>();
    private final StringBuilder shown = new StringBuilder();
    private ModelDraft model;

    @BeforeEach
    void draft(@TempDir Path folder) {
        model = llm.serving(OFFICE.model(), folder);
    }

    @Test
    void geminiGetsItsSignaturesBackAndItsParallelCallsStayApart() throws JsonProcessingException {
        String signed = "extra_content: {google: {thought_signature: 'c2ln'}}, ";
        String call =
                "{tool_calls: [{%sindex: 0, id: '%s', function: {name: 'executeSql', arguments: '{\"sql\": \"SELECT %d\"}'}}]}";
        llm.behave(request -> {
            if (callers(request)
                    .anyMatch(reply -> !reply.at("/tool_calls/0/extra_content/google/thought_signature")
                            .asText()
                            .equals("c2ln"))) {
                return refuses(400, "Function call is missing a thought_signature in functionCall parts.");
            }
            return hasOutput(request)
                    ? says("Done.")
                    : streams("stop", call.formatted(signed, "a", 11), call.formatted("", "b", 22));
        });

        assertThat(answerTo("First")).isEqualTo("Done.");
        assertThat(llm.toolOutputs())
                .satisfiesExactly(
                        first -> assertThat(first).contains("| 11 |"),
                        second -> assertThat(second).contains("| 22 |"));
        turns.set(0, Json.MAPPER.readValue(Json.write(turns.get(0)), Turn.class));
        assertThat(answerTo("Second")).isEqualTo("Done.");
    }

    @Test
    void qwensEmptyIdsAndNamesContinueACall() {
        String piece =
                "{tool_calls: [{index: %d, id: '%s', type: 'function', function: {name: '%s', arguments: '%s'}}]}";
        llm.behave(request -> !hasOutput(request)
                ? streams(
                        "tool_calls",
                        piece.formatted(0, "call_a", "executeSql", "{\"sql\": "),
                        piece.formatted(1, "call_b", "listTables", ""),
                        piece.formatted(0, "", "", "\"SELECT 11\"}"),
                        piece.formatted(1, "", "", "{}"))
                : request.findValuesAsText("tool_call_id").equals(List.of("call_a", "call_b"))
                        ? says("Done.")
                        : refuses(400, "An assistant message with tool_calls must be followed by tool messages."));

        assertThat(answerTo("Go")).isEqualTo("Done.");
        assertThat(llm.toolOutputs().toString()).contains("| 11 |", "- note");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '"',
            value = {"reasoning_content: 'Hm.', | 2", "reasoning_content: '', | 2", "\"\" | 3"})
    void deepSeekGetsItsReasoningBackEvenIfThereWasNone(String reasoning, int requests) {
        llm.behave(request -> callers(request).anyMatch(reply -> !reply.hasNonNull("reasoning_content"))
                ? refuses(400, "The `reasoning_content` in the thinking mode must be passed back to the API.")
                : hasOutput(request)
                        ? says("Done.")
                        : streams(
                                "tool_calls",
                                "{" + reasoning
                                        + " tool_calls: [{index: 0, id: 'a', function: {name: 'listTables'}}]}"));

        assertThat(answerTo("Go")).isEqualTo("Done.");
        assertThat(llm.requests).hasSize(requests);
    }

    @Test
    void aStrictProviderCanTakeOverAConversation() {
        llm.on("First", runs(COUNT), says("Two."));
        ask("First");
        llm.behave(request -> request.findValue("reasoning_content") == null
                ? says("Yes.")
                : refuses(400, "property 'reasoning_content' is unsupported"));

        assertThat(answerTo("Sure?")).isEqualTo("Yes.");
    }

    @ParameterizedTest
    @CsvSource({"eos, ", "length, did not finish", "content_filter, declined"})
    void onlyAWholeReplyIsAnAnswer(String reason, String error) {
        llm.on("Go", streams(reason, "{content: 'Two.'}"));

        if (error == null) {
            assertThat(answerTo("Go")).isEqualTo("Two.");
        } else {
            assertThat(failureOf("Go")).contains(error);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"<think>Hm, a < b.</think>\n\n", "\n<think>\n</think>", "Hm.\n</think>\n\n", ""})
    void reasoningInTagsIsNoPartOfTheAnswer(String reasoning) {
        llm.on("Go", says((reasoning + "<b> and <think> are tags.").split("")));

        assertThat(answerTo("Go")).isEqualTo("<b> and <think> are tags.");
        assertThat(shown).hasToString("<b> and <think> are tags.");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "/", "/chat/completions"})
    void azureGetsItsQueryAndItsHeader(String ending) {
        model.withText("agent.baseUrl", llm.url() + "/openai/deployments/gpt" + ending + "?api-version=2024-10-21");
        llm.on("Go", exchange -> {
            boolean found = exchange.getRequestURI()
                    .toString()
                    .equals("/openai/deployments/gpt/chat/completions?api-version=2024-10-21");
            boolean known = "the-key".equals(exchange.getRequestHeaders().getFirst("api-key"));
            (!found ? refuses(404, "Resource not found") : !known ? refuses(401, "Access denied") : says("Two."))
                    .send(exchange);
        });

        assertThat(answerTo("Go")).isEqualTo("Two.");
    }

    @ParameterizedTest
    @CsvSource({"Retry-After, 2", "retry-after-ms, 2000"})
    void aPauseIsAsLongAsTheProviderAsks(String header, String value) {
        llm.on("Go", limited(header, value), says("Two."));

        assertThat(answerTo("Go")).isEqualTo("Two.");
        assertThat(pauses).containsExactly(Duration.ofSeconds(2));
    }

    @Test
    void aPauseThatOutlastsTheQuestionIsNotBegun() {
        llm.on(
                "Go",
                limited(
                        "Retry-After",
                        RFC_1123_DATE_TIME.format(
                                ZonedDateTime.now(ZoneOffset.UTC).plusHours(1))));

        assertThat(failureOf("Go")).contains("is busy", "HTTP 429", "asks for a pause of");
        assertThat(pauses).isEmpty();
    }

    @Test
    void theSecondSilenceIsTheLast() {
        model.with("agent.stallSeconds", "2");
        llm.on("Go", stalls(""), stalls(""), says("Unreached."));

        assertThat(failureOf("Go")).contains("did not answer in time", "silent for 2 s", "2 attempts");
        assertThat(pauses).hasSize(1);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "This model's maximum context length is 4096 tokens.",
                "Range of input length should be [1, 4096]",
                "The input token count (9000) exceeds the maximum number of tokens allowed (4096)."
            })
    void aRequestThatIsTooLongLosesItsHistoryAndThenSomeRows(String words) {
        llm.on("Earlier", runs(WIDE), says("Many."));
        ask("Earlier");
        llm.behave(request ->
                tokens(request) > 4096 ? refuses(400, words) : hasOutput(request) ? says("Done.") : runs(WIDE));

        assertThat(answerTo("Go")).isEqualTo("Done.");
        assertThat(Iterables.getLast(llm.requests).toString())
                .contains("read-only PostgreSQL", "| 1 | so it goes", "there is more")
                .doesNotContain("Earlier", "that is all");
        assertThat(turns.get(1).rounds().get(0).calls().get(0).output().result().rows())
                .hasSize(50);
    }

    @Test
    void whatCannotBeMadeToFitFails() {
        llm.behave(request -> refuses(400, "context length exceeded"));

        assertThat(failureOf("Go")).contains("more than the language model can read", "agent.contextTokens");
    }

    @ParameterizedTest
    @CsvSource({", 3", "4096, 2"})
    void noAnswerRestsOnAPromptThatOllamaHasCut(String contextTokens, int requests) {
        if (contextTokens != null) {
            model.with("agent.contextTokens", contextTokens);
        }
        llm.behave(ollama(request -> hasOutput(request) ? says("Done.") : runs(WIDE)));

        assertThat(answerTo("Go")).isEqualTo("Done.");
        assertThat(shown).hasToString("Done.");
        assertThat(llm.requests).hasSize(requests);
    }

    @Test
    void theCheckNamesWhatIsWrong() {
        Function<JsonNode, Reply> able =
                request -> hasOutput(request) ? says("Planets.") : ScriptedModel.calls("listTables", "{}");

        assertThat(check(able)).startsWith("NOTE").contains("scripted called a tool");
        assertThat(check(ollama(able))).startsWith("WARNING").contains("OLLAMA_CONTEXT_LENGTH");
        assertThat(check(request -> says("I cannot."))).startsWith("ERROR").contains("without calling a tool");
        assertThat(check(request -> ScriptedModel.calls("listTables", "{")))
                .startsWith("ERROR")
                .contains("not JSON");
        assertThat(check(request -> refuses(400, "gemma does not support tools")))
                .contains("cannot call tools");
        assertThat(check(request -> refuses(404, "no model 'scripted'")))
                .contains("agent.model", "no model 'scripted'");
        assertThat(check(request -> refuses(429, "insufficient_quota"))).contains("used up");
        assertThat(check(request -> refuses(401, "the-key is wrong"))).contains("agent.apiKey", "*** is wrong");
    }

    /** Drops what does not fit, and says nothing but the count of what it has read. */
    private static Function<JsonNode, Reply> ollama(Function<JsonNode, Reply> model) {
        return request -> tokens(request) <= 4096
                ? model.apply(request)
                : exchange -> {
                    ScriptedModel.chunk(exchange, Map.of("content", "What was the question?"), null);
                    ScriptedModel.finish(exchange, "stop", 1400);
                };
    }

    private static int tokens(JsonNode request) {
        return request.toString().length() / 4;
    }

    private static Reply limited(String header, String value) {
        return exchange -> {
            exchange.getResponseHeaders().set(header, value);
            refuses(429, "Rate limit reached").send(exchange);
        };
    }

    private static Stream<JsonNode> callers(JsonNode request) {
        return request.get("messages").valueStream().filter(message -> message.has("tool_calls"));
    }

    private static boolean hasOutput(JsonNode request) {
        return Iterables.getLast(request.get("messages")).get("role").asText().equals("tool");
    }

    private String check(Function<JsonNode, Reply> provider) {
        llm.behave(provider);
        EndpointCheck.Outcome outcome = EndpointCheck.run(settings(), "PostgreSQL");
        return outcome.grade() + " " + outcome.text();
    }

    private String answerTo(String question) {
        Turn turn = ask(question);
        assertThat(turn.error()).isNull();
        return Iterables.getLast(turn.rounds()).text();
    }

    private String failureOf(String question) {
        Turn turn = ask(question);
        assertThat(turn.error().sqlState()).isEqualTo("38000");
        assertThat(turn.error().message()).doesNotContain("HTTP", "agent.");
        return turn.error().toString();
    }

    private AgentSettings settings() {
        return AgentSettings.read(ModelDocument.read(model.write(), Map.of()));
    }

    private Turn ask(String question) {
        try (SharedEngine engine = SharedEngine.open(model.write())) {
            Chat chat = new Chat(
                    settings(), new Asker(engine, new Origin("head", "test")), new Origin.Topic("c", question));
            turns.add(chat.answer(List.copyOf(turns), new Progress() {
                @Override
                public void text(String more) {
                    shown.append(more);
                }

                @Override
                public void retry() {
                    shown.setLength(0);
                }

                @Override
                public void waiting(Duration pause) {
                    pauses.add(pause);
                }
            }));
            return Iterables.getLast(turns);
        }
    }
}
