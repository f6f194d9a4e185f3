package dev.ambit.trino.connect;

import dev.ambit.error.SqlState;
import dev.ambit.source.run.Lease;
import dev.ambit.source.run.SessionSettings;
import dev.ambit.source.run.SourceCursor;
import dev.ambit.trino.grammar.Catalogs;
import io.trino.jdbc.TrinoConnection;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One borrowed connection. The driver fetches rows ahead on a thread of its own, and does not tell when the next one is ready, so each row counts as a batch. */
final class TrinoLease implements Lease {
    private static final Logger LOG = LoggerFactory.getLogger(TrinoLease.class);

    /** What may stand in a comment. Any other character of a user's name is written as its number. */
    private static final Pattern NOT_FOR_COMMENTS = Pattern.compile("[^\\p{L}\\p{N} .@_+-]");

    private final Connection pooled;
    private final TrinoConnection driver;
    private final SessionSettings session;
    private final PlannerSettings planner;
    private final Consumer<Connection> evict;
    private volatile @Nullable Statement running;
    private volatile boolean isCancelled;
    private String sql = "";
    private boolean wantsTransaction;
    private boolean inTransaction;
    private boolean isSpoiled;
    private boolean hasRowAhead;
    private Batch batch = new Batch(0, 0, false);

    TrinoLease(Connection pooled, SessionSettings session, PlannerSettings planner, Consumer<Connection> evict)
            throws SQLException {
        this.pooled = pooled;
        this.driver = pooled.unwrap(TrinoConnection.class);
        this.session = session;
        this.planner = planner;
        this.evict = evict;
        if (!session.searchPath().isEmpty()) {
            List<String> parts = Catalogs.partsOf(session.searchPath().get(0));
            driver.setCatalog(parts.size() > 1 ? parts.get(0) : driver.getCatalog());
            driver.setSchema(parts.get(parts.size() - 1));
        }
    }

    @Override
    public <T> T run(Work<T> work) throws SQLException {
        boolean isDone = false;
        try {
            T result = work.run();
            isDone = true;
            return result;
        } catch (SQLException e) {
            throw TrinoErrors.translated(e, sql);
        } finally {
            isSpoiled |= !isDone;
        }
    }

    /** No timer watches a statement that is not a caller's. */
    @Override
    public PreparedStatement prepare(String text) throws SQLException {
        PreparedStatement statement = prepare("/* Ambit */", text);
        statement.setQueryTimeout((int) session.timeout().toSeconds());
        return statement;
    }

    @Override
    public PreparedStatement prepareQuery(String text, SourceCursor.Terms terms) throws SQLException {
        String user = NOT_FOR_COMMENTS
                .matcher(terms.user())
                .replaceAll(each -> "<%X>".formatted(each.group().codePointAt(0)));
        wantsTransaction = true;
        return prepare("/* Ambit, for " + user + " */", text);
    }

    @Override
    public ResultSetMetaData describe(PreparedStatement statement) throws SQLException {
        try (Statement own = driver.createStatement()) {
            running = own;
            return TrinoErrors.columnsOf(own, sql);
        }
    }

    @Override
    public List<Optional<String>> parameterTypes(PreparedStatement statement) {
        return List.of();
    }

    /** A caller's query begins its transaction when it runs, so that the wait counts towards its time limit. */
    @Override
    public void begin() throws SQLException {
        if (!wantsTransaction && !inTransaction) {
            run(this::startTransaction);
        }
    }

    /** It reads the first row, so that most errors come before any answer is begun. */
    @Override
    public ResultSet execute(PreparedStatement statement) throws SQLException {
        startTransaction();
        running = statement;
        requireNotCancelled();
        ResultSet rows = statement.executeQuery();
        hasRowAhead = next(rows);
        batch = new Batch(0, 0, hasRowAhead);
        return rows;
    }

    @Override
    public void prepareToStream(ResultSet rows) {
        // The rest is already on its way.
    }

    @Override
    public boolean fetch(ResultSet rows) throws SQLException {
        boolean found = hasRowAhead || next(rows);
        hasRowAhead = false;
        batch = new Batch(1, 0, found);
        return found;
    }

    @Override
    public Batch lastBatch() {
        return batch;
    }

    @Override
    public void cancel() throws SQLException {
        isCancelled = true;
        Statement statement = running;
        if (statement != null) {
            statement.cancel();
        }
    }

    @Override
    public void endTransaction() {
        // It ends when the connection is given back.
    }

    /** After a failure Trino has ended the transaction itself, or cannot be reached, so the connection is only dropped. */
    @Override
    public void close() {
        try {
            if (!isSpoiled && !isCancelled) {
                if (inTransaction) {
                    send("ROLLBACK");
                }
                pooled.close();
                return;
            }
        } catch (SQLException e) {
            LOG.debug("A connection could not be given back", e);
        }
        evict.accept(pooled);
    }

    /** The comment has a line of its own, so that it moves no column of the text. */
    private PreparedStatement prepare(String comment, String text) throws SQLException {
        sql = text;
        return driver.prepareStatement(comment + "\n" + text);
    }

    /** JDBC's {@code setReadOnly} means nothing to Trino outside a transaction. */
    private boolean startTransaction() throws SQLException {
        planner.applyTo(driver);
        send("START TRANSACTION READ ONLY");
        inTransaction = true;
        return true;
    }

    private void send(String command) throws SQLException {
        try (Statement statement = driver.createStatement()) {
            running = statement;
            statement.execute(command);
        }
    }

    /** The rows of a query that was cancelled may simply end, which must not pass for the whole answer. */
    private boolean next(ResultSet rows) throws SQLException {
        boolean found = rows.next();
        requireNotCancelled();
        return found;
    }

    private void requireNotCancelled() throws SQLException {
        if (isCancelled) {
            throw new SQLException("the query was cancelled", SqlState.CANCELLED);
        }
    }
}
