package dev.ambit.agent.web;

import com.google.common.collect.ConcurrentHashMultiset;
import com.google.common.collect.Multiset;
import com.google.common.util.concurrent.ThreadFactoryBuilder;
import com.google.common.util.concurrent.Uninterruptibles;
import dev.ambit.agent.chat.AgentSettings;
import dev.ambit.agent.chat.Chat;
import dev.ambit.agent.chat.History;
import dev.ambit.agent.chat.Progress;
import dev.ambit.agent.chat.Turn;
import dev.ambit.agent.json.Fields;
import dev.ambit.agent.json.Problem;
import dev.ambit.agent.store.Conversations;
import dev.ambit.core.Origin;
import dev.ambit.server.ServerContext;
import dev.ambit.server.signin.Throttle;
import io.javalin.http.HttpStatus;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** Questions, and the conversations that they make. */
final class ChatRoutes implements AutoCloseable {
    private static final String ENTRANCE = "chat";
    private static final int MOST_AT_ONCE = 3;
    private static final Duration LAST_TURNS = Duration.ofSeconds(3);

    private final ServerContext server;
    private final Throttle questions = new Throttle();
    private final Multiset<String> asking = ConcurrentHashMultiset.create();
    private final ExecutorService workers = Executors.newCachedThreadPool(new ThreadFactoryBuilder()
            .setNameFormat("ambit-chat-%d")
            .setDaemon(true)
            .build());
    private @Nullable Conversations opened;

    ChatRoutes(Api api) {
        this.server = api.server();
        api.post("/api/chat", this::chat);
        api.get(
                "/api/conversations",
                call -> call.reply(Map.of("conversations", conversations().list(call.userKey()))));
        api.get("/api/conversations/{id}", this::show);
        api.delete("/api/conversations/{id}", call -> {
            conversations().delete(call.userKey(), call.request().pathParam("id"));
            call.request().status(HttpStatus.NO_CONTENT);
        });
        if (settings().endpoint() != null) {
            conversations();
        }
    }

    @Override
    public void close() {
        workers.shutdownNow();
        if (!Uninterruptibles.awaitTerminationUninterruptibly(workers, LAST_TURNS)) {
            LoggerFactory.getLogger(ChatRoutes.class).warn("A question that was still being answered is not stored");
        }
        synchronized (this) {
            if (opened != null) {
                opened.close();
            }
        }
    }

    private void show(Api.Call call) {
        List<Turn> turns = conversations().turns(call.userKey(), call.request().pathParam("id"));
        call.reply(Map.of("turns", TurnView.of(new History(turns, call.asker(ENTRANCE)))));
    }

    private void chat(Api.Call call) throws IOException {
        Fields body = call.body().only("question", "conversation");
        String user = call.userKey();
        Optional<String> known = body.optionalText("conversation");
        Origin.Topic topic =
                new Origin.Topic(known.orElseGet(() -> UUID.randomUUID().toString()), body.text("question"));
        AgentSettings settings = settings();
        Chat chat = new Chat(settings, call.asker(ENTRANCE), topic);
        try {
            if (asking.add(user, 1) >= MOST_AT_ONCE || !questions.admits(user, settings.questionsPerMinute())) {
                throw Api.tooMany("questions");
            }
            if (known.isEmpty()) {
                conversations().create(user, topic.conversation(), topic.question());
            }
            List<Turn> earlier = conversations().resume(user, topic.conversation());
            EventStream events = new EventStream(topic.conversation(), server.meters());
            workers.execute(() -> events.end(answer(chat, user, topic, earlier, events)));
            events.writeTo(call.request());
        } finally {
            // If the stream broke off, nobody awaits the answer.
            chat.cancel();
            asking.remove(user);
        }
    }

    /** Gives what went wrong, if anything did. */
    private @Nullable Problem answer(
            Chat chat, String user, Origin.Topic topic, List<Turn> earlier, Progress progress) {
        try {
            Turn turn = chat.answer(earlier, progress);
            conversations().add(user, topic.conversation(), turn);
            return turn.error();
        } catch (RuntimeException e) {
            return Problem.of(e);
        }
    }

    private AgentSettings settings() {
        return AgentSettings.read(server.model().current().document());
    }

    /** Opened when first needed, so that a server without a language model needs no writable folder. */
    private synchronized Conversations conversations() {
        if (opened == null) {
            opened = Conversations.open(settings().store());
        }
        return opened;
    }
}
