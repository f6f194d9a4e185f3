package dev.ambit.sql.bind;

import static java.util.Objects.requireNonNullElse;

import dev.ambit.algebra.PolicyValue;
import dev.ambit.algebra.SourceType;
import dev.ambit.algebra.Trait;
import dev.ambit.error.Position;
import dev.ambit.error.SqlState;
import dev.ambit.sql.syntax.Expr;
import dev.ambit.sql.syntax.QueryExpr;
import dev.ambit.sql.syntax.Window;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexDynamicParam;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/** Binds the expressions of one query level. It binds names and subqueries itself, and leaves the rest to the dialect's rules. */
public final class ExpressionBinder {
    final NameScope scope;
    private final WindowBinder windows;
    private final @Nullable RelNode rows;
    final SubqueryBinder subqueries;
    private final Map<String, Window> namedWindows;

    /** Null unless aliases hide some of the columns here. */
    private @Nullable ExpressionBinder ofColumns;

    public ExpressionBinder(NameScope scope) {
        this(scope, Map.of(), null);
    }

    /** For a {@code SELECT}, whose {@code FROM} clause gives the {@code rows}. */
    public ExpressionBinder(NameScope scope, Map<String, Window> windows, @Nullable RelNode rows) {
        this.scope = scope;
        this.rows = rows;
        this.namedWindows = windows;
        this.windows = new WindowBinder(this, windows);
        this.subqueries = new SubqueryBinder(scope);
    }

    /** For a clause that may also name the query's outputs. An alias that is {@code preferred} hides a column of its name. */
    ExpressionBinder withAliases(List<NamedValue> outputs, Predicate<String> preferred) {
        ExpressionBinder inAggregates = withNames(scope.names.withAliases(outputs, name -> false, scope.binder));
        ExpressionBinder clause = withNames(scope.names.withAliases(outputs, preferred, scope.binder));
        clause.ofColumns = inAggregates;
        return clause;
    }

    /** For the body of a lambda, whose parameters hide the columns of their names. */
    public ExpressionBinder withParameters(List<NamedValue> parameters) {
        return withNames(scope.names.withAliases(parameters, name -> true, scope.binder));
    }

    /** For an aggregate's arguments, where a column comes before an alias. */
    public ExpressionBinder insideAggregate() {
        return requireNonNullElse(ofColumns, this);
    }

    private ExpressionBinder withNames(Namespace names) {
        return new ExpressionBinder(scope.with(names), namedWindows, rows);
    }

    /** Binds the condition of a clause that allows neither aggregates nor window functions. */
    RexNode bindCondition(Expr expression, String clause) {
        return scope.binder.rules.condition(bindPlain(expression, clause), expression.position());
    }

    public NameScope scope() {
        return scope;
    }

    public SubqueryBinder subqueries() {
        return subqueries;
    }

    public WindowBinder windows() {
        return windows;
    }

    public RexNode bind(Expr expression) {
        Position position = expression.position();
        if (expression instanceof Expr.Name name) {
            return named(name);
        } else if (expression instanceof Expr.Call call && MeasureBinder.isMeasure(call, scope.binder.rules)) {
            return MeasureBinder.bind(call, this, rows);
        } else if (expression instanceof Expr.Call call && scope.binder.lookups.isLookup(call)) {
            return scope.binder.lookups.bind(call, scope);
        } else if (expression instanceof Expr.Subquery subquery) {
            return subqueries.scalar(subquery);
        } else if (expression instanceof Expr.Exists exists) {
            return subqueries.exists(exists.subquery());
        } else if (expression instanceof Expr.ArrayQuery array) {
            return subqueries.array(array.subquery());
        } else if (expression instanceof Expr.Parameter parameter) {
            return new RexDynamicParam(SourceType.UNKNOWN, parameter.number() - 1);
        } else if (expression instanceof Expr.PolicyParameter parameter) {
            return PolicyValue.named(parameter.name());
        } else if (expression instanceof Expr.Star star) {
            return scope.wholeRow(star.qualifier(), position);
        }
        return scope.binder.rules.expression(expression, this);
    }

    private RexNode named(Expr.Name name) {
        List<String> parts = name.parts();
        int ofColumn = scope.binder.has(Habit.FIELDS_AFTER_DOTS) ? scope.partsOfColumn(parts, name.position()) : 0;
        if (ofColumn == 0 || ofColumn == parts.size()) {
            return scope.resolve(name);
        }
        Expr row = new Expr.Name(parts.subList(0, parts.size() - 1), name.position());
        return bind(new Expr.Field(row, parts.get(parts.size() - 1), name.position()));
    }

    public List<RexNode> bindAll(List<Expr> expressions) {
        List<RexNode> bound = new ArrayList<>(expressions.size());
        for (Expr expression : expressions) {
            bound.add(bind(expression));
        }
        return bound;
    }

    /** Binds an expression of a clause that allows neither aggregates nor window functions. */
    public RexNode bindPlain(Expr expression, String clause) {
        RexNode bound = bind(expression);
        refuseAggregatesAndWindows(bound, clause, expression.position());
        return bound;
    }

    RexNode bindWithoutWindows(Expr expression, String clause) {
        RexNode bound = bind(expression);
        refuseWindows(bound, clause, expression.position());
        return bound;
    }

    /** The columns that {@code *}, {@code t.*} or {@code (x).*} stands for; null for any other expression. */
    @Nullable
    public List<NamedValue> expand(Expr expression) {
        if (expression instanceof Expr.Star star) {
            List<String> before = star.qualifier();
            boolean isOfValue = scope.binder.has(Habit.FIELDS_AFTER_DOTS)
                    && !before.isEmpty()
                    && !scope.hasRange(before, star.position())
                    && scope.partsOfColumn(before, star.position()) > 0;
            return isOfValue
                    ? expand(new Expr.Field(new Expr.Name(before, star.position()), null, star.position()))
                    : scope.expand(star);
        }
        return expression instanceof Expr.Field field && field.name() == null
                ? scope.binder.rules.fields(field, this)
                : null;
    }

    /** The label of an output without an alias. It must be bound first if it is a subquery. */
    public String label(QueryExpr.Item item) {
        boolean isMeasure = item.value() instanceof Expr.Call call && MeasureBinder.isMeasure(call, scope.binder.rules);
        return scope.binder.rules.label(
                isMeasure
                        ? new QueryExpr.Item(
                                ((Expr.Call) item.value()).arguments().get(0).value(), null, item.text())
                        : item,
                subqueries::label);
    }

    public String label(Expr call) {
        return label(new QueryExpr.Item(call, null, ""));
    }

    public static void refuseAggregatesAndWindows(RexNode expression, String clause, Position position) {
        if (PendingAggregate.within(expression)) {
            throw Binder.error(SqlState.GROUPING, position, "aggregate functions are not allowed in " + clause);
        }
        refuseWindows(expression, clause, position);
    }

    private static void refuseWindows(RexNode expression, String clause, Position position) {
        if (Trait.WINDOW.within(expression)) {
            throw Binder.error(SqlState.WINDOWING, position, "window functions are not allowed in " + clause)
                    .withHint("Compute it in a subquery, and use its result here.");
        }
    }
}
