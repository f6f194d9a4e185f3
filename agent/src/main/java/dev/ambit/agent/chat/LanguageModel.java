package dev.ambit.agent.chat;

import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Ascii;
import com.google.common.base.Throwables;
import com.google.common.util.concurrent.Uninterruptibles;
import dev.ambit.agent.AgentSettings;
import dev.ambit.agent.json.Json;
import dev.ambit.agent.tools.Tool;
import dev.ambit.core.text.Printable;
import dev.ambit.error.AmbitException;
import dev.ambit.error.SqlState;
import dev.ambit.server.Stop;
import dev.langchain4j.agent.tool.ToolSpecification;
import dev.langchain4j.data.message.AiMessage;
import dev.langchain4j.data.message.ChatMessage;
import dev.langchain4j.exception.HttpException;
import dev.langchain4j.model.chat.request.ChatRequest;
import dev.langchain4j.model.chat.response.ChatResponse;
import dev.langchain4j.model.chat.response.StreamingChatResponseHandler;
import dev.langchain4j.model.openai.OpenAiStreamingChatModel;
import dev.langchain4j.model.output.FinishReason;
import dev.langchain4j.model.output.TokenUsage;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Gets whole replies from an OpenAI-compatible endpoint, through streams that may stall, break off or be refused. */
final class LanguageModel {
    private static final Logger LOG = LoggerFactory.getLogger(LanguageModel.class);
    private static final int ATTEMPTS = 4;
    private static final Duration FIRST_PAUSE = Duration.ofMillis(500);
    private static final Duration TICK = Duration.ofMillis(50);

    /** A failed attempt that is worth another. */
    private static final class Setback extends Exception {
        Setback(String what) {
            super(what);
        }
    }

    private final AgentSettings.Endpoint endpoint;
    private final Duration stall;
    private final Stop stop;
    private final List<ToolSpecification> tools;

    LanguageModel(AgentSettings.Endpoint endpoint, Duration stall, Stop stop, String product) {
        this.tools = Stream.of(Tool.values())
                .map(tool -> ToolSpecification.fromJson("{\"name\": %s, \"description\": %s, \"parameters\": %s}"
                        .formatted(
                                Json.write(tool.toolName()), Json.write(tool.description(product)), tool.parameters())))
                .toList();
        this.endpoint = endpoint;
        this.stall = stall;
        this.stop = stop;
    }

    AiMessage reply(List<ChatMessage> messages, Progress progress) {
        ChatRequest request = ChatRequest.builder()
                .messages(List.copyOf(messages))
                .toolSpecifications(tools)
                .build();
        for (int attempt = 1; ; attempt++) {
            try (Exchange exchange = new Exchange()) {
                return whole(await(exchange, request, progress));
            } catch (Setback e) {
                if (attempt == ATTEMPTS) {
                    throw failure(e.getMessage() + ", in the last of " + ATTEMPTS + " attempts");
                }
                progress.retry();
                pause(FIRST_PAUSE.multipliedBy(1L << (attempt - 1)));
            }
        }
    }

    private ChatResponse await(Exchange exchange, ChatRequest request, Progress progress) throws Setback {
        BlockingQueue<Object> events = new LinkedBlockingQueue<>();
        stop.check();
        client(exchange).chat(request, new StreamingChatResponseHandler() {
            @Override
            public void onPartialResponse(String text) {
                events.add(text);
            }

            @Override
            public void onCompleteResponse(ChatResponse response) {
                events.add(response);
            }

            @Override
            public void onError(Throwable error) {
                events.add(error);
            }
        });
        while (true) {
            Object event = poll(events);
            if (event instanceof String text) {
                progress.text(text);
            } else if (event instanceof ChatResponse response) {
                TokenUsage usage = response.tokenUsage();
                if (usage != null) {
                    progress.spent(
                            requireNonNullElse(usage.inputTokenCount(), 0),
                            requireNonNullElse(usage.outputTokenCount(), 0));
                }
                return response;
            } else if (event instanceof Throwable error) {
                throw setback(error);
            } else if (exchange.isSilentFor(stall)) {
                throw new Setback("was silent for " + stall.toSeconds() + " s");
            }
        }
    }

    private OpenAiStreamingChatModel client(Exchange exchange) {
        return OpenAiStreamingChatModel.builder()
                .httpClientBuilder(exchange)
                .baseUrl(endpoint.baseUrl().toString())
                .modelName(endpoint.model())
                .apiKey(endpoint.apiKey())
                // DeepSeek wants its reasoning back, and it and Qwen repeat a call's id in every chunk.
                .returnThinking(true)
                .sendThinking(true)
                .accumulateToolCallId(false)
                .build();
    }

    /** A stream that breaks off completes like any other, but without a reason. */
    private static AiMessage whole(ChatResponse response) throws Setback {
        AiMessage reply = response.aiMessage();
        if (response.finishReason() == null) {
            throw new Setback("broke off its reply");
        }
        if (response.finishReason() == FinishReason.LENGTH || response.finishReason() == FinishReason.CONTENT_FILTER) {
            throw failure("cut its reply short, at its length limit or by its content filter");
        }
        if (!reply.hasToolExecutionRequests()
                && requireNonNullElse(reply.text(), "").isBlank()) {
            throw new Setback("gave an empty reply");
        }
        return reply;
    }

    /** The provider's own words may quote the key, so only the operator's log has them, and without it. */
    private Setback setback(Throwable error) {
        String words =
                Printable.line(Ascii.truncate(Throwables.getRootCause(error).toString(), 500, "…"));
        LOG.warn(
                "The language model failed: {}",
                endpoint.apiKey() == null ? words : words.replace(endpoint.apiKey(), "***"));
        for (Throwable cause : Throwables.getCausalChain(error)) {
            if (cause instanceof HttpException http) {
                int status = http.statusCode();
                if (status < 500 && status != 408 && status != 429) {
                    throw failure("refused the request with HTTP " + status)
                            .withHint("Check the base URL, the model's name and the key.");
                }
                return new Setback("answered with HTTP " + status);
            }
        }
        return new Setback("could not be reached, or sent something else than a reply");
    }

    private @Nullable Object poll(BlockingQueue<Object> events) {
        stop.check();
        try {
            return events.poll(TICK.toMillis(), TimeUnit.MILLISECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new AmbitException(SqlState.CANCELLED, "the question was cancelled");
        }
    }

    /** Up to half as long again, so that those who were refused together do not return together. */
    private void pause(Duration time) {
        Instant end = Instant.now()
                .plusMillis(time.toMillis() + ThreadLocalRandom.current().nextLong(time.toMillis() / 2));
        while (Instant.now().isBefore(end)) {
            stop.check();
            Uninterruptibles.sleepUninterruptibly(TICK);
        }
    }

    private static AmbitException failure(String what) {
        return new AmbitException(SqlState.EXTERNAL, "the language model " + what);
    }
}
