package dev.ambit.agent.chat;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.google.common.hash.Hashing;
import dev.ambit.agent.AgentSettings;
import dev.ambit.agent.Asker;
import dev.ambit.agent.Json;
import dev.ambit.agent.Problem;
import dev.ambit.agent.tools.Tool;
import dev.ambit.agent.tools.ToolOutput;
import dev.ambit.error.AmbitException;
import dev.ambit.error.SqlState;
import dev.ambit.internal.audit.Origin;
import dev.ambit.internal.engine.EngineSource;
import dev.ambit.policy.Caller;
import dev.langchain4j.agent.tool.ToolExecutionRequest;
import dev.langchain4j.data.message.AiMessage;
import dev.langchain4j.data.message.ChatMessage;
import dev.langchain4j.data.message.SystemMessage;
import dev.langchain4j.data.message.UserMessage;
import java.util.ArrayList;
import java.util.List;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/**
 * The tool loop. It is our own and not LangChain4j's {@code AiServices}, which can neither retry a round nor be stopped,
 * and which sends a tool's exception to the model.
 */
public final class Chat {
    private static final int LONGEST_QUESTION = 8000;
    private static final int MOST_CALLS_IN_A_ROUND = 10;

    private final AgentSettings settings;
    private final LanguageModel model;
    private final Asker asker;
    private final String question;

    /** Throws if there is no language model, or the question cannot be put to one. */
    public Chat(AgentSettings settings, EngineSource engines, Origin origin, Origin.Topic topic) {
        if (topic.question().isBlank() || topic.question().length() > LONGEST_QUESTION) {
            throw new AmbitException(
                    SqlState.BAD_ARGUMENT, "a question must have from 1 to " + LONGEST_QUESTION + " characters");
        }
        this.settings = settings;
        this.asker = new Asker(engines, origin.about(topic));
        this.model = new LanguageModel(settings.requireEndpoint(), settings.stall(), asker.stop());
        this.question = topic.question();
    }

    /** From any thread. */
    public void cancel() {
        asker.stop().stop(new AmbitException(SqlState.CANCELLED, "the question was cancelled"));
    }

    /** A failure ends the turn and is part of it. */
    public Turn answer(List<Turn> earlier, Progress progress) {
        CompletableFuture<Void> deadline = CompletableFuture.runAsync(
                () -> asker.stop()
                        .stop(new AmbitException(
                                SqlState.CANCELLED,
                                "no answer came within " + settings.timeout().toSeconds() + " s")),
                CompletableFuture.delayedExecutor(settings.timeout().toMillis(), TimeUnit.MILLISECONDS));
        List<Turn.Round> rounds = new ArrayList<>();
        String access = "";
        try {
            access = access();
            converse(access, earlier, rounds, progress);
            return new Turn(question, access, rounds, null);
        } catch (RuntimeException e) {
            return new Turn(question, access, rounds, Problem.of(e));
        } finally {
            deadline.cancel(false);
        }
    }

    private void converse(String access, List<Turn> earlier, List<Turn.Round> rounds, Progress progress) {
        List<ChatMessage> messages = new ArrayList<>(List.of(SystemMessage.from(Prompt.of(asker, settings.profile()))));
        messages.addAll(Messages.ofHistory(earlier, access));
        messages.add(UserMessage.from(question));
        while (rounds.size() < settings.maxRounds()) {
            if (!access.equals(access())) {
                throw new AmbitException(SqlState.CANCELLED, "your access changed while the question was answered")
                        .withHint("Ask again.");
            }
            AiMessage reply = model.reply(messages, progress);
            List<Turn.Call> calls = new ArrayList<>();
            rounds.add(new Turn.Round(requireNonNullElse(reply.text(), ""), reply.thinking(), calls));
            if (!reply.hasToolExecutionRequests()) {
                return;
            }
            reply.toolExecutionRequests().forEach(request -> calls.add(call(request, calls.size(), progress)));
            messages.addAll(Messages.of(rounds.get(rounds.size() - 1)));
        }
        throw new AmbitException(
                        SqlState.SIZE_LIMIT, "the model found no answer in " + settings.maxRounds() + " rounds")
                .withHint("Ask a narrower question.");
    }

    private Turn.Call call(ToolExecutionRequest request, int earlierCalls, Progress progress) {
        String tool = requireNonNullElse(request.name(), "");
        String arguments = requireNonNullElse(request.arguments(), "");
        progress.calling(tool, arguments);
        ToolOutput output = earlierCalls < MOST_CALLS_IN_A_ROUND
                ? Tool.call(asker, tool, arguments)
                : ToolOutput.of(new Problem(
                        SqlState.SIZE_LIMIT, "make at most " + MOST_CALLS_IN_A_ROUND + " calls at once", null, null));
        Turn.Call call =
                new Turn.Call(requireNonNullElse(request.id(), "call_" + UUID.randomUUID()), tool, arguments, output);
        progress.called(call);
        return call;
    }

    /** It changes with the policy, and with anything about the caller that a policy can read. */
    private String access() {
        Caller caller = asker.caller();
        List<Object> parts = List.of(
                asker.engine().model().digest(),
                String.valueOf(caller.id()),
                new TreeMap<>(caller.roles()),
                new TreeSet<>(caller.seats().own()),
                new TreeSet<>(caller.seats().andBelow()),
                caller.seats().byRole(),
                new TreeMap<>(caller.attributes()));
        return Hashing.sha256().hashString(Json.write(parts), UTF_8).toString();
    }
}
