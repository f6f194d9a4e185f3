package dev.ambit.postgres.bind;

import dev.ambit.error.AmbitException;
import dev.ambit.error.SqlState;
import dev.ambit.postgres.syntax.Expr;
import dev.ambit.postgres.syntax.GroupBy;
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
    /** PostgreSQL's own limit. */
    private static final int MAX_SETS = 4096;

    private final Scope scope;
    private final Targets targets;
    private final ExpressionBinder expressions;
    private final List<RexNode> keys = new ArrayList<>();
    private final Map<RexNode, Integer> indexes = new HashMap<>();
    private final List<ImmutableBitSet> sets;

    GroupKeys(@Nullable GroupBy clause, Scope scope, Targets targets, ExpressionBinder expressions) {
        this.scope = scope;
        this.targets = targets;
        this.expressions = expressions;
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
    int indexOf(RexNode expression) {
        return indexes.getOrDefault(JoinBinder.unmerged(expression), -1);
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
            RexNode value = value(key);
            ExpressionBinder.refuseAggregatesAndWindows(value, "GROUP BY", key.position());
            set.set(indexes.computeIfAbsent(JoinBinder.unmerged(value), unused -> {
                keys.add(Casts.resolved(value, key.position()));
                return keys.size() - 1;
            }));
        }
        return set.build();
    }

    /** Unlike {@code ORDER BY}, it prefers an input column to an output label. */
    private RexNode value(Expr key) {
        boolean isInput = key instanceof Expr.Name name
                && name.parts().size() == 1
                && Column.find(scope.names.columns(), name.parts().get(0), key.position()) != null;
        int output = isInput ? -1 : targets.output(key, "GROUP BY");
        return output < 0 ? expressions.bind(key) : targets.values().get(output);
    }
}
