package dev.ambit.sql.bind;

import dev.ambit.algebra.Algebra;
import dev.ambit.algebra.DistinctOn;
import dev.ambit.algebra.Plans;
import dev.ambit.algebra.Trait;
import dev.ambit.error.Position;
import dev.ambit.error.SqlState;
import dev.ambit.sql.syntax.Expr;
import dev.ambit.sql.syntax.QueryExpr;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.logical.LogicalAggregate;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.util.ImmutableBitSet;
import org.jspecify.annotations.Nullable;

/** Binds the clauses of one {@code SELECT}, given its {@code FROM}. */
final class SelectBinder {
    /** Stops {@code SELECT *, *} from doubling at each level. The number is borrowed from PostgreSQL's own limit. */
    private static final int MAX_COLUMNS = 1664;

    private final QueryExpr query;
    private final QueryExpr.Select select;
    private final NameScope scope;
    private final Relation from;
    private final ExpressionBinder expressions;

    SelectBinder(QueryExpr query, QueryExpr.Select select, NameScope outer, Relation from) {
        this.query = query;
        this.select = select;
        this.scope = outer.with(from.names());
        this.from = from;
        this.expressions = new ExpressionBinder(scope, select.windows(), from.plan());
    }

    Bound bind(boolean keepUntyped) {
        Targets targets = targets();
        RelNode plan = from.plan();
        if (select.where() != null) {
            plan = Algebra.filter(plan, List.of(expressions.bindCondition(select.where(), "WHERE")));
        }
        Ordering ordering = new Ordering(
                query,
                scope,
                targets,
                select.distinct() && select.distinctOn().isEmpty() && !scope.binder.has(Habit.SORTS_BY_EXPRESSIONS));
        List<Integer> distinctOn = select.distinctOn().stream()
                .map(key -> targets.resolve(key, "DISTINCT ON"))
                .toList();
        List<RexNode> values = new ArrayList<>(targets.values());
        RexNode having = having(targets);
        boolean hasGroups = select.groupBy() != null
                || values.stream().anyMatch(PendingAggregate::within)
                || (having != null
                        && (PendingAggregate.within(having) || !scope.binder.has(Habit.HAVING_WITHOUT_GROUPS)));
        plan = hasGroups
                ? group(plan, targets, values, having)
                : Algebra.filter(plan, having == null ? List.of() : List.of(having));
        if (!keepUntyped) {
            values.replaceAll(value -> scope.binder.rules.resolved(value, query.position()));
        }
        if (!distinctOn.isEmpty()) {
            plan = new DistinctOn(Algebra.project(plan, values), distinctOn, ordering.keys());
        } else {
            plan = select.distinct() ? distinct(plan, values, targets) : Algebra.project(plan, values);
        }
        plan = ordering.limited(plan);
        List<String> labels = targets.labels();
        if (values.size() > labels.size()) {
            plan = Algebra.project(plan, Algebra.columns(plan).subList(0, labels.size()));
        }
        return new Bound(plan, labels);
    }

    /** The distinct outputs, and after them the values that are only sorted by. */
    private static RelNode distinct(RelNode input, List<RexNode> values, Targets targets) {
        List<RexNode> outputs = values.subList(0, targets.labels().size());
        RelNode rows = LogicalAggregate.create(
                Algebra.project(input, outputs), List.of(), ImmutableBitSet.range(outputs.size()), null, List.of());
        return values.size() == outputs.size()
                ? rows
                : Algebra.project(
                        rows,
                        IntStream.range(0, values.size())
                                .mapToObj(i -> i < outputs.size()
                                        ? Algebra.column(rows, i)
                                        : overOutputs(values.get(i), outputs, targets.position(i)))
                                .toList());
    }

    private static RexNode overOutputs(RexNode value, List<RexNode> outputs, Position position) {
        int index = outputs.indexOf(value);
        if (index >= 0) {
            return new RexInputRef(index, value.getType());
        } else if (value instanceof RexInputRef || Trait.WINDOW.of(value)) {
            throw Binder.error(
                    SqlState.BAD_COLUMN_REFERENCE,
                    position,
                    "for SELECT DISTINCT, ORDER BY can read only what is in the select list");
        }
        return Plans.withOperands(value, operand -> overOutputs(operand, outputs, position));
    }

    private Targets targets() {
        Targets targets = new Targets(scope.binder, expressions);
        for (QueryExpr.Item item : select.items()) {
            Position position = item.value().position();
            if (item.value() instanceof Expr.Star star
                    && star.qualifier().isEmpty()
                    && select.from().isEmpty()
                    && query.body() instanceof QueryExpr.Select) {
                throw Binder.error(SqlState.SYNTAX, position, "SELECT * with no tables specified is not valid");
            }
            List<NamedValue> columns = expressions.expand(item.value());
            if (columns == null) {
                boolean seesAliases =
                        item.value() instanceof Expr.Subquery && scope.binder.has(Habit.ALIASES_IN_SUBQUERIES);
                RexNode value = (seesAliases ? targets.forClause(name -> false) : expressions).bind(item.value());
                columns = List.of(new NamedValue(
                        item.alias() == null ? expressions.label(item) : scope.binder.rules.alias(item.alias()),
                        value));
            }
            columns.forEach(column -> targets.add(column, position));
            if (targets.labels().size() > MAX_COLUMNS) {
                throw Binder.error(
                        SqlState.SIZE_LIMIT, position, "a select list can have at most " + MAX_COLUMNS + " entries");
            }
        }
        return targets;
    }

    /** Where aliases count here, they come before all columns but those that are grouped by. */
    private @Nullable RexNode having(Targets targets) {
        Expr having = select.having();
        if (having == null) {
            return null;
        }
        List<String> keys =
                select.groupBy() == null ? List.of() : select.groupBy().columnNames();
        RexNode value = targets.forClause(name -> keys.stream().noneMatch(key -> scope.binder.isSameColumn(key, name)))
                .bindWithoutWindows(having, "HAVING");
        return scope.binder.rules.condition(value, having.position());
    }

    /** Groups the plan, and restates the values in terms of the groups. */
    private RelNode group(RelNode input, Targets targets, List<RexNode> values, @Nullable RexNode condition) {
        Expr having = select.having();
        Grouping grouping = new Grouping(
                new GroupKeys(select.groupBy(), scope, targets, targets.forClause(name -> false)),
                from.names(),
                scope.binder.has(Habit.LOOSE_GROUPS));
        for (int i = 0; i < values.size(); i++) {
            values.set(i, grouping.restateOutput(i, values.get(i), targets.position(i)));
        }
        List<RexNode> conditions = having == null || condition == null
                ? List.of()
                : List.of(grouping.restate(condition, having.position()));
        return Algebra.filter(grouping.aggregate(input), conditions);
    }
}
