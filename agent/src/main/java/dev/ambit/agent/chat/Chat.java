package dev.ambit.agent.chat;

import static java.util.Objects.requireNonNullElse;

import dev.ambit.agent.AgentSettings;
import dev.ambit.agent.Asker;
import dev.ambit.agent.access.AccessLog;
import dev.ambit.agent.access.Clearance;
import dev.ambit.agent.json.Problem;
import dev.ambit.agent.tools.Tool;
import dev.ambit.agent.tools.ToolOutput;
import dev.ambit.core.Origin;
import dev.ambit.error.AmbitException;
import dev.ambit.error.SqlState;
import dev.langchain4j.agent.tool.ToolExecutionRequest;
import dev.langchain4j.data.message.AiMessage;
import dev.langchain4j.data.message.ChatMessage;
import dev.langchain4j.data.message.SystemMessage;
import dev.langchain4j.data.message.UserMessage;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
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
    private final AccessLog log = new AccessLog();
    private final Set<Integer> context = new TreeSet<>();
    private final List<Turn.Round> rounds = new ArrayList<>();

    /** Throws if there is no language model, or the question cannot be put to one. */
    public Chat(AgentSettings settings, Asker asker, Origin.Topic topic) {
        if (topic.question().isBlank() || topic.question().length() > LONGEST_QUESTION) {
            throw new AmbitException(
                    SqlState.BAD_ARGUMENT, "a question must have from 1 to " + LONGEST_QUESTION + " characters");
        }
        this.settings = settings;
        this.asker = asker.about(topic);
        this.model = new LanguageModel(
                settings.requireEndpoint(),
                settings.stall(),
                asker.stop(),
                asker.engine().sourceProduct());
        this.question = topic.question();
    }

    /** From any thread. */
    public void cancel() {
        asker.stop().stop(new AmbitException(SqlState.CANCELLED, "the question was cancelled"));
    }

    /** Called once. A failure ends the turn and is part of it. */
    public Turn answer(List<Turn> earlier, Progress progress) {
        CompletableFuture<Void> deadline = CompletableFuture.runAsync(
                () -> asker.stop()
                        .stop(new AmbitException(
                                SqlState.CANCELLED,
                                "no answer came within " + settings.timeout().toSeconds() + " s")),
                CompletableFuture.delayedExecutor(settings.timeout().toMillis(), TimeUnit.MILLISECONDS));
        String access = "";
        try {
            History history = new History(earlier, asker);
            access = history.digest();
            converse(history, progress);
            return new Turn(question, access, log.used(), context, rounds, null);
        } catch (RuntimeException e) {
            return new Turn(question, access, log.used(), context, rounds, Problem.of(e));
        } finally {
            deadline.cancel(false);
        }
    }

    private void converse(History history, Progress progress) {
        Messages.Told told = Messages.ofHistory(history);
        context.addAll(told.context());
        List<ChatMessage> messages =
                new ArrayList<>(List.of(SystemMessage.from(Prompt.of(asker.noting(log), settings.profile()))));
        messages.addAll(told.messages());
        messages.add(UserMessage.from(question));
        while (rounds.size() < settings.maxRounds()) {
            requireAccess(history);
            AiMessage reply = model.reply(messages, progress);
            List<Turn.Call> calls = new ArrayList<>();
            rounds.add(new Turn.Round(requireNonNullElse(reply.text(), ""), reply.thinking(), calls));
            if (!reply.hasToolExecutionRequests()) {
                return;
            }
            reply.toolExecutionRequests().forEach(request -> calls.add(call(request, calls.size(), progress)));
            messages.addAll(Messages.of(rounds.get(rounds.size() - 1), true));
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
                ? Tool.call(asker.noting(log), tool, arguments)
                : ToolOutput.of(new Problem(
                        SqlState.SIZE_LIMIT, "make at most " + MOST_CALLS_IN_A_ROUND + " calls at once", null, null));
        Turn.Call call =
                new Turn.Call(requireNonNullElse(request.id(), "call_" + UUID.randomUUID()), tool, arguments, output);
        progress.called(call);
        return call;
    }

    /** Each round sends the language model all the rows so far. */
    private void requireAccess(History history) {
        Clearance clearance = asker.clearance();
        if (!clearance.covers(log.used())
                || !context.stream().map(history.turns()::get).allMatch(turn -> turn.isCoveredBy(clearance))) {
            throw new AmbitException(SqlState.CANCELLED, "your access changed while the question was answered")
                    .withHint("Ask again.");
        }
    }
}
