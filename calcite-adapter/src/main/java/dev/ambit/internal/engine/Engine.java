package dev.ambit.internal.engine;

import static java.util.Objects.requireNonNullElse;

import dev.ambit.Directory;
import dev.ambit.algebra.SourceType;
import dev.ambit.error.AmbitException;
import dev.ambit.error.SqlState;
import dev.ambit.internal.audit.Audit;
import dev.ambit.internal.audit.Origin;
import dev.ambit.internal.audit.Outcome;
import dev.ambit.internal.directory.Callers;
import dev.ambit.internal.directory.DirectoryTables;
import dev.ambit.internal.directory.SqlDirectory;
import dev.ambit.internal.model.Model;
import dev.ambit.internal.plan.LivePlanner;
import dev.ambit.internal.plan.Plan;
import dev.ambit.internal.plan.Planner;
import dev.ambit.internal.plan.Request;
import dev.ambit.internal.plan.VisibleModel;
import dev.ambit.internal.plan.VisibleTable;
import dev.ambit.internal.source.AccountCheck;
import dev.ambit.internal.source.Argument;
import dev.ambit.internal.source.Cancellation;
import dev.ambit.internal.source.Connections;
import dev.ambit.internal.source.Database;
import dev.ambit.internal.source.Description;
import dev.ambit.internal.source.Lease;
import dev.ambit.internal.source.Session;
import dev.ambit.internal.source.SourceCursor;
import dev.ambit.internal.source.SourceErrors;
import dev.ambit.internal.source.SourceSettings;
import dev.ambit.internal.system.Client;
import dev.ambit.policy.Caller;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** An open model. Every entrance asks through it, so every query is planned, limited and audited alike. Thread-safe. */
public final class Engine implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Engine.class);

    private final Model model;
    private final LivePlanner planners;
    private final @Nullable SqlDirectory ownDirectory;
    private final Callers callers;
    private final Connections connections;
    private final SourceSettings sourceSettings;
    private final WholeFetches wholeFetches = new WholeFetches();
    private final Audit audit;
    private final Running running;
    private volatile boolean draining;
    private volatile boolean closed;

    private Engine(Model model, Database source, @Nullable Directory hostDirectory, int queriesPerUser) {
        this.model = model;
        this.planners = new LivePlanner(
                source,
                model.directory().refresh(),
                model.limits().timeout(),
                connection -> inspect(model, connection));
        Planner planner = planners.last();
        this.ownDirectory = hostDirectory == null ? SqlDirectory.open(model, source) : null;
        this.callers = new Callers(
                model.users(),
                requireNonNullElse(hostDirectory, ownDirectory),
                model.directory(),
                planner.policies()::needTree,
                System::nanoTime);
        this.connections = source.connections(
                new Session(planner.searchPath(), model.limits().timeout()),
                model.source().poolSize());
        this.sourceSettings = new SourceSettings(connections);

        this.audit = new Audit(model);
        this.running = new Running(model.source().poolSize(), queriesPerUser, connections.session());
    }

    /** Checks the model against the source. Without {@code hostDirectory}, the model's own queries are the directory. */
    public static Engine open(Model model, Database source, @Nullable Directory hostDirectory) {
        return new Engine(model, source, hostDirectory, Running.UNLIMITED);
    }

    /** For a server, on which no user may hold the whole pool. */
    public static Engine openForMany(Model model, int queriesPerUser) {
        return new Engine(model, Database.of(model.source()), null, queriesPerUser);
    }

    public Model model() {
        return model;
    }

    public SourceSettings sourceSettings() {
        return sourceSettings;
    }

    /** Refuses, on record, a user who could not ask anything. */
    public void admit(Origin origin) {
        try {
            caller(origin.user());
        } catch (RuntimeException e) {
            throw refuse(origin, null, null, e);
        }
    }

    /** Runs a query up to its first rows. */
    public Answer run(Query query, Cancellation cancellation) {
        Admitted first = plan(query, true);
        long rowsToAsk = rowsToAsk(query);
        long rowsToTry = wholeFetches.rowsToTry(rowsToAsk);
        Supplier<Admitted> unabridged = () -> Admitted.of(
                first.caller(), planners.last().plan(request(query, rowsToAsk), first.caller()), query.arguments());
        if (!wholeFetches.suits(first.plan())) {
            Admitted streamed = unabridged.get();
            return start(query, streamed, cancellation).stream(streamed);
        }
        return start(query, first, cancellation)
                .fetchWhole(first, rowsToTry < rowsToAsk ? rowsToTry : Long.MAX_VALUE, () -> {
                    wholeFetches.noteTooLong(first.plan());
                    return unabridged.get();
                });
    }

    /** Asks the source for a query's columns and parameters without running it. */
    public Description describe(Query query, Cancellation cancellation) {
        Admitted admitted = plan(query, false);
        return start(query, admitted, cancellation).describe(admitted.arguments());
    }

    /** The number of the caller's parameters. A query that could not run is refused here. */
    public int countParameters(Query query) {
        return plan(query, false).plan().parameterCount();
    }

    /** The source is not asked, so nothing is audited. */
    public Planner.Explained explain(Query query) {
        try {
            Caller caller = caller(query.origin().user());
            return planner().explain(firstRequest(query), caller);
        } catch (RuntimeException e) {
            throw asRefusal(e);
        }
    }

    public List<VisibleTable> tables(String user) {
        return visibleTo(user).tables();
    }

    public VisibleModel visibleTo(String user) {
        Caller caller = caller(user);
        return planner().visibleTo(caller);
    }

    /** The whole policy, for those who hold the model. */
    public Planner planner() {
        return planners.current();
    }

    /** How many tables were refused for a change of the source's schema when that was last looked at. It never waits. */
    public int refusedTables() {
        return planners.last().refusedTables().size();
    }

    /** Everybody under {@code users}, and those that the directory lists. */
    public List<String> usernames() {
        return Stream.concat(
                        model.users().keySet().stream(),
                        ownDirectory == null ? Stream.empty() : ownDirectory.usernames().stream())
                .distinct()
                .sorted()
                .toList();
    }

    public List<String> departmentNames(Caller caller) {
        return callers.departmentNames(caller);
    }

    /** What the directory holds for a user's password. */
    public Optional<String> passwordHash(String user) {
        return ownDirectory == null ? Optional.empty() : ownDirectory.passwordHash(user);
    }

    /** How many queries run, or have rows left to read. */
    public int runningQueries() {
        return running.count();
    }

    /** Throws if the source cannot be reached, and notices changes of its schema. While every connection is in use, it can. */
    public void checkSource() {
        planners.current();
        if (running.count() < model.source().poolSize()) {
            try (Lease lease = connections.lease(null);
                    PreparedStatement nothing = lease.prepare("SELECT")) {
                nothing.execute();
            } catch (SQLException e) {
                throw SourceErrors.unavailable("the source", e);
            }
        }
    }

    /** Whether a query would find that the audit can be written. */
    public boolean canAudit() {
        return audit.isWritable();
    }

    /** Refuses new queries, and lets the running ones end. */
    public void drain() {
        draining = true;
    }

    /** Cancels what is still running. */
    @Override
    public void close() {
        closed = true;
        running.close(closedError());
        connections.close();
        planners.close();
        if (ownDirectory != null) {
            ownDirectory.close();
        }
        audit.close();
    }

    /** A fault of our own refuses the query too, and its text, which may name anything, stays in the log. */
    public static AmbitException asRefusal(Throwable e) {
        if (e instanceof AmbitException known) {
            return known;
        }
        LOG.error("A query met an internal error", e);
        if (e instanceof OutOfMemoryError) {
            return new AmbitException("53200", "Ambit ran out of memory for the query")
                    .withHint("Try again, with fewer or shorter values.");
        }
        return new AmbitException(
                SqlState.INTERNAL,
                "the query met an internal error in Ambit: " + e.getClass().getSimpleName());
    }

    private static Planner inspect(Model model, Connection connection) throws SQLException {
        Planner planner = Planner.open(model.policy(), connection);
        if (!model.source().allowWritableAccount()) {
            AccountCheck.requireReadOnly(
                    connection,
                    planner.policies().tables().stream()
                            .map(table -> table.stored().getQualifiedName())
                            .toList(),
                    () -> planner.columnsRead().plus(DirectoryTables.of(model, connection)));
        }
        return planner;
    }

    /** Throws for a user who is unknown or disabled. */
    public Caller caller(String user) {
        if (closed) {
            throw closedError();
        }
        return callers.named(user);
    }

    private Admitted plan(Query query, boolean toRun) {
        Caller caller = null;
        try {
            caller = caller(query.origin().user());
            if (draining) {
                throw new AmbitException(SqlState.STOPPING, "the server is stopping");
            }
            Plan plan = planner().plan(firstRequest(query), caller);
            Client client = query.options().client();
            if (client != null && plan.policyReadsZone()) {
                sourceSettings.requireUsualZone(client.timeZone());
            }
            if (toRun) {
                requireArguments(query.arguments(), plan.parameterCount());
            }
            return Admitted.of(caller, plan, query.arguments());
        } catch (RuntimeException | Error e) {
            throw refuse(query.origin(), query.sql(), caller, e);
        }
    }

    private long rowsToAsk(Query query) {
        return RowLimit.of(model.limits(), query.options()).rowsToAsk();
    }

    private Request firstRequest(Query query) {
        return request(query, wholeFetches.rowsToTry(rowsToAsk(query)));
    }

    private static Request request(Query query, long rowLimit) {
        return new Request(
                query.sql(),
                query.questionMarks(),
                rowLimit,
                query.options().everyMask(),
                query.options().client(),
                query.arguments().stream()
                        .map(argument -> argument == null ? SourceType.UNKNOWN : argument.type())
                        .toList());
    }

    private static void requireArguments(List<@Nullable Argument> given, int expected) {
        for (int i = 0; i < expected; i++) {
            if (i >= given.size() || given.get(i) == null) {
                throw new AmbitException(SqlState.UNKNOWN_PARAMETER, "parameter " + (i + 1) + " has no value");
            }
        }
        if (given.size() > expected) {
            throw new AmbitException(SqlState.UNKNOWN_PARAMETER, "the query has no parameter " + (expected + 1));
        }
    }

    private Execution start(Query query, Admitted admitted, Cancellation cancellation) {
        Query.Options options = query.options();
        Duration timeout = model.limits().timeout();
        if (options.timeoutSeconds() > 0 && options.timeoutSeconds() < timeout.toSeconds()) {
            timeout = Duration.ofSeconds(options.timeoutSeconds());
        }
        int fetchSize = options.fetchSize() > 0 ? options.fetchSize() : SourceCursor.DEFAULT_FETCH_SIZE;
        SourceCursor cursor = new SourceCursor(
                connections,
                cancellation,
                new SourceCursor.Terms(
                        timeout,
                        fetchSize,
                        options.client() == null ? null : options.client().timeZone(),
                        !admitted.plan().namesTheDay()));
        Running.Turn turn;
        try {
            turn = running.awaitTurn(query.origin().user());
        } catch (AmbitException e) {
            throw refuse(query.origin(), query.sql(), admitted.caller(), e);
        }
        return turn.start(onEnd -> new Execution(
                admitted.plan(),
                cursor,
                RowLimit.of(model.limits(), options),
                audit.start(query.origin(), query.sql(), admitted.caller(), admitted.plan()),
                onEnd));
    }

    private AmbitException refuse(Origin origin, @Nullable String sql, @Nullable Caller caller, Throwable cause) {
        AmbitException refusal = asRefusal(cause);
        if (!closed) {
            audit.start(origin, sql, caller, null).end(Outcome.REFUSED, refusal.sqlState(), 0);
        }
        return refusal;
    }

    private static AmbitException closedError() {
        return new AmbitException("08003", "Ambit has been closed");
    }
}
