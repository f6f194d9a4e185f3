package dev.ambit.core.plan;

import static java.util.stream.Collectors.toSet;

import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.LoadingCache;
import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import com.google.common.collect.Sets;
import dev.ambit.algebra.Algebra;
import dev.ambit.algebra.Lookup;
import dev.ambit.algebra.Notice;
import dev.ambit.core.Explained;
import dev.ambit.core.QueryObserver;
import dev.ambit.core.VisibleModel;
import dev.ambit.core.WholePolicy;
import dev.ambit.core.model.Model;
import dev.ambit.core.model.PolicyModel;
import dev.ambit.core.schema.BoundModel;
import dev.ambit.core.schema.BoundTable;
import dev.ambit.core.schema.Grants;
import dev.ambit.core.schema.ModelBinder;
import dev.ambit.core.schema.SchemaChanges;
import dev.ambit.core.schema.Visibility;
import dev.ambit.error.AmbitException;
import dev.ambit.error.SqlState;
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
import dev.ambit.source.catalog.ColumnGrants;
import dev.ambit.source.catalog.Inspector;
import dev.ambit.source.catalog.StoredTable;
import dev.ambit.sql.Dialect;
import dev.ambit.sql.bind.Binder;
import dev.ambit.sql.bind.BindingRules;
import dev.ambit.sql.bind.Bound;
import dev.ambit.sql.bind.PlanSize;
import dev.ambit.sql.parse.Parser;
import dev.ambit.sql.syntax.Parsed;
import dev.ambit.sql.syntax.QueryExpr;
import dev.ambit.sql.write.Written;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelNode;

/** The pipeline from a caller's SQL to the one statement that is sent, for one state of the source's schema. Thread-safe. */
public final class Planner implements WholePolicy {

    private record Planned(RelNode before, RelNode after, Written written, Plan plan) {}

    private static final int MOST_KINDS = 64;

    private final PolicyModel settings;
    private final BoundModel loaded;
    private final SchemaChanges.Followed followed;
    private final BoundModel model;
    private final PlannedRollups rollups;
    private final PlanCache cache = new PlanCache();
    private final LoadingCache<Access, VisibleModel> visible;

    private Planner(BoundModel loaded, SchemaChanges.Followed followed, PlannedRollups rollups) {
        this.rollups = rollups;
        this.settings = loaded.written();
        this.loaded = loaded;
        this.followed = followed;
        this.model = followed.model();
        this.visible = Caffeine.newBuilder()
                .maximumSize(MOST_KINDS)
                .executor(Runnable::run)
                .build(access -> Visibility.of(model, access));
    }

    /** Checks a model against the source. */
    public static Planner open(Model model, Inspector inspector) {
        BoundModel loaded = ModelBinder.bind(model.policy(), model.source().kind(), inspector);
        return new Planner(loaded, SchemaChanges.Followed.unchanged(loaded), PlannedRollups.of(loaded, inspector));
    }

    /** A planner for the same model on the source's schema as it is now. */
    Planner afterSchemaChange(Inspector inspector) {
        SchemaChanges.Followed now = SchemaChanges.follow(loaded, followed.broken(), inspector);
        return new Planner(loaded, now, PlannedRollups.afterSchemaChange(now.model(), inspector));
    }

    public PlannedRollups rollups() {
        return rollups;
    }

    /** The tables in which a change calls for {@link #afterSchemaChange}. */
    Set<List<String>> tablesWatched() {
        return Sets.union(loaded.tablesRead(), model.tablesRead());
    }

    /** Whether the source's schema has changed since the model was loaded. */
    public boolean isBehindSchema() {
        return followed.changed();
    }

    /** The tables that cannot be read, since they have changed in the source. */
    public Set<String> refusedTables() {
        return Collections.unmodifiableSet(followed.refused());
    }

    public String product() {
        return model.language().profile().product();
    }

    public boolean readsParameterTypes() {
        return model.language().profile().readsParameterTypes();
    }

    /** The search path under which plans must run. */
    public List<String> searchPath() {
        return model.language().profile().searchPath();
    }

    @Override
    public ColumnGrants columnsRead() {
        return Grants.of(model.policies());
    }

    @Override
    public ColumnGrants rollupTables() {
        return rollups().tables();
    }

    @Override
    public Policies policies() {
        return model.policies();
    }

    @Override
    public Map<String, StoredTable> storedTables() {
        return Maps.transformValues(Collections.unmodifiableMap(model.tables()), BoundTable::stored);
    }

    @Override
    public List<String> doubts() {
        return model.language().profile().doubts();
    }

    public long cachedPlans() {
        return cache.size();
    }

    public Plan plan(Request request, Caller caller) {
        return plan(request, caller, QueryObserver.NONE);
    }

    public Plan plan(Request request, Caller caller, QueryObserver observer) {
        Access access = accessOf(request, caller);
        return withinLimits(
                request,
                () -> cache.get(
                        request, access.kind(), () -> run(request, access).plan(), observer));
    }

    public Explained explain(Request request, Caller caller) {
        return explain(request, caller, List.of(), Map.of());
    }

