package dev.ambit.core.engine;

import dev.ambit.core.Accounts;
import dev.ambit.core.AuditTrail;
import dev.ambit.core.Engine;
import dev.ambit.core.EngineHealth;
import dev.ambit.core.Queries;
import dev.ambit.core.QueryObserver;
import dev.ambit.core.User;
import dev.ambit.core.Users;
import dev.ambit.core.VisibleModel;
import dev.ambit.core.WholePolicy;
import dev.ambit.core.audit.Audit;
import dev.ambit.core.model.Model;
import dev.ambit.core.plan.LivePlanner;
import dev.ambit.core.plan.Planner;
import dev.ambit.error.AmbitException;
import dev.ambit.error.SqlState;
import dev.ambit.policy.Caller;
import dev.ambit.source.Database;
import dev.ambit.source.catalog.Inspector;
import dev.ambit.source.run.ConnectionPool;
import dev.ambit.source.run.SessionSettings;
import dev.ambit.source.run.SourceSettings;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Opens the parts of an engine, and closes them. */
final class OpenEngine implements Engine {
    private final Model model;
    private final LivePlanner planners;
    private final DirectoryUsers users;
    private final ConnectionPool pool;
    private final Audit audit;
    private final Running running;
    private final QueryRunner queries;

    OpenEngine(
            Model model, Database source, @Nullable Accounts hostAccounts, int queriesPerUser, QueryObserver observer) {
        this.model = model;
        this.planners = new LivePlanner(
                source, model.directory().refresh(), model.limits().timeout(), inspector -> inspect(model, inspector));
        Planner planner = planners.last();
        this.users = new DirectoryUsers(model, source, hostAccounts, planner.policies());
        this.pool = source.pool(
                new SessionSettings(planner.searchPath(), model.limits().timeout()),
                model.source().poolSize());
        this.audit = new Audit(model);
        this.running = new Running(model.source().poolSize(), queriesPerUser, pool.session());
        this.queries = new QueryRunner(model, users, planners, pool, running, audit, observer);
    }

    @Override
    public Model model() {
        return model;
    }

    @Override
    public Queries queries() {
        return queries;
    }

    @Override
    public Users users() {
        return users;
    }

    @Override
    public EngineHealth health() {
        return new HealthProbe(planners, pool, running, audit);
    }

    @Override
    public AuditTrail audit() {
        return audit;
    }

    @Override
    public WholePolicy policy() {
        return planners.current();
    }

    @Override
    public String sourceProduct() {
        return planners.last().product();
    }

    @Override
    public SourceSettings sourceSettings() {
        return pool.settings();
    }

    @Override
    public VisibleModel visibleTo(User user) {
        Caller caller = users.caller(user);
        return policy().visibleTo(caller);
    }

    @Override
    public void drain() {
        queries.drain();
    }

    @Override
    public void close() {
        users.refuseEverybody();
        running.close(DirectoryUsers.closedError());
        pool.close();
        planners.close();
        users.close();
        audit.close();
    }

    private static Planner inspect(Model model, Inspector inspector) {
        Planner planner = Planner.open(model, inspector);
        if (!model.source().allowWritableAccount()) {
            requireReadOnly(model, planner, inspector);
        }
        return planner;
    }

    /** Read-only transactions are one line of defence, and the account's grants are another. */
    private static void requireReadOnly(Model model, WholePolicy policy, Inspector inspector) {
        Optional<String> power = inspector.powerToWrite(policy.policies().tables().stream()
                .map(table -> table.stored().getQualifiedName())
                .toList());
        if (power.isPresent()) {
            List<String> script =
                    model.source().kind().readerScript(policy.columnsRead().plus(model.directoryTables(inspector)));
            throw new AmbitException(SqlState.BAD_MODEL, "source: " + power.get())
                    .withHint(
                            "Connect as a read-only role, or set source.allowWritableAccount to true. This makes such a role:\n  "
                                    + String.join("\n  ", script));
        }
    }
}
