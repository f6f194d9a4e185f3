package dev.ambit.internal.plan;

import static java.util.stream.Collectors.toSet;

import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.LoadingCache;
import com.google.common.collect.Maps;
import com.google.common.collect.Sets;
import dev.ambit.error.AmbitException;
import dev.ambit.error.SqlState;
import dev.ambit.internal.catalog.SchemaVersion;
import dev.ambit.internal.catalog.StoredTable;
import dev.ambit.internal.model.PolicyModel;
import dev.ambit.internal.source.ColumnGrants;
import dev.ambit.internal.system.SystemCatalog;
import dev.ambit.policy.Access;
import dev.ambit.policy.Caller;
import dev.ambit.policy.Policies;
import dev.ambit.policy.Scope;
import dev.ambit.policy.TablePolicy;
import dev.ambit.policy.barrier.Barriers;
import dev.ambit.policy.check.PlanCheck;
import dev.ambit.policy.lineage.Lineage;
import dev.ambit.policy.lineage.Notices;
import dev.ambit.policy.rule.Enforcer;
import dev.ambit.postgres.bind.Binder;
import dev.ambit.postgres.bind.Bound;
import dev.ambit.postgres.syntax.Parsed;
import dev.ambit.postgres.syntax.Parser;
import dev.ambit.postgres.syntax.Query;
import dev.ambit.postgres.write.InlinedSize;
import dev.ambit.postgres.write.Writer;
import dev.ambit.postgres.write.Written;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelNode;

/** The pipeline from a caller's SQL to the one statement that is sent, for one state of the source's schema. Thread-safe. */
public final class Planner {
    /** A plan, with its algebra as text before and after the policy. Of the three texts, only {@code shownSql} is for callers. */
    public record Explained(String before, String after, String shownSql, Plan plan) {}

    private record Planned(RelNode before, RelNode after, Written written, Plan plan) {}

    private static final int MOST_KINDS = 64;

    private final PolicyModel settings;
    private final BoundModel loaded;
    private final SchemaChanges.Followed followed;
    private final BoundModel model;
    private final PlanCache cache = new PlanCache();
    private final LoadingCache<Access, VisibleModel> visible;

    private Planner(BoundModel loaded, SchemaChanges.Followed followed) {
        this.settings = loaded.written();
        this.loaded = loaded;
        this.followed = followed;
        this.model = followed.model();
        this.visible = Caffeine.newBuilder()
                .maximumSize(MOST_KINDS)
                .executor(Runnable::run)
                .build(access -> Visibility.of(model, access));
    }

    /** Checks a model against the source. It leaves the connection's search path changed. */
    public static Planner open(PolicyModel settings, Connection connection) throws SQLException {
        BoundModel loaded = ModelBinder.bind(settings, connection);
        return new Planner(loaded, SchemaChanges.Followed.unchanged(loaded));
    }

    /** A planner for the same model on the source's schema as it is now. */
    Planner afterSchemaChange(Connection connection) throws SQLException {
        return new Planner(loaded, SchemaChanges.follow(loaded, followed.broken(), connection));
    }

    /** Tells when {@link #afterSchemaChange} would give another. */
    SchemaVersion schemaVersion() {
        return new SchemaVersion(Sets.union(loaded.tablesRead(), model.tablesRead()));
    }

    /** Whether the source's schema has changed since the model was loaded. */
    public boolean isBehindSchema() {
        return followed.changed();
    }

    /** The tables that cannot be read, since they have changed in the source. */
    public Set<String> refusedTables() {
        return Collections.unmodifiableSet(followed.refused());
    }

    /** The search path under which plans must run. */
    public String searchPath() {
        return model.searchPath();
    }

    /** The columns that plans can read. */
    public ColumnGrants columnsRead() {
        return Grants.of(model.policies());
    }

    public Policies policies() {
        return model.policies();
    }

    /** The exposed tables with all their columns, by the model's names for them. */
    public Map<String, StoredTable> storedTables() {
        return Maps.transformValues(Collections.unmodifiableMap(model.tables()), BoundTable::stored);
    }

    /** What the source has added to PostgreSQL that makes Ambit fence every scan; nothing, as a rule. */
    public List<String> doubts() {
        return model.dialect().additions().doubts();
    }

