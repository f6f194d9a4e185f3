package dev.ambit.core.engine;

import dev.ambit.algebra.SourceType;
import dev.ambit.core.Answer;
import dev.ambit.core.Explained;
import dev.ambit.core.Origin;
import dev.ambit.core.Queries;
import dev.ambit.core.Query;
import dev.ambit.core.QueryObserver;
import dev.ambit.core.Refusals;
import dev.ambit.core.Snapshot;
import dev.ambit.core.audit.Audit;
import dev.ambit.core.audit.Outcome;
import dev.ambit.core.model.Limits;
import dev.ambit.core.model.Model;
import dev.ambit.core.plan.LivePlanner;
import dev.ambit.core.plan.Plan;
import dev.ambit.core.plan.Planner;
import dev.ambit.core.plan.Request;
import dev.ambit.error.AmbitException;
import dev.ambit.error.SqlState;
import dev.ambit.policy.Caller;
import dev.ambit.source.catalog.ClientSession;
import dev.ambit.source.run.Cancellation;
import dev.ambit.source.run.ConnectionPool;
import dev.ambit.source.run.SourceCursor;
import dev.ambit.source.value.Argument;
import dev.ambit.source.value.Description;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Takes each query through its steps: find the caller, plan, wait for a turn, write the audit, and ask the source. */
final class QueryRunner implements Queries {
    private final Limits limits;
    private final String sourceUrl;
    private final DirectoryUsers users;
    private final LivePlanner planners;
    private final ConnectionPool pool;
    private final Running running;
    private final Audit audit;
    private final QueryObserver observer;
    private final WholeFetches wholeFetches;
    private final Snapshots snapshots;
    private final RollupWatch rollups;
    private volatile boolean draining;

    QueryRunner(
            Model model,
            DirectoryUsers users,
            LivePlanner planners,
            ConnectionPool pool,
            Running running,
            Audit audit,
            QueryObserver observer) {
        this.observer = observer;
        this.limits = model.limits();
        this.sourceUrl = model.source().url();
        this.users = users;
        this.planners = planners;
        this.pool = pool;
        this.wholeFetches = new WholeFetches(!pool.streamsFreely());
        this.running = running;
        this.audit = audit;
        this.rollups = new RollupWatch(pool, model.source().kind());
        this.snapshots = new Snapshots(pool, running);
    }

    @Override
    public void admit(Origin origin) {
        try {
            users.caller(origin.user());
        } catch (RuntimeException e) {
            throw refuse(origin, null, null, e);
        }
    }

    @Override
    public Answer run(Query query, Cancellation cancellation) {
        Admitted first = plan(query, true);
        long rowsToAsk = rowsToAsk(query);
        long rowsToTry = wholeFetches.rowsToTry(rowsToAsk);
        Supplier<Admitted> unabridged = () -> Admitted.of(
                pool.values(),
                first.caller(),
                first.settled().replanned(rowsToAsk, request -> planners.last().plan(request, first.caller())),
                query.arguments());
        if (!wholeFetches.suits(first.plan())) {
            Admitted streamed = rowsToTry == rowsToAsk ? first : unabridged.get();
            return start(query, streamed, cancellation).stream(streamed);
        }
        return start(query, first, cancellation)
                .fetchWhole(first, rowsToTry < rowsToAsk ? rowsToTry : Long.MAX_VALUE, () -> {
                    wholeFetches.noteTooLong(first.plan());
                    return unabridged.get();
                });
    }

    @Override
    public Description describe(Query query, Cancellation cancellation) {
        Admitted admitted = plan(query, false);
        return start(query, admitted, cancellation).describe(admitted.arguments());
    }

    @Override
    public int countParameters(Query query) {
        return plan(query, false).plan().parameterCount();
    }

    @Override
    public Explained explain(Query query) {
        try {
            Caller caller = users.caller(query.origin().user());
            Planner planner = planners.current();
            Request request = firstRequest(query, planner, true);
            if (request.rollups().isEmpty()) {
                return planner.explain(request, caller);
            }
            RollupWatch.Settled settled = rollups.settle(request, each -> planner.plan(each, caller));
            return planner.explain(settled.request(), caller, settled.notices(), settled.unfit());
        } catch (RuntimeException e) {
            throw Refusals.of(e);
        }
    }

