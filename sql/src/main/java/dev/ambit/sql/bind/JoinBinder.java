package dev.ambit.sql.bind;

import com.google.common.collect.Iterables;
import dev.ambit.algebra.Algebra;
import dev.ambit.algebra.Plans;
import dev.ambit.algebra.SourceType;
import dev.ambit.error.Position;
import dev.ambit.error.SqlState;
import dev.ambit.sql.syntax.From;
import dev.ambit.sql.template.SqlTemplate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Correlate;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexNode;

/** Binds one join. */
final class JoinBinder {
    /** The name of the template that gives a {@code USING} column the common type of both sides. */
    private static final String MERGED = "MERGED";

    private JoinBinder() {}

    static Relation bind(From.Joined join, FromBinder from) {
        Relation left = from.bind(join.left());
        Correlation.ToLateral correlation = new Correlation.ToLateral(
                left.plan(), join.type(), from.scope().binder.nextVariable());
        Relation right =
                new FromBinder(from.scope(), from.lateral().with(left.names()).inner(correlation)).bind(join.right());
        Namespace rightNames = right.names().shifted(Algebra.width(left.plan()));
        Namespace names = (join.type().generatesNullsOnLeft() ? left.names().padded() : left.names())
                .plus(join.type().generatesNullsOnRight() ? rightNames.padded() : rightNames, join.position());
        List<RexNode> conditions = new ArrayList<>();
        if (join.match() instanceof From.On on) {
            NameScope matched = from.scope().with(left.names().plus(rightNames, join.position()));
            conditions.add(new ExpressionBinder(matched).bindCondition(on.condition(), "JOIN conditions"));
        } else if (!(join.match() instanceof From.Cross)) {

            names = using(join, left.names().columns(), rightNames.columns(), names, from.scope(), conditions);
        }
        RelNode plan = correlation.isUsed()
                ? lateral(join.type(), correlation, Algebra.width(left.plan()), right.plan(), conditions)
                : Algebra.join(left.plan(), right.plan(), join.type(), conditions);
        return new Relation(plan, names);
    }

    /** An expression with each {@code USING} column replaced by the side that it takes its value from. */
    static RexNode unmerged(RexNode expression) {
        return SqlTemplate.isNamed(expression, MERGED)
                ? unmerged(((RexCall) expression).getOperands().get(0))
                : Plans.withOperands(expression, JoinBinder::unmerged);
    }

    /**
     * A {@link Correlate} has no condition of its own, so the {@code ON} of a lateral outer join becomes a filter on
     * its right side.
     */
    private static RelNode lateral(
            JoinRelType type,
            Correlation.ToLateral correlation,
            int leftWidth,
            RelNode right,
            List<RexNode> conditions) {
        if (type == JoinRelType.INNER) {
            return Algebra.filter(correlation.correlate(right), conditions);
        }
        List<RexNode> inRight = conditions.stream()
                .map(condition -> Plans.withColumns(
                        condition,
                        column -> column.getIndex() < leftWidth
                                ? correlation.carry(column)
                                : Algebra.column(right, column.getIndex() - leftWidth)))
                .toList();
        return correlation.correlate(Algebra.filter(right, inRight));
    }

    private static Namespace using(
            From.Joined join,
            List<NamedValue> left,
            List<NamedValue> right,
            Namespace both,
            NameScope scope,
            List<RexNode> conditions) {
        Position position = join.position();
        BindingRules rules = scope.binder.rules;
        Binder binder = scope.binder;
        boolean keptFirst = binder.has(Habit.KEPT_TABLE_FIRST);
        boolean swapped = keptFirst && join.type() == JoinRelType.RIGHT;
        List<NamedValue> first = swapped ? right : left;
        List<NamedValue> second = swapped ? left : right;
        List<String> names = new ArrayList<>(
                join.match() instanceof From.Using using
                        ? using.columns()
                        : NamedValue.names(first).stream()
                                .filter(name -> indexOf(second, name, binder) >= 0)
                                .toList());
        if (keptFirst) {
            names.sort(Comparator.comparingInt(name -> indexOf(first, name, binder)));
            names.replaceAll(name -> indexOf(first, name, binder) < 0
                    ? name
                    : first.get(indexOf(first, name, binder)).name());
        }
        List<NamedValue> merged = new ArrayList<>();
        Set<RexNode> taken = new HashSet<>();
        for (String name : names) {
            if (indexOf(merged, name, binder) >= 0) {
                throw Binder.error(
                        SqlState.DUPLICATE_COLUMN,
                        position,
                        "column name \"" + name + "\" appears more than once in USING clause");
            }
            RexNode leftValue = side(left, name, "left", position, binder);
            RexNode rightValue = side(right, name, "right", position, binder);
            Collections.addAll(taken, leftValue, rightValue);
            conditions.add(rules.equality(leftValue, rightValue, new ExpressionBinder(scope), position));
            merged.add(new NamedValue(name, merge(rules, join.type(), leftValue, rightValue, position)));
        }
        List<NamedValue> columns = new ArrayList<>(merged);
        Namespace.concat(first, second).stream()
                .filter(column -> indexOf(merged, column.name(), binder) < 0)
                .forEach(columns::add);
        String alias = join.match() instanceof From.Using using ? using.alias() : null;
        Namespace sides = binder.has(Habit.USING_TAKES_COLUMNS) ? both.without(taken) : both;
        if (alias == null) {
            return sides.withColumns(columns);
        }
        RexNode wholeRow = binder.rowNames.contains(alias) ? rules.wholeRow(merged, position) : null;
        Namespace.Range shared = new Namespace.Range(null, alias, merged, wholeRow, null);
        return sides.plus(new Namespace(merged, List.of(shared), List.of()), position)
                .withColumns(columns);
    }

    private static int indexOf(List<NamedValue> columns, String name, Binder binder) {
        return Iterables.indexOf(columns, column -> binder.isSameColumn(column.name(), name));
    }

    private static RexNode side(List<NamedValue> columns, String name, String side, Position position, Binder binder) {
        NamedValue column = binder.column(columns, name, position);
        if (column == null) {
            throw Binder.error(
                    SqlState.UNKNOWN_COLUMN,
                    position,
                    "column \"" + name + "\" specified in USING clause does not exist in " + side + " table");
        }
        return column.value();
    }

    private static RexNode merge(BindingRules rules, JoinRelType type, RexNode left, RexNode right, Position position) {
        List<RexNode> sides = type == JoinRelType.RIGHT ? List.of(right, left) : List.of(left, right);
        if (type != JoinRelType.FULL && SourceType.of(left).isSameAs(SourceType.of(right))) {
            return sides.get(0);
        }
        return rules.firstNotNull(type == JoinRelType.FULL ? "COALESCE" : MERGED, sides, position);
    }
}
