package dev.ambit.agent.chat;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Puts one streamed reply together. LangChain4j's client is not used for this, since it drops Gemini's signatures and an empty
 * reasoning, merges calls that share an index, and takes an unknown reason for the end as none.
 */
final class Chunks {
    private final Progress progress;
    private final ThinkTags text = new ThinkTags();
    private final CallPieces calls = new CallPieces();
    private @Nullable StringBuilder thinking;
    private @Nullable JsonNode usage;
    private String finishReason = "";
    private boolean isEmpty = true;

    Chunks(Progress progress) {
        this.progress = progress;
    }

    void add(JsonNode chunk) {
        isEmpty = false;
        JsonNode choice = chunk.path("choices").path(0);
        JsonNode delta = choice.path("delta");
        String more = text.add(delta.path("content").asText(""));
        if (!more.isEmpty()) {
            progress.text(more);
        }
        if (delta.path("reasoning_content").isTextual()) {
            thinking = (thinking == null ? new StringBuilder() : thinking)
                    .append(delta.path("reasoning_content").textValue());
        }
        delta.path("tool_calls").forEach(calls::add);
        String reason = choice.path("finish_reason").asText("");
        finishReason = reason.isEmpty() ? finishReason : reason.toLowerCase(Locale.ROOT);
        usage = chunk.path("usage").isObject() ? chunk.get("usage") : usage;
    }

    /** Zero if the provider does not say. It may be too high, since only some leave cached tokens out of their count. */
    int tokensRead() {
        return usage == null
                ? 0
                : usage.path("prompt_tokens").asInt()
                        + usage.at("/prompt_tokens_details/cached_tokens").asInt()
                        + usage.path("cache_read_input_tokens").asInt()
                        + usage.path("cache_creation_input_tokens").asInt();
    }

    void reportCost() {
        if (usage != null) {
            progress.spent(
                    usage.path("prompt_tokens").asInt(),
                    usage.path("completion_tokens").asInt());
        }
    }

    /** A stream that breaks off ends like any other, but without a reason. */
    Completion whole() throws Setback {
        if (isEmpty) {
            throw new Setback(
                    Mishap.UNAVAILABLE,
                    "The endpoint sent something else than a stream of chunks: check agent.baseUrl");
        }
        return switch (finishReason) {
            case "stop", "tool_calls", "function_call", "eos", "eos_token", "end_turn", "stop_sequence" -> finished();
            case "length", "model_length" ->
                throw Mishap.UNFINISHED.error("The model cut its reply short at its length limit");
            case "content_filter" -> throw Mishap.FILTERED.error("The provider's content filter cut the reply short");
            default -> throw new Setback(Mishap.UNFINISHED, "The model broke off its reply");
        };
    }

    private Completion finished() throws Setback {
        Optional<String> corrected = text.answerAfterLoneTag();
        Completion reply = new Completion(
                corrected.orElseGet(text::answer), thinking == null ? null : thinking.toString(), calls.wishes());
        if (reply.wishes().isEmpty() && reply.text().isBlank()) {
            throw new Setback(Mishap.UNFINISHED, "The model gave an empty reply");
        }
        if (corrected.isPresent()) {
            progress.retry();
            progress.text(reply.text());
        }
        return reply;
    }
}
