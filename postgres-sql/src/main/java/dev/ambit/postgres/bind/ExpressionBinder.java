package dev.ambit.postgres.bind;

import dev.ambit.algebra.PolicyValue;
import dev.ambit.algebra.SourceType;
import dev.ambit.algebra.Trait;
import dev.ambit.error.Position;
import dev.ambit.error.SqlState;
import dev.ambit.postgres.syntax.Expr;
import dev.ambit.postgres.syntax.Window;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexDynamicParam;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/** Binds the expressions of one query level. Each family of constructs has a class of its own, to which it leads. */
final class ExpressionBinder {
    final Scope scope;
    private final OperatorBinder operators = new OperatorBinder(this);
    private final CallBinder calls;
    private final @Nullable RelNode rows;
    final SubqueryBinder subqueries;

    ExpressionBinder(Scope scope) {
        this(scope, Map.of(), null);
    }

    /** For a {@code SELECT}, whose {@code FROM} clause gives the {@code rows}. */
    ExpressionBinder(Scope scope, Map<String, Window> windows, @Nullable RelNode rows) {
        this.scope = scope;
        this.rows = rows;
        this.calls = new CallBinder(this, new WindowBinder(this, windows));
        this.subqueries = new SubqueryBinder(scope);
    }

    RexNode bind(Expr expression) {
        Position position = expression.position();
        if (expression instanceof Expr.Name name) {
            return scope.resolve(name);
        } else if (expression instanceof Expr.Constant constant) {
            return Literals.bind(constant);
        } else if (expression instanceof Expr.Call call) {
            return MeasureBinder.isMeasure(call, scope.binder.catalog)
                    ? MeasureBinder.bind(call, scope, rows)
                    : calls.bind(call);
        } else if (expression instanceof Expr.Builtin builtin) {
            return calls.bind(builtin);
        } else if (expression instanceof Expr.Extract extract) {
            return calls.bind(extract);
        } else if (expression instanceof Expr.Cast cast) {
            return Casts.bind(cast, this);
        } else if (expression instanceof Expr.Case choice) {
            return Conditionals.bind(choice, this);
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
        } else if (expression instanceof Expr.ArrayOf array) {
            return Containers.array(bindAll(array.items()), position);
        } else if (expression instanceof Expr.Row row) {
            return Containers.row(row, this);
        } else if (expression instanceof Expr.Subscript subscript) {
            return Containers.subscript(subscript, this);
        } else if (expression instanceof Expr.Field field) {
            return Containers.field(field, this);
        }
        return operators.bind(expression);
    }

    List<RexNode> bindAll(List<Expr> expressions) {
        List<RexNode> bound = new ArrayList<>(expressions.size());
        for (Expr expression : expressions) {
            bound.add(bind(expression));
        }
        return bound;
    }

    /** Binds an expression of a clause that allows neither aggregates nor window functions. */
    RexNode bindPlain(Expr expression, String clause) {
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
    List<Column> expand(Expr expression) {
        if (expression instanceof Expr.Star star) {
            return scope.expand(star);
        }
        return expression instanceof Expr.Field field && field.name() == null ? Containers.fields(field, this) : null;
    }

    /** The label of an output without an alias. It must be bound first if it is a subquery. */
    String label(Expr expression) {
        if (expression instanceof Expr.Call call && MeasureBinder.isMeasure(call, scope.binder.catalog)) {
            return label(call.arguments().get(0).value());
        }
        return Labels.of(expression, subqueries::label, scope.binder.catalog.serverVersion());
    }

    static void refuseAggregatesAndWindows(RexNode expression, String clause, Position position) {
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
