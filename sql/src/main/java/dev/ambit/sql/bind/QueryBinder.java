package dev.ambit.sql.bind;

import com.google.common.collect.Lists;
import dev.ambit.algebra.Algebra;
import dev.ambit.algebra.Rows;
import dev.ambit.algebra.SourceType;
import dev.ambit.error.SqlState;
import dev.ambit.sql.syntax.Expr;
import dev.ambit.sql.syntax.QueryExpr;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.logical.LogicalIntersect;
import org.apache.calcite.rel.logical.LogicalMinus;
import org.apache.calcite.rel.logical.LogicalUnion;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexNode;

/** Binds a query: its {@code WITH}, its body, and the order and limits around a body that is no {@code SELECT}. */
final class QueryBinder {
    private QueryBinder() {}

    /** Binds a query whose untyped literals become text, as they do anywhere but in a set operation. */
    static Bound bind(QueryExpr query, NameScope scope) {
        return bind(query, scope, false, first -> {});
    }

    /**
     * Binds a query that may be recursive.
     *
     * @param beforeRecursion is given a union's inputs but the last, before that one is bound
     */
    static Bound bind(QueryExpr query, NameScope outer, boolean keepUntyped, Consumer<Bound> beforeRecursion) {
        WithBinder with = query.with() == null ? null : new WithBinder(query.with(), outer);
        NameScope scope = with == null ? outer : outer.with(with);
        Bound bound;
        if (query.body() instanceof QueryExpr.Select select) {
            bound = new SelectBinder(query, select, scope, FromBinder.bind(select.from(), scope)).bind(keepUntyped);
        } else if (query.body() instanceof QueryExpr.ValueRows values) {
            bound = values(query, values, scope);
        } else {
            Bound rows = setOperation((QueryExpr.SetOperation) query.body(), scope, beforeRecursion);
            bound = scope.binder.has(Habit.SORTS_BY_EXPRESSIONS)
                            && !query.order().isEmpty()
                    ? sorted(query, rows, scope)
                    : new Bound(new Ordering(query, scope, rows).limited(rows.plan()), rows.labels());
        }
        return with == null ? bound : new Bound(with.around(bound.plan()), bound.labels());
    }

    private static Bound setOperation(
            QueryExpr.SetOperation operation, NameScope scope, Consumer<Bound> beforeRecursion) {
        List<RelNode> inputs = new ArrayList<>();
        List<String> labels = List.of();
        for (QueryExpr operand : operation.operands()) {
            if (inputs.size() == operation.operands().size() - 1
                    && operation.operator() == QueryExpr.SetOperator.UNION) {
                beforeRecursion.accept(
                        new Bound(inputs.size() == 1 ? inputs.get(0) : combine(operation, inputs), labels));
            }
            Bound bound = bind(operand, scope, true, first -> {});
            labels = inputs.isEmpty() ? bound.labels() : labels;
            if (bound.labels().size() != labels.size()) {
                throw Binder.error(
                        SqlState.SYNTAX,
                        operand.position(),
                        "each " + operation.operator() + " query must have the same number of columns");
            }
            inputs.add(bound.plan());
        }
        return new Bound(combine(operation, inputs), labels);
    }

    private static RelNode combine(QueryExpr.SetOperation operation, List<RelNode> inputs) {
        return switch (operation.operator()) {
            case UNION -> LogicalUnion.create(inputs, operation.all());
            case INTERSECT -> LogicalIntersect.create(inputs, operation.all());
            case EXCEPT -> LogicalMinus.create(inputs, operation.all());
        };
    }

    private static Bound values(QueryExpr query, QueryExpr.ValueRows values, NameScope scope) {
        ExpressionBinder expressions = new ExpressionBinder(scope);
        List<RexNode> cells = new ArrayList<>();
        List<SourceType> types =
                new ArrayList<>(Collections.nCopies(values.rows().get(0).size(), SourceType.UNTYPED));
        for (List<Expr> row : values.rows()) {
            if (row.size() != types.size()) {
                throw Binder.error(SqlState.SYNTAX, row.get(0).position(), "VALUES lists must all be the same length");
            }
            for (int i = 0; i < row.size(); i++) {
                RexNode cell = expressions.bindPlain(row.get(i), "VALUES");
                types.set(i, types.get(i).commonWith(SourceType.of(cell)));
                cells.add(cell);
            }
        }
        RelDataType rowType = Algebra.rowType(Lists.transform(types, scope.binder.rules::resolved));
        List<String> labels = IntStream.range(0, types.size())
                .mapToObj(scope.binder.rules::valuesLabel)
                .toList();
        return sorted(
                query,
                new Bound(new Rows(scope.binder.cluster, rowType, values.rows().size(), cells), labels),
                scope);
    }

    /** Binds {@code SELECT * FROM (rows)}, which gives the query's {@code ORDER BY} a scope. */
    private static Bound sorted(QueryExpr query, Bound rows, NameScope scope) {
        Relation from = new Relation(
                rows.plan(),
                Namespace.of("*VALUES*", Namespace.columnsOf(rows.plan().getRowType(), rows.labels())));
        return new SelectBinder(query, QueryExpr.Select.star(List.of(), query.position()), scope, from).bind(false);
    }
}
