package dev.ambit.cli;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import dev.ambit.agent.Asker;
import dev.ambit.agent.chat.AgentSettings;
import dev.ambit.agent.chat.Progress;
import dev.ambit.agent.chat.Verdict;
import dev.ambit.core.Origin;
import dev.ambit.core.text.Printable;
import dev.ambit.error.AmbitException;
import dev.ambit.error.SqlState;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
        name = "eval",
        description = "Measure how often a language model's rows equal those of given SQL.",
        sortOptions = false)
final class EvalCommand implements Callable<Integer> {
    private static final String ENTRANCE = "eval";

    private final Terminal terminal;

    @Parameters(paramLabel = "FILE", description = "Queries, each after a line: -- @id question")
    Path file = Path.of("");

    @Mixin
    Asking asking = new Asking();

    EvalCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public Integer call() throws IOException, InterruptedException {
        List<dev.ambit.demo.Question> all = dev.ambit.demo.Question.parseAll(Texts.read(file));
        List<dev.ambit.demo.Question> questions =
                all.stream().filter(question -> !question.words().isEmpty()).toList();
        if (questions.isEmpty()) {
            throw new AmbitException(SqlState.BAD_ARGUMENT, file + " holds no question")
                    .withHint("Put a line \"-- @id question\" before each query.");
        }
        return asking.withEngine(ENTRANCE, (engine, document) -> {
            AgentSettings.read(document).requireEndpoint();
            Asker asker = new Asker(() -> engine, new Origin(asking.user, ENTRANCE));
            Multiset<Verdict.Kind> counts = HashMultiset.create();
            for (dev.ambit.demo.Question question : questions) {
                Verdict verdict = Verdict.of(
                        asker,
                        question.sql(),
                        () -> asking.chat(engine, document, ENTRANCE, question.words())
                                .answer(List.of(), new Progress() {}));
                counts.add(verdict.kind());
                terminal.err()
                        .append(Printable.line(
                                "[%d/%d] %s: %s".formatted(counts.size(), questions.size(), question.id(), verdict)))
                        .append('\n')
                        .flush();
            }
            int right = counts.count(Verdict.Kind.RIGHT);
            int asked = questions.size() - counts.count(Verdict.Kind.SKIPPED);
            terminal.out()
                    .append(String.format(
                            Locale.ROOT,
                            "Accuracy: %d of %d (%.1f%%); %d wrong, %d unanswered, %d skipped%n",
                            right,
                            asked,
                            100.0 * right / Math.max(1, asked),
                            counts.count(Verdict.Kind.WRONG),
                            counts.count(Verdict.Kind.UNANSWERED),
                            all.size() - asked))
                    .flush();
            return 0;
        });
    }
}
