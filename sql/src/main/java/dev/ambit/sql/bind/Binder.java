package dev.ambit.sql.bind;

import dev.ambit.algebra.Algebra;
import dev.ambit.algebra.Names;
import dev.ambit.algebra.SourceTable;
import dev.ambit.error.AmbitException;
import dev.ambit.error.Position;
import dev.ambit.sql.Dialect;
import dev.ambit.sql.parse.Lookalikes;
import dev.ambit.sql.syntax.Expr;
import dev.ambit.sql.syntax.Parsed;
import dev.ambit.sql.syntax.QueryExpr;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.apache.calcite.plan.RelOptCluster;
import org.apache.calcite.rel.core.CorrelationId;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/** Binds one query, or one condition of a policy. It holds what the parts of the binder share. */
public final class Binder {
    /** A policy is bound apart from the queries that it is put into, so its variables are numbered apart from theirs. */
    private static final int FIRST_POLICY_VARIABLE = 1_000_000_000;

    final Dialect dialect;
    final BindingRules rules;
    final LookupBinder lookups;
    final RelOptCluster cluster = Algebra.newCluster();
    final Set<String> rowNames;
    final ViewBinder views = new ViewBinder(this);

    private Catalog catalog;

    /** Those of the text that is being bound. */
    private Set<String> names = Set.of();

    private int commonTables;
    private int firstVariable;

    private Binder(Dialect dialect, BindingRules.Factory rules, Catalog catalog, Parsed<?> parsed) {
        this.dialect = dialect;
        this.catalog = catalog;
        this.rowNames = new HashSet<>(parsed.rowNames());
        this.rules = rules.create(this, parsed);
        this.lookups = new LookupBinder(this, parsed.lookups());
    }

    public static Bound query(Dialect dialect, BindingRules.Factory rules, Parsed<QueryExpr> parsed, Catalog catalog) {
        Binder binder = new Binder(dialect, rules, catalog, parsed);
        Bound bound = binder.bind(parsed, query -> QueryBinder.bind(query, NameScope.root(binder)));
        return new Bound(
                binder.rules.finish(bound.plan(), parsed.tree().position()),
                binder.completed(bound.labels()),
                binder.views.expanded,
                binder.lookups.values());
    }

    /** Binds a condition on the rows of a table. */
    public static RexNode condition(
            Dialect dialect, BindingRules.Factory rules, Parsed<Expr> parsed, SourceTable table, Catalog catalog) {
        return new Binder(dialect, rules, catalog, parsed).onRow(parsed, table, "a row policy");
    }

    /** The same for a value, which gets a type even if it is only a literal. */
    public static RexNode valueOnRow(
            Dialect dialect, BindingRules.Factory rules, Parsed<Expr> parsed, SourceTable table, Catalog catalog) {
        Binder binder = new Binder(dialect, rules, catalog, parsed);
        return binder.rules.resolved(
                binder.onRow(parsed, table, "a mask"), parsed.tree().position());
    }

    private RexNode onRow(Parsed<Expr> parsed, SourceTable table, String clause) {
        firstVariable = FIRST_POLICY_VARIABLE;
        NameScope scope = NameScope.root(this)
                .with(Namespace.of(table, null, parsed.tree().position()));
        return bind(parsed, expression -> new ExpressionBinder(scope).bindPlain(expression, clause));
    }

    /** Binds a part of the query for which other tables and columns exist. */
    <T> T within(Catalog other, Supplier<T> binding) {
        Catalog outside = catalog;
        catalog = other;
        T bound = binding.get();
        catalog = outside;
        return bound;
    }

    public Catalog catalog() {
        return catalog;
    }

    public RelOptCluster cluster() {
        return cluster;
    }

    public ViewBinder views() {
        return views;
    }

    /** Binds a text as a part of this query: the query's own, or one from the model, such as a view's or a metric's. */
    <T, R> R bind(Parsed<T> parsed, Function<T, R> binding) {
        rowNames.addAll(parsed.rowNames());
        Set<String> outside = names;
        names = parsed.names();
        R bound = Lookalikes.hinted(dialect.grammar(), parsed.text(), () -> binding.apply(parsed.tree()));
        names = outside;
        return bound;
    }

    /** Whether the text that is being bound may name this column. */
    boolean mentions(String column) {
        return names.stream().anyMatch(name -> isSameColumn(name, column));
    }

    boolean has(Habit habit) {
        return rules.habits().contains(habit);
    }

    boolean isSameColumn(String one, String other) {
        return has(Habit.COLUMNS_IN_ANY_CASE) ? one.equalsIgnoreCase(other) : one.equals(other);
    }

    /** That of a table with this whole name; null if there can be none. */
    @Nullable
    String schemaOf(List<String> table, Position position) {
        return rules.schemaOf(table.subList(0, table.size() - 1), catalog.defaultSchema(), position);
    }

    /** A common table's or a window's name, in the form by which it is looked up. */
    String keyOf(String name) {
        return has(Habit.TABLES_IN_ANY_CASE) ? name.toLowerCase(Locale.ROOT) : name;
    }

    /** The labels of a whole query or a view, with one for each output that has none. */
    List<String> completed(List<String> labels) {
        return IntStream.range(0, labels.size())
                .mapToObj(i -> labels.get(i).isEmpty() ? rules.placeLabel(i) : labels.get(i))
                .toList();
    }

    boolean isSameTable(String one, @Nullable String other) {
        return has(Habit.TABLES_IN_ANY_CASE) ? one.equalsIgnoreCase(other) : one.equals(other);
    }

    /** The one column with this name, or null if there is none. */
    @Nullable
    NamedValue column(List<NamedValue> columns, String name, Position position) {
        return NamedValue.find(columns, each -> isSameColumn(each, name), name, position);
    }

    /** The cluster counts them, so that a later rewrite can add one of its own. */
    CorrelationId nextVariable() {
        return new CorrelationId(firstVariable + cluster.createCorrel().getId());
    }

    int nextCommonTableId() {
        return ++commonTables;
    }

    public static AmbitException error(String sqlState, Position position, String message) {
        return new AmbitException(sqlState, message).at(position);
    }

    /** Suggests the nearest name, spelled as it must be typed; null if none is near. */
    public @Nullable String suggestion(String name, Collection<String> known) {
        return Names.nearest(name, known)
                .map(nearest -> "Did you mean " + dialect.identifierIfNeeded(nearest) + "?")
                .orElse(null);
    }
}