    public Plan plan(Request request, Caller caller) {
        Access access = accessOf(request, caller);
        return withinLimits(
                request,
                () -> cache.get(
                        request, access.kind(), () -> run(request, access).plan()));
    }

    public Explained explain(Request request, Caller caller) {
        return withinLimits(request, () -> {
            Planned planned = run(request, accessOf(request, caller));
            return new Explained(
                    RelOptUtil.toString(planned.before()),
                    RelOptUtil.toString(planned.after()),
                    planned.written().withoutPolicies(),
                    planned.plan());
        });
    }

    public VisibleModel visibleTo(Caller caller) {
        return visible.get(model.policies().accessOf(caller));
    }

    private Access accessOf(Request request, Caller caller) {
        Access access = model.policies().accessOf(caller);
        return request.everyMask() ? access.withEveryMask() : access;
    }

    private Planned run(Request request, Access access) {
        Parsed<Query> parsed = Parser.query(request.sql(), request.questionMarks(), settings.maxDepth());
        Bound bound = Binder.query(
                parsed,
                new SystemCatalog(model.catalogFor(access), () -> visible.get(access), request.client()),
                request.parameterTypes());
        PlanSize.requireBounded(bound.plan(), request.sql().length());
        Lineage lineage = Lineage.of(bound.plan(), access);
        lineage.tables().forEach(this::requireUnchanged);
        lineage.refuseForbiddenUses();

        Bound limited = bound.limitedTo(request.rowLimit());
        RelNode governed = Enforcer.govern(limited.plan(), access);
        RelNode fenced = Barriers.protect(governed);
        PlanCheck.requireSound(fenced, access);

        InlinedSize.requireBounded(fenced, request.sql().length());
        Written written = Writer.write(fenced);
        Plan plan = new Plan(
                written.sql(),
                bindings(written),
                parsed.parameterCount(),
                limited.mostRows(request.rowLimit()),
                DayWords.areIn(governed),
                lineage.tables().stream().anyMatch(table -> ZoneUse.matters(table, access)),
                List.copyOf(bound.labels()),
                Notices.of(lineage, bound.labels(), access),
                lineage.limited(access),
                scope(lineage, access),
                lineage,
                errorFilter(written, lineage, access));
        return new Planned(bound.plan(), fenced, written, plan);
    }

    private void requireUnchanged(TablePolicy table) {
        if (followed.refused().contains(table.name())) {
            throw new AmbitException(
                            SqlState.NOT_READY,
                            "the table \"" + table.name()
                                    + "\" is refused, since the database has changed under its policy")
                    .withHint("Ask an administrator to check the model against the database, and to load it again.");
        }
    }

    private static String scope(Lineage lineage, Access access) {
        Set<Scope> scopes = lineage.tables().stream()
                .filter(access::limitsRows)
                .map(access::scopeBehind)
                .collect(toSet());
        Scope scope = scopes.isEmpty() ? access.kind().scope() : Scope.widest(scopes);
        return scopes.size() > 1 || (access.kind().hasLists() && scope != Scope.ALL && scope != Scope.CUSTOM)
                ? "MIXED"
                : scope.name();
    }

    private List<Binding> bindings(Written written) {
        return written.placeholders().stream()
                .map(each -> Binding.of(each, settings.hashKey()))
                .toList();
    }

    private ErrorFilter errorFilter(Written written, Lineage lineage, Access access) {
        List<TablePolicy> filtered =
                lineage.tables().stream().filter(access::limitsRows).toList();
        return new ErrorFilter(
                written,
                filtered.stream().map(TablePolicy::name).toList(),
                lineage.masked(),
                lineage.tables().stream().anyMatch(table -> model.canFail(table, access)));
    }

    private <T> T withinLimits(Request request, Supplier<T> planning) {
        if (request.sql().length() > settings.maxSqlLength()) {
            throw new AmbitException(
                            SqlState.SIZE_LIMIT, "the query is longer than " + settings.maxSqlLength() + " characters")
                    .withHint("Shorten it, or pass a long list as one array parameter.");
        }
        try {
            return planning.get();
        } catch (StackOverflowError e) {
            // The depth limit fits an ordinary stack, but a host's thread may have a small one. Planning holds no lock.
            throw new AmbitException(SqlState.DEPTH_LIMIT, "the query is nested too deeply to be planned");
        }
    }
}
