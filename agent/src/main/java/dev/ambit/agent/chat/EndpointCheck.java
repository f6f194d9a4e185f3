package dev.ambit.agent.chat;

import dev.ambit.agent.json.Fields;
import dev.ambit.agent.tools.Tool;
import dev.ambit.agent.tools.ToolOutput;
import dev.ambit.error.AmbitException;
import dev.ambit.source.run.Stop;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** Tries a language model as the chat would use it, but with made-up data, so that nothing of the database is sent. */
public final class EndpointCheck {
    public enum Grade {
        NOTE,
        WARNING,
        ERROR
    }

    public record Outcome(Grade grade, String text) {}

    private static final String SYSTEM = "This is a test of your tools. Answer in one sentence.";
    private static final String QUESTION =
            "Call " + Tool.LIST_TABLES.toolName() + " once, and then tell me the name of one table.";

    private static final ToolOutput TABLES = new ToolOutput("- planets: One row for each planet\n", null, null);

    /** A few described tables and a result come to as many tokens. */
    private static final int LONG_PROMPT_WORDS = 8000;

    private static final Progress UNWATCHED = new Progress() {};

    private EndpointCheck() {}

    public static Outcome run(AgentSettings settings, String product) {
        Stop stop = new Stop();
        CompletableFuture<Void> deadline = CompletableFuture.runAsync(
                () -> stop.stop(Mishap.SILENT.error(
                        "The check did not end within " + settings.timeout().toSeconds() + " s")),
                CompletableFuture.delayedExecutor(settings.timeout().toMillis(), TimeUnit.MILLISECONDS));
        try {
            return converse(new LanguageModel(settings, stop, product), settings);
        } catch (AmbitException e) {
            return new Outcome(
                    Grade.ERROR,
                    "the language model cannot be used. " + e.hint().orElse(e.reason())
                            + (e.getCause() == null ? "" : " (" + e.getCause().getMessage() + ")"));
        } finally {
            deadline.cancel(false);
        }
    }

    private static Outcome converse(LanguageModel model, AgentSettings settings) {
        Completion first = model.reply(new Transcript(SYSTEM, List.of(), asked()), UNWATCHED, () -> {});
        if (first.wishes().isEmpty()) {
            return new Outcome(
                    Grade.ERROR,
                    "the language model answered without calling a tool. Choose a model that can call tools, "
                            + "and turn them on in its server.");
        }
        if (!first.wishes().stream().allMatch(EndpointCheck::isWellFormed)) {
            return new Outcome(
                    Grade.ERROR,
                    "the language model called a tool that does not exist, or with arguments that are not JSON.");
        }

        // The padding is an earlier turn, which is the first thing to go where the context is too small.
        Transcript.Passage padding = new Transcript.Passage(
                "Ignore this:" + " little yellow garden window".repeat(LONG_PROMPT_WORDS / 4),
                List.of(new Turn.Round("I will.", first.thinking() == null ? null : "", List.of())));
        Turn.Round called = new Turn.Round(
                first.text(),
                first.thinking(),
                first.wishes().stream().map(wish -> wish.answeredWith(TABLES)).toList());
        model.reply(new Transcript(SYSTEM, List.of(padding), asked(called)), UNWATCHED, () -> {});
        return model.hasOverflowed()
                ? new Outcome(
                        Grade.WARNING,
                        "the language model cannot read a prompt of " + LONG_PROMPT_WORDS + " words. "
                                + ContextWindow.ADVICE + ".")
                : new Outcome(
                        Grade.NOTE,
                        "the language model " + settings.requireEndpoint().model()
                                + " called a tool and took its output.");
    }

    private static Transcript.Passage asked(Turn.Round... rounds) {
        return new Transcript.Passage(QUESTION, List.of(rounds));
    }

    private static boolean isWellFormed(Completion.Wish wish) {
        try {
            Tool.named(wish.tool());
            return wish.arguments().isBlank()
                    || Fields.parse(wish.arguments()).json().isObject();
        } catch (AmbitException e) {
            return false;
        }
    }
}