    @Override
    public Snapshot snapshot(Origin origin) {
        admit(origin);
        return snapshots.take(origin.user().key());
    }

    void drain() {
        draining = true;
    }

    private Admitted plan(Query query, boolean toRun) {
        Caller caller = null;
        try {
            caller = users.caller(query.origin().user());
            if (draining) {
                throw new AmbitException(SqlState.STOPPING, "the server is stopping");
            }
            RollupWatch.Settled settled = settle(query, caller, toRun);
            Plan plan = settled.plan();
            ClientSession client = query.options().client();
            if (client != null && plan.policyReadsZone()) {
                pool.settings().requireUsualZone(client.timeZone());
            }
            if (toRun) {
                requireArguments(query.arguments(), plan.parameterCount());
            }
            Admitted admitted = Admitted.of(pool.values(), caller, settled, query.arguments());
            if (toRun && plan.valuesSought() > 0) {
                LookupBudget.SHARED.spend(
                        sourceUrl, LookupBudget.holder(query.origin().user(), caller), plan.valuesSought());
            }
            return admitted;
        } catch (RuntimeException | Error e) {
            throw refuse(query.origin(), query.sql(), caller, e);
        }
    }

    private long rowsToAsk(Query query) {
        return RowLimit.of(limits, query.options()).rowsToAsk();
    }

    private RollupWatch.Settled settle(Query query, Caller caller, boolean toRun) {
        Planner planner = planners.current();
        return rollups.settle(firstRequest(query, planner, toRun), request -> planner.plan(request, caller, observer));
    }

    /** A transaction that holds a snapshot must see one state of the data throughout, which no rollup is part of. */
    private Request firstRequest(Query query, Planner planner, boolean withRollups) {
        return new Request(
                query.sql(),
                query.questionMarks(),
                wholeFetches.rowsToTry(rowsToAsk(query)),
                query.options().everyMask(),
                query.options().client(),
                planner.readsParameterTypes()
                        ? query.arguments().stream()
                                .map(argument -> argument == null ? SourceType.UNKNOWN : argument.type())
                                .toList()
                        : List.of(),
                withRollups && query.options().snapshot() == null
                        ? planner.rollups().usableNames()
                        : Set.of());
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
        Duration timeout = limits.timeout();
        if (options.timeoutSeconds() > 0 && options.timeoutSeconds() < timeout.toSeconds()) {
            timeout = Duration.ofSeconds(options.timeoutSeconds());
        }
        int fetchSize = options.fetchSize() > 0 ? options.fetchSize() : SourceCursor.DEFAULT_FETCH_SIZE;
        HeldSnapshot snapshot = (HeldSnapshot) options.snapshot();
        SourceCursor cursor = new SourceCursor(
                pool,
                cancellation,
                new SourceCursor.Terms(
                        timeout,
                        fetchSize,
                        options.client() == null ? null : options.client().timeZone(),
                        !admitted.plan().namesTheDay(),
                        snapshot == null ? null : snapshot.id(),
                        query.origin().user().name()));
        Running.Turn turn;
        try {
            turn = running.awaitTurn(query.origin().user().key());
        } catch (AmbitException e) {
            throw refuse(query.origin(), query.sql(), admitted.caller(), e);
        }
        return turn.start(onEnd -> new Execution(
                admitted.plan(),
                cursor,
                pool.errors(),
                RowLimit.of(limits, options),
                report(query.origin(), query.sql(), admitted.caller(), admitted.plan()),
                snapshot == null ? onEnd : snapshot.enter().andThen(onEnd)));
    }

    private AmbitException refuse(Origin origin, @Nullable String sql, @Nullable Caller caller, Throwable cause) {
        AmbitException refusal = Refusals.of(cause);
        if (!users.refusesEverybody()) {
            report(origin, sql, caller, null).end(Outcome.REFUSED, refusal.sqlState(), 0);
        }
        return refusal;
    }

    private QueryReport report(Origin origin, @Nullable String sql, @Nullable Caller caller, @Nullable Plan plan) {
        return new QueryReport(audit.start(origin, sql, caller, plan), observer, origin.entrance(), System.nanoTime());
    }
}
