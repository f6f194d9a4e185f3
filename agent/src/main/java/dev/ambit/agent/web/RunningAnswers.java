package dev.ambit.agent.web;

import com.google.common.collect.ConcurrentHashMultiset;
import com.google.common.collect.Multiset;
import com.google.common.util.concurrent.ThreadFactoryBuilder;
import com.google.common.util.concurrent.Uninterruptibles;
import dev.ambit.agent.chat.Turn;
import dev.ambit.agent.json.Problem;
import dev.ambit.error.SqlState;
import java.time.Duration;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.BiConsumer;
import java.util.function.Supplier;
import org.slf4j.LoggerFactory;

/** The answers that this server is working on. They belong to it, and not to the request that asked. */
final class RunningAnswers implements AutoCloseable {
    private static final int MOST_AT_ONCE = 3;
    private static final Duration LAST_TURNS = Duration.ofSeconds(3);

    private final Multiset<String> asking = ConcurrentHashMultiset.create();
    private final Queue<RunningAnswer> running = new ConcurrentLinkedQueue<>();
    private final ExecutorService workers = Executors.newCachedThreadPool(new ThreadFactoryBuilder()
            .setNameFormat("ambit-chat-%d")
            .setDaemon(true)
            .build());

    /** Starts an answer, if its owner has room for another. {@code keep} stores its turn before anybody hears of its end. */
    RunningAnswer start(String owner, Supplier<RunningAnswer> prepare, BiConsumer<RunningAnswer, Turn> keep) {
        RunningAnswer answer;
        try {
            if (asking.add(owner, 1) >= MOST_AT_ONCE) {
                throw Api.tooMany("questions");
            }
            answer = prepare.get();
        } catch (RuntimeException e) {
            asking.remove(owner);
            throw e;
        }
        running.add(answer);
        workers.execute(() -> finish(answer, keep));
        return answer;
    }

    /** Those of one conversation, with the oldest first. Another user's is the same as none. */
    List<RunningAnswer> in(String owner, String conversation) {
        return running.stream()
                .filter(answer -> answer.owner.equals(owner)
                        && answer.topic.conversation().equals(conversation))
                .toList();
    }

    @Override
    public void close() {
        running.forEach(answer -> answer.chat.cancel());
        workers.shutdownNow();
        if (!Uninterruptibles.awaitTerminationUninterruptibly(workers, LAST_TURNS)) {
            LoggerFactory.getLogger(RunningAnswers.class)
                    .warn("A question is stored without the answer that was under way");
        }
    }

    private void finish(RunningAnswer answer, BiConsumer<RunningAnswer, Turn> keep) {
        Problem error = new Problem(SqlState.INTERNAL, "the answer failed", null, null);
        try {
            Turn turn = answer.answer();
            keep.accept(answer, turn);
            error = turn.error();
        } catch (RuntimeException e) {
            error = Problem.of(e);
        } finally {
            running.remove(answer);
            asking.remove(answer.owner);
            answer.end(error);
        }
    }
}
