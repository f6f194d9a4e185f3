package dev.ambit.agent.chat;

import dev.ambit.agent.Asker;
import dev.ambit.agent.access.AccessLog;
import dev.ambit.agent.access.Clearance;
import dev.ambit.agent.json.Problem;
import dev.ambit.agent.tools.Tool;
import dev.ambit.agent.tools.ToolOutput;
import dev.ambit.core.Origin;
import dev.ambit.error.AmbitException;
import dev.ambit.error.SqlState;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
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
        this.model = new LanguageModel(settings, asker.stop(), asker.engine().sourceProduct());
        this.question = topic.question();
    }

    /** From any thread. */
    public void cancel() {
        asker.stop().stop(new AmbitException(SqlState.CANCELLED, "the question was cancelled"));
    }

    /** Called once. A failure ends the turn and is part of it. */
    public Turn answer(List<Turn> earlier, Progress progress) {
        CompletableFuture<Void> deadline = CompletableFuture.runAsync(
                () -> asker.stop().stop(timedOut()),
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

    private AmbitException timedOut() {
        String time = "within " + settings.timeout().toSeconds() + " s";
        return model.isAwaited()
                ? Mishap.SILENT.error("No answer came " + time + ", which is agent.timeoutSeconds")
                : new AmbitException(SqlState.CANCELLED, "no answer came " + time);
    }

    private void converse(History history, Progress progress) {
        Recollection told = Recollection.of(history);
        context.addAll(told.context());
        String system = Prompt.of(asker.noting(log), settings.profile());
        while (rounds.size() < settings.maxRounds()) {
            Completion reply = model.reply(
                    new Transcript(system, told.passages(), new Transcript.Passage(question, rounds)),
                    progress,
                    () -> requireAccess(history));
            List<Turn.Call> calls = new ArrayList<>();
            rounds.add(new Turn.Round(reply.text(), reply.thinking(), calls));
            if (reply.wishes().isEmpty()) {
                return;
            }
            reply.wishes().forEach(wish -> calls.add(call(wish, calls.size(), progress)));
        }
        throw new AmbitException(
                        SqlState.SIZE_LIMIT, "the model found no answer in " + settings.maxRounds() + " rounds")
                .withHint("Ask a narrower question.");
    }

    private Turn.Call call(Completion.Wish wish, int earlierCalls, Progress progress) {
        progress.calling(wish.tool(), wish.arguments());
        ToolOutput output = earlierCalls < MOST_CALLS_IN_A_ROUND
                ? Tool.call(asker.noting(log), wish.tool(), wish.arguments())
                : ToolOutput.of(new Problem(
                        SqlState.SIZE_LIMIT, "make at most " + MOST_CALLS_IN_A_ROUND + " calls at once", null, null));
        Turn.Call call = wish.answeredWith(output);
        progress.called(call);
        return call;
    }

    /** Each request sends the language model all the rows so far. */
    private void requireAccess(History history) {
        Clearance clearance = asker.clearance();
        if (!clearance.covers(log.used())
                || !context.stream().map(history.turns()::get).allMatch(turn -> turn.isCoveredBy(clearance))) {
            throw new AmbitException(SqlState.CANCELLED, "your access changed while the question was answered")
                    .withHint("Ask again.");
        }
    }
}
