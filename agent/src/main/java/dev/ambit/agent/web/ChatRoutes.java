package dev.ambit.agent.web;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.ambit.agent.Asker;
import dev.ambit.agent.chat.AgentSettings;
import dev.ambit.agent.chat.Chat;
import dev.ambit.agent.chat.History;
import dev.ambit.agent.chat.Turn;
import dev.ambit.agent.json.Fields;
import dev.ambit.agent.store.Conversations;
import dev.ambit.core.Origin;
import dev.ambit.error.AmbitException;
import dev.ambit.error.SqlState;
import dev.ambit.server.ServerContext;
import dev.ambit.server.signin.Throttle;
import io.javalin.http.HttpStatus;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Questions, and the conversations that they make. */
final class ChatRoutes implements AutoCloseable {
    private static final String ENTRANCE = "chat";

    /** {@code running} is the question that is being answered after these turns, if one is. */
    @JsonInclude(JsonInclude.Include.NON_NULL)
    record Shown(List<TurnView> turns, @Nullable String running) {}

    private final ServerContext server;
    private final Throttle questions = new Throttle();
    private final RunningAnswers answers = new RunningAnswers();
    private @Nullable Conversations opened;

    ChatRoutes(Api api) {
        this.server = api.server();
        api.post("/api/chat", this::chat);
        api.get(
                "/api/conversations",
                call -> call.reply(Map.of("conversations", conversations().list(call.userKey()))));
        api.get("/api/conversations/{id}", this::show);
        api.get("/api/conversations/{id}/answer", this::join);
        api.delete("/api/conversations/{id}/answer", this::stop);
        api.delete("/api/conversations/{id}", call -> {
            stop(call);
            conversations().delete(call.userKey(), call.request().pathParam("id"));
        });
        if (settings().endpoint() != null) {
            conversations();
        }
    }

    @Override
    public void close() {
        answers.close();
        synchronized (this) {
            if (opened != null) {
                opened.close();
            }
        }
    }

    private void show(Api.Call call) {
        // Before the store is read: an answer that ends in between is then taken as running, and never as cut off.
        List<RunningAnswer> running = runningIn(call);
        List<Turn> turns = conversations().turns(call.userKey(), call.request().pathParam("id"));
        List<TurnView> views = TurnView.of(new History(turns, call.asker(ENTRANCE)));
        call.reply(new Shown(
                IntStream.range(0, views.size())
                        .filter(index -> running.stream().noneMatch(answer -> answer.index == index))
                        .mapToObj(views::get)
                        .toList(),
                running.isEmpty() ? null : running.get(0).topic.question()));
    }

    private void chat(Api.Call call) throws IOException {
        Fields body = call.body().only("question", "conversation", "background");
        boolean inBackground = body.flag("background");
        String user = call.userKey();
        Optional<String> known = body.optionalText("conversation");
        Origin.Topic topic =
                new Origin.Topic(known.orElseGet(() -> UUID.randomUUID().toString()), body.text("question"));
        AgentSettings settings = settings();
        Asker asker = (inBackground ? call.outlasting() : call).asker(ENTRANCE);
        Chat chat = new Chat(settings, asker, topic);
        String digest = asker.clearance().digest();
        if (inBackground && !answers.in(user, topic.conversation()).isEmpty()) {
            throw new AmbitException(SqlState.RATE_LIMIT, "this conversation's last question is still being answered");
        }
        RunningAnswer answer = answers.start(
                user,
                () -> {
                    if (!questions.admits(user, settings.questionsPerMinute())) {
                        throw Api.tooMany("questions");
                    } else if (known.isEmpty()) {
                        conversations().create(user, topic.conversation(), topic.question());
                    }
                    List<Turn> earlier = conversations().ask(user, topic.conversation(), topic.question());
                    return new RunningAnswer(user, topic, chat, earlier, digest, server.meters());
                },
                (ended, turn) -> conversations().answer(user, topic.conversation(), ended.index, turn));
        answer.writeTo(call.request(), inBackground ? RunningAnswer.Share.ALL : RunningAnswer.Share.PLAIN);
        if (!inBackground) {
            // If the stream broke off, nobody awaits the answer.
            chat.cancel();
        }
    }

    private void join(Api.Call call) {
        RunningAnswer answer = runningIn(call).stream()
                .findFirst()
                .orElseThrow(
                        () -> new AmbitException(SqlState.NOT_FOUND, "no answer is under way in such a conversation"));
        answer.writeTo(call.request(), answer.shareFor(call.asker(ENTRANCE).clearance()));
    }

    private void stop(Api.Call call) {
        runningIn(call).forEach(answer -> answer.chat.cancel());
        call.request().status(HttpStatus.NO_CONTENT);
    }

    private List<RunningAnswer> runningIn(Api.Call call) {
        return answers.in(call.userKey(), call.request().pathParam("id"));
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
