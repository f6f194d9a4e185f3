package dev.ambit.agent.chat;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.base.Throwables;
import com.google.common.collect.Comparators;
import com.google.common.util.concurrent.Uninterruptibles;
import dev.ambit.agent.json.Json;
import dev.ambit.core.text.Printable;
import dev.ambit.source.run.Stop;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.EnumSet;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Gets whole replies from an OpenAI-compatible endpoint, through streams that may stall, break off or be refused. It serves one
 * question, whose time begins when it is made.
 */
final class LanguageModel {
    private static final Logger LOG = LoggerFactory.getLogger(LanguageModel.class);
    private static final int ATTEMPTS = 4;
    private static final int SILENT_ATTEMPTS = 2;
    private static final int LONGEST_QUOTE = 500;
    private static final Duration FIRST_PAUSE = Duration.ofMillis(500);
    private static final Duration TICK = Duration.ofMillis(50);

    private final AgentSettings settings;
    private final AgentSettings.Endpoint endpoint;
    private final Stop stop;
    private final Instant deadline;
    private final RequestBody body;
    private final ContextWindow window;
    private final Set<Adjustment> adjustments = EnumSet.noneOf(Adjustment.class);
    private volatile boolean isAwaited;

    LanguageModel(AgentSettings settings, Stop stop, String product) {
        this.settings = settings;
        this.endpoint = settings.requireEndpoint();
        this.stop = stop;
        this.deadline = Instant.now().plus(settings.timeout());
        this.body = new RequestBody(endpoint.model(), product);
        this.window = new ContextWindow(settings.contextTokens());
    }

    /** {@code beforeSending} may throw. It runs for each try, since much can change during a pause. */
    Completion reply(Transcript transcript, Progress progress, Runnable beforeSending) {
        isAwaited = true;
        try {
            return insist(transcript, progress, beforeSending);
        } finally {
            isAwaited = false;
        }
    }

    /** From any thread. */
    boolean isAwaited() {
        return isAwaited;
    }

    /** Whether the model has turned out to hold less than it was sent. */
    boolean hasOverflowed() {
        return window.hasShrunk();
    }

    private Completion insist(Transcript transcript, Progress progress, Runnable beforeSending) {
        int failed = 0;
        int silent = 0;
        while (true) {
            beforeSending.run();
            try {
                Optional<Completion> reply =
                        attempt(window.fit(transcript, each -> body.of(each, adjustments)), progress);
                if (reply.isPresent()) {
                    return reply.get();
                }
                progress.retry();
            } catch (Setback e) {
                failed++;
                silent += e.mishap == Mishap.SILENT ? 1 : 0;
                if (failed == ATTEMPTS || silent == SILENT_ATTEMPTS) {
                    throw e.giveUp("that was the last of " + failed + " attempts");
                }
                if (!e.retryAfter.isZero() && Instant.now().plus(e.retryAfter).isAfter(deadline)) {
                    throw e.giveUp("it asks for a pause of " + e.retryAfter.toSeconds()
                            + " s, which agent.timeoutSeconds does not leave");
                }
                progress.retry();
                pause(Comparators.max(e.retryAfter, backoff(failed)), progress);
            }
        }
    }

    /** Empty if something was learned of the provider, so that the next request will be a different one. */
    private Optional<Completion> attempt(String request, Progress progress) throws Setback {
        Chunks chunks = new Chunks(progress);
        Optional<Rejection> rejection = stream(request, chunks);
        if (rejection.isPresent()) {
            learnFrom(rejection.get(), request);
            return Optional.empty();
        }
        chunks.reportCost();
        if (ContextWindow.wasCut(request, chunks.tokensRead())) {
            LOG.warn(
                    "The language model read only {} tokens of a longer prompt. {}.",
                    chunks.tokensRead(),
                    ContextWindow.ADVICE);
            window.shrinkAfterCut(request, chunks.tokensRead());
            return Optional.empty();
        }
        return Optional.of(chunks.whole());
    }

    private Optional<Rejection> stream(String request, Chunks chunks) throws Setback {
        stop.check();
        try (Exchange exchange = new Exchange(endpoint, request)) {
            while (true) {
                stop.check();
                Exchange.Event event = exchange.poll(TICK);
                if (event instanceof Exchange.Event.Chunk chunk) {
                    JsonNode json = Json.MAPPER.readTree(chunk.json());
                    if (json.hasNonNull("error")) {
                        return Optional.of(Rejection.inStream(json.get("error")));
                    }
                    chunks.add(json);
                } else if (event instanceof Exchange.Event.Refused refused) {
                    return Optional.of(refused.rejection());
                } else if (event instanceof Exchange.Event.Ended) {
                    return Optional.empty();
                } else if (event instanceof Exchange.Event.Broken broken) {
                    throw unavailable("could not be reached, or the connection broke", broken.cause());
                } else if (exchange.isSilentFor(settings.stall())) {
                    throw new Setback(
                            Mishap.SILENT,
                            "The endpoint was silent for " + settings.stall().toSeconds() + " s");
                }
            }
        } catch (JsonProcessingException e) {
            throw unavailable("sent a chunk that is not JSON", e);
        }
    }

    private void learnFrom(Rejection rejection, String request) throws Setback {
        if (Adjustment.askedBy(rejection).filter(adjustments::add).isPresent()) {
            return;
        }
        Exception words = logged("HTTP " + rejection.status() + " " + rejection.words());
        if (rejection.isTooLong()) {
            window.shrinkAfterRefusal(request);
        } else if (rejection.mayPass()) {
            throw new Setback(rejection.mishap(), rejection.detail(), rejection.retryAfter(), words);
        } else {
            throw rejection.mishap().error(rejection.detail(), words);
        }
    }

    private Setback unavailable(String what, Throwable cause) {
        return new Setback(
                Mishap.UNAVAILABLE,
                "The endpoint " + what,
                Duration.ZERO,
                logged(Throwables.getRootCause(cause).toString()));
    }

    /** The provider's own words may quote the key, so only the operator gets them, and without it. */
    private Exception logged(String words) {
        String safe = Printable.shortened(
                endpoint.apiKey() == null ? words : words.replace(endpoint.apiKey(), "***"), LONGEST_QUOTE);
        LOG.warn("The language model failed: {}", safe);
        return new IOException(safe);
    }

    /** Up to half as long again, so that those who were refused together do not return together. */
    private static Duration backoff(int failed) {
        long millis = FIRST_PAUSE.toMillis() << (failed - 1);
        return Duration.ofMillis(millis + ThreadLocalRandom.current().nextLong(millis / 2));
    }

    private void pause(Duration time, Progress progress) {
        progress.waiting(time);
        Instant end = Instant.now().plus(time);
        while (Instant.now().isBefore(end)) {
            stop.check();
            Uninterruptibles.sleepUninterruptibly(TICK);
        }
    }
}
