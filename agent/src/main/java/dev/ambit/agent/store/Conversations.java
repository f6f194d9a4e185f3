package dev.ambit.agent.store;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.google.common.base.Throwables;
import com.zaxxer.hikari.HikariDataSource;
import dev.ambit.agent.chat.AgentSettings;
import dev.ambit.agent.chat.Turn;
import dev.ambit.agent.json.Json;
import dev.ambit.agent.json.Problem;
import dev.ambit.core.text.Printable;
import dev.ambit.error.AmbitException;
import dev.ambit.error.SqlState;
import java.util.List;
import java.util.Set;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.HandleCallback;
import org.jdbi.v3.core.Jdbi;
import org.jdbi.v3.core.JdbiException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Every call names the owner, and another's conversation is the same as none. Thread-safe. */
public final class Conversations implements AutoCloseable {
    /** {@code updated} is in milliseconds since 1970. */
    public record Summary(String id, String title, long updated) {}

    private static final Logger LOG = LoggerFactory.getLogger(Conversations.class);
    private static final int MOST_LISTED = 500;
    private static final int MOST_TURNS = 100;
    private static final int LONGEST_TITLE = 80;

    private final HikariDataSource pool;
    private final Jdbi jdbi;

    private Conversations(HikariDataSource pool) {
        this.pool = pool;
        this.jdbi = Jdbi.create(pool);
    }

    public static Conversations open(AgentSettings.Store store) {
        return new Conversations(StoreOpener.open(store));
    }

    /** The latest first. */
    public List<Summary> list(String owner) {
        return run(handle -> handle.select(
                        "SELECT id, title, updated FROM conversation WHERE owner = ? ORDER BY updated DESC LIMIT ?",
                        owner,
                        MOST_LISTED)
                .map((row, context) -> new Summary(row.getString(1), row.getString(2), row.getLong(3)))
                .list());
    }

    public List<Turn> turns(String owner, String id) {
        return run(handle -> turns(handle, owner, id));
    }

    /**
     * Stores a question at once, so that it outlives a server that dies, and gives the turns before it. The update locks the
     * conversation, so two questions get two numbers.
     */
    public List<Turn> ask(String owner, String id, String question) {
        return run(handle -> {
            requireOwned(handle, owner, id);
            touch(handle, owner, id);
            List<Turn> earlier = turns(handle, owner, id);
            if (earlier.size() >= MOST_TURNS) {
                throw new AmbitException(
                                SqlState.SIZE_LIMIT, "a conversation holds at most " + MOST_TURNS + " questions")
                        .withHint("Start a new one.");
            }
            Turn unanswered = new Turn(
                    question,
                    "",
                    null,
                    Set.of(),
                    List.of(),
                    new Problem(SqlState.STOPPING, "the server has not finished this answer", "Ask again.", null));
            handle.execute(
                    "INSERT INTO turn (conversation, number, content) VALUES (?, ?, ?)",
                    id,
                    earlier.size() + 1,
                    Json.write(unanswered));
            return earlier;
        });
    }

    public void create(String owner, String id, String question) {
        String title = Printable.line(question.strip().replaceAll("\\s+", " "))
                .codePoints()
                .limit(LONGEST_TITLE)
                .mapToObj(Character::toString)
                .collect(joining());
        run(handle -> handle.execute(
                "INSERT INTO conversation (id, owner, title, updated) VALUES (?, ?, ?, ?)",
                id,
                owner,
                title,
                System.currentTimeMillis()));
    }

    /** Completes the turn at this place, from 0. It does nothing if the conversation was deleted meanwhile. */
    public void answer(String owner, String id, int index, Turn turn) {
        run(handle -> touch(handle, owner, id)
                && handle.execute(
                                "UPDATE turn SET content = ? WHERE conversation = ? AND number = ?",
                                Json.write(turn),
                                id,
                                index + 1)
                        > 0);
    }

    public void delete(String owner, String id) {
        run(handle -> {
            requireOwned(handle, owner, id);
            return handle.execute("DELETE FROM conversation WHERE id = ?", id);
        });
    }

    @Override
    public void close() {
        pool.close();
    }

    private static List<Turn> turns(Handle handle, String owner, String id) {
        requireOwned(handle, owner, id);
        return handle.select("SELECT content FROM turn WHERE conversation = ? ORDER BY number", id)
                .mapTo(String.class)
                .map(Conversations::parse)
                .list();
    }

    private static boolean touch(Handle handle, String owner, String id) {
        return handle.execute(
                        "UPDATE conversation SET updated = ? WHERE id = ? AND owner = ?",
                        System.currentTimeMillis(),
                        id,
                        owner)
                > 0;
    }

    private static void requireOwned(Handle handle, String owner, String id) {
        if (id.indexOf('\0') >= 0
                || handle.select("SELECT id FROM conversation WHERE id = ? AND owner = ?", id, owner)
                        .mapTo(String.class)
                        .findOne()
                        .isEmpty()) {
            throw new AmbitException(SqlState.NOT_FOUND, "you have no such conversation");
        }
    }

    private <T> T run(HandleCallback<T, RuntimeException> work) {
        try {
            return jdbi.inTransaction(work);
        } catch (JdbiException e) {
            // Its own message quotes the statement's values.
            LOG.error(
                    "The conversations' database failed: {}",
                    Throwables.getRootCause(e).getMessage());
            throw new AmbitException(SqlState.IO_ERROR, "the conversations cannot be read or written");
        }
    }

    private static Turn parse(String json) {
        try {
            return Json.MAPPER.readValue(json, Turn.class);
        } catch (JsonProcessingException e) {
            throw new AmbitException(SqlState.IO_ERROR, "a stored question cannot be read", e);
        }
    }
}
