package dev.ambit.sql.bind;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import dev.ambit.error.AmbitException;
import dev.ambit.error.Position;
import dev.ambit.error.SqlState;
import dev.ambit.sql.syntax.Expr;
import dev.ambit.sql.syntax.GroupBy;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.util.ImmutableBitSet;
import org.jspecify.annotations.Nullable;

/** Binds a {@code GROUP BY} clause to its keys, and expands it to grouping sets over them. */
final class GroupKeys {
    /** Stops a CUBE of many keys from filling the heap. The number is borrowed from PostgreSQL's own limit. */
    private static final int MAX_SETS = 4096;

    /**
     * Two keys count as one if this is equal. The value alone is not enough: in
     * {@code SELECT id AS a, id AS b ... GROUP BY a, ROLLUP (b)} there are two keys, and only {@code b} is NULL in the
     * totals.
     *
     * @param output the entry of the select list that the key is, or -1
     */
    private record Identity(RexNode value, int output) {}

    private final NameScope scope;
    private final Targets targets;
    private final ExpressionBinder expressions;
    private final List<RexNode> keys = new ArrayList<>();
    private final Map<Identity, Integer> indexes = new HashMap<>();
    private final ListMultimap<RexNode, Integer> byValue = ArrayListMultimap.create();
    private final List<ImmutableBitSet> sets;
    private final boolean tellsOutputsApart;

    GroupKeys(@Nullable GroupBy clause, NameScope scope, Targets targets, ExpressionBinder expressions) {
        this.scope = scope;
        this.targets = targets;
        this.expressions = expressions;
        // Without grouping sets, equal keys can be one.
        this.tellsOutputsApart = clause != null && !clause.elements().stream().allMatch(GroupBy.Keys.class::isInstance);
        List<ImmutableBitSet> all = List.of(ImmutableBitSet.of());
        for (GroupBy.Element element : clause == null ? List.<GroupBy.Element>of() : clause.elements()) {
            all = product(all, expand(element));
        }
        this.sets =
                clause != null && clause.distinct() ? all.stream().distinct().toList() : all;
    }

    List<RexNode> keys() {
        return keys;
    }

    List<ImmutableBitSet> sets() {
        return sets;
    }

    /** The index of the key that an expression is, or -1. */
    int indexOf(RexNode expression, Position position) {
        List<Integer> equal = byValue.get(JoinBinder.unmerged(expression));
        if (equal.stream().anyMatch(key -> sets.stream().anyMatch(set -> set.get(key) != set.get(equal.get(0))))) {
            throw Binder.error(
                            SqlState.UNSUPPORTED,
                            position,
                            "this value is two different keys of the grouping sets, and it is not clear which is meant")
                    .withHint("Give each of the two a column of its own in a subquery.");
        }
        return equal.isEmpty() ? -1 : equal.get(0);
    }

    /** The same for an entry of the select list. */
    int indexOfOutput(int output, Position position) {
        RexNode value = targets.values().get(output);
        Integer own = indexes.get(new Identity(JoinBinder.unmerged(value), output));
        return own == null ? indexOf(value, position) : own;
    }

    /** The input columns that every grouping set has as keys. */
    ImmutableBitSet alwaysGrouped() {
        ImmutableBitSet.Builder columns = ImmutableBitSet.builder();
        for (int key : sets.stream().reduce(ImmutableBitSet::intersect).orElseThrow()) {
            if (JoinBinder.unmerged(keys.get(key)) instanceof RexInputRef column) {
                columns.set(column.getIndex());
            }
        }
        return columns.build();
    }

    private List<ImmutableBitSet> expand(GroupBy.Element element) {
        List<ImmutableBitSet> result = new ArrayList<>();
        if (element instanceof GroupBy.Keys plain) {
            result.add(bind(plain));
        } else if (element instanceof GroupBy.Rollup rollup) {
            checkCount(rollup.units().size());
            result.add(ImmutableBitSet.of());
            rollup.units().forEach(unit -> result.add(0, result.get(0).union(bind(unit))));
        } else if (element instanceof GroupBy.Cube cube) {
            List<ImmutableBitSet> subsets = List.of(ImmutableBitSet.of());
            for (GroupBy.Keys unit : cube.units()) {
                subsets = product(subsets, List.of(bind(unit), ImmutableBitSet.of()));
            }
            result.addAll(subsets);
        } else {
            for (GroupBy.Element member : ((GroupBy.Sets) element).elements()) {
                result.addAll(expand(member));
                checkCount(result.size());
            }
        }
        return result;
    }

    private static List<ImmutableBitSet> product(List<ImmutableBitSet> left, List<ImmutableBitSet> right) {
        checkCount(left.size() * right.size());
        return left.stream().flatMap(set -> right.stream().map(set::union)).toList();
    }

    private static void checkCount(int count) {
        if (count > MAX_SETS) {
            throw new AmbitException(SqlState.DEPTH_LIMIT, "too many grouping sets present (maximum " + MAX_SETS + ")");
        }
    }

    private ImmutableBitSet bind(GroupBy.Keys unit) {
        ImmutableBitSet.Builder set = ImmutableBitSet.builder();
        for (Expr key : unit.values()) {
            int output = namedOutput(key);
            RexNode value =
                    output < 0 ? expressions.bind(key) : targets.values().get(output);
            ExpressionBinder.refuseAggregatesAndWindows(value, "GROUP BY", key.position());
            RexNode plain = JoinBinder.unmerged(value);
            Identity identity = new Identity(plain, output < 0 || !tellsOutputsApart ? targets.indexOf(value) : output);
            set.set(indexes.computeIfAbsent(identity, unused -> {
                byValue.put(plain, keys.size());
                keys.add(scope.binder.rules.resolved(value, key.position()));
                return keys.size() - 1;
            }));
        }
        return set.build();
    }

    /** Unlike {@code ORDER BY}, it prefers an input column to an output label. */
    private int namedOutput(Expr key) {
        boolean isInput = key instanceof Expr.Name name
                && name.parts().size() == 1
                && namesInput(name.parts().get(0), key.position());
        return isInput ? -1 : targets.output(key, "GROUP BY");
    }

    /** Where aliases count in this clause, one of them also settles a name that several tables have. */
    private boolean namesInput(String name, Position position) {
        List<NamedValue> columns = scope.names.columns();
        return scope.binder.has(Habit.ALIASES_IN_CLAUSES)
                ? columns.stream()
                                .filter(column -> scope.binder.isSameColumn(column.name(), name))
                                .count()
                        == 1
                : scope.binder.column(columns, name, position) != null;
    }
}