    /**
     * The same, with what was found out about the rollups.
     *
     * @param ofRollups the notices of those that are used
     * @param unfit why each of those that the request leaves out is not fit for use
     */
    public Explained explain(Request request, Caller caller, List<Notice> ofRollups, Map<String, String> unfit) {
        return withinLimits(request, () -> {
            Access access = accessOf(request, caller);
            Planned planned = run(request, access);
            Plan plan = planned.plan();
            return new Explained(
                    RelOptUtil.toString(planned.before()),
                    RelOptUtil.toString(planned.after()),
                    plan.sql(),
                    planned.written().withoutPolicies(),
                    plan.labels(),
                    plan.lineage(),
                    Stream.concat(plan.notices().stream(), ofRollups.stream()).toList(),
                    RowRules.of(plan.lineage(), access, settings),
                    rollups.all().isEmpty()
                            ? List.of()
                            : rollups.explain(planned.before(), access, visible.get(access), plan.rollups(), unfit),
                    plan.limited(),
                    plan.scope());
        });
    }

    @Override
    public String rowsStatement(Caller caller, String table) {
        Access access = model.policies().accessOf(caller);
        RelNode all = model.language()
                .bindQuery("SELECT * FROM " + table, model.catalogFor(access))
                .plan();
        // With no columns, the statement is the same under any masks.
        Written written = model.language().dialect().write(Enforcer.govern(Algebra.project(all, List.of()), access));
        return written.sql()
                + Lists.transform(
                        bindings(written),
                        binding -> ((Binding.Policy) binding).value().apply(caller));
    }

    @Override
    public VisibleModel visibleTo(Caller caller) {
        return visible.get(model.policies().accessOf(caller));
    }

    private Access accessOf(Request request, Caller caller) {
        Access access = model.policies().accessOf(caller);
        return request.everyMask() ? access.withEveryMask() : access;
    }

    private Planned run(Request request, Access access) {
        Dialect dialect = model.language().dialect();
        Parsed<QueryExpr> parsed =
                Parser.query(dialect.grammar(), request.sql(), request.questionMarks(), settings.maxDepth());
        BindingRules.Factory rules = model.language()
                .profile()
                .rulesForCaller(request.parameterTypes(), () -> visible.get(access), request.client());
        Bound bound = Binder.query(dialect, rules, parsed, model.catalogFor(access));
        PlanSize.requireBounded(bound.plan(), request.sql().length());
        Lineage lineage = Lineage.of(bound.plan(), access);
        lineage.tables().forEach(table -> requireUnchanged(table, access));
        lineage.refuseForbiddenUses();

        Bound limited = bound.limitedTo(request.rowLimit(), dialect.phrases());
        PlannedRollups.Rewritten rolledUp = rollups.rewrite(limited.plan(), access, request.rollups());
        RelNode governed = Enforcer.govern(rolledUp.plan(), rolledUp.access());
        RelNode fenced = Barriers.protect(governed, access.defences());
        PlanCheck.requireSound(fenced, rolledUp.access());

        dialect.evaluation().requireBounded(fenced, request.sql().length());
        Written written = dialect.write(fenced);
        Plan plan = new Plan(
                written.sql(),
                bindings(written),
                parsed.parameterCount(),
                limited.mostRows(request.rowLimit()),
                dialect.evaluation().namesTheDay(governed),
                lineage.reads().stream()
                                .anyMatch(
                                        read -> new ZoneUse(read.access(), dialect.evaluation()).matters(read.table()))
                        || ZoneUse.isInSealedView(bound.plan(), dialect.evaluation()),
                bound.valuesSought(),
                List.copyOf(bound.labels()),
                PassedColumns.of(bound),
                Notices.of(lineage, bound.labels(), access),
                rolledUp.used(),
                lineage.limited(access),
                scope(lineage, access),
                lineage,
                Footprint.of(lineage),
                errorFilter(written, lineage, access));
        return new Planned(bound.plan(), fenced, written, plan);
    }

    private void requireUnchanged(TablePolicy table, Access access) {
        if (followed.refused().contains(table.name())) {
            throw new AmbitException(
                            SqlState.NOT_READY,
                            (access.sees(table) ? "the table \"" + table.name() + "\"" : "a table behind a view")
                                    + " is refused, since the database has changed under its policy")
                    .withHint("Ask an administrator to check the model against the database, and to load it again.");
        }
    }

    private static String scope(Lineage lineage, Access access) {
        Set<Scope> scopes = lineage.limitedReads(access).stream()
                .flatMap(read -> read.access().scopesBehind(read.table()).stream())
                .collect(toSet());
        Scope scope = scopes.isEmpty() ? access.kind().scope() : Scope.widest(scopes);
        return scopes.size() > 1 || (access.kind().hasLists() && scope != Scope.ALL && scope != Scope.CUSTOM)
                ? "MIXED"
                : scope.name();
    }

    private List<Binding> bindings(Written written) {
        return written.placeholders().stream()
                .map(each -> Binding.of(
                        each, settings.hashKey(), model.language().kind().values()))
                .toList();
    }

    private ErrorFilter errorFilter(Written written, Lineage lineage, Access access) {
        return new ErrorFilter(
                written,
                lineage.limited(access),
                lineage.masked(),
                lineage.reads().stream().anyMatch(model::canFail)
                        || lineage.lookups().keySet().stream().anyMatch(Lookup::canFail));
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
