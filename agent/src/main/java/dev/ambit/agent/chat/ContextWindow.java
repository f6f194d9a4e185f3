package dev.ambit.agent.chat;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.function.Function;
import java.util.regex.Pattern;

/** How much a language model can read at once: what the settings say, or less once a request has proved too long. */
final class ContextWindow {
    static final String ADVICE = "Give the model a larger context, on Ollama with OLLAMA_CONTEXT_LENGTH, "
            + "and set agent.contextTokens to its size";

    /** Fewer than English has, and about as many as Chinese. */
    private static final int BYTES_PER_TOKEN = 3;

    private static final int MOST_CHARACTERS_PER_TOKEN = 5;
    private static final int OLLAMAS_DEFAULT = 4096;

    /** No context is so small. A lower count is some gateway's placeholder. */
    private static final int LEAST_CREDIBLE_TOKENS = 500;

    /** Tokenizers split text at least so finely. A fifth is allowed for the request's own syntax. */
    private static final Pattern WORD = Pattern.compile("\\p{L}+|\\p{N}+");

    /** Fields that a provider may take without counting them. */
    private static final Pattern UNCOUNTED =
            Pattern.compile("\"(?:reasoning_content|thought_signature|id|tool_call_id)\":\"(?:[^\"\\\\]++|\\\\.)*+\"");

    private long mostBytes;
    private boolean hasShrunk;

    /** Zero for a size that is not known. */
    ContextWindow(int tokens) {
        mostBytes = tokens == 0 ? Long.MAX_VALUE : bytesFor(tokens);
    }

    /** The request for as much of a transcript as fits. */
    String fit(Transcript transcript, Function<Transcript, String> write) {
        Transcript kept = transcript;
        String request = write.apply(kept);
        while (size(request) > mostBytes) {
            kept = kept.shorter()
                    .orElseThrow(
                            () -> Mishap.TOO_LONG.error("The request does not fit the model's context. " + ADVICE));
            request = write.apply(kept);
        }
        return request;
    }

    /** Ollama cuts a prompt without a word. The only sign is that it counts fewer tokens than the text can have. */
    static boolean wasCut(String request, int tokensRead) {
        String counted = UNCOUNTED.matcher(request).replaceAll("");
        return tokensRead >= LEAST_CREDIBLE_TOKENS
                && tokensRead < counted.length() / MOST_CHARACTERS_PER_TOKEN
                && tokensRead < WORD.matcher(counted).results().count() * 4 / 5;
    }

    void shrinkAfterRefusal(String request) {
        mostBytes = size(request) * 2 / 3;
        hasShrunk = true;
    }

    /** Whole messages are dropped, so the context may be much larger than what was read. */
    void shrinkAfterCut(String request, int tokensRead) {
        shrinkAfterRefusal(request);
        mostBytes = Math.min(mostBytes, bytesFor(Math.max(tokensRead, OLLAMAS_DEFAULT)));
    }

    boolean hasShrunk() {
        return hasShrunk;
    }

    /** A quarter is left for the reply. */
    private static long bytesFor(long tokens) {
        return tokens * BYTES_PER_TOKEN * 3 / 4;
    }

    private static long size(String request) {
        return request.getBytes(UTF_8).length;
    }
}
