package dev.ambit.policy.barrier;

import dev.ambit.algebra.Algebra;
import dev.ambit.algebra.Plans;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.util.ImmutableBitSet;

/**
 * Makes columns of the values by which generated rows look others up, so that {@link Precomputation} computes them too.
 *
 * <pre>{@code
 * before: FROM generate_series(0, 9) n JOIN orders ON order_date = current_date - n
 * after:  FROM (SELECT n, current_date - n AS day FROM generate_series(0, 9) n) g JOIN orders ON order_date = day
 * }</pre>
 *
 * <p>This is only for speed, and the fences are placed afterwards. Without it the join's condition can fail, so it stays
 * outside the fence, and every visible order is read. A key reads one generated row and nothing else, and
 * {@linkplain KeyComparison#atWorstOverflows at worst overflows}, as it would when the source hashed it or took it to the index.
 */
final class JoinKeys {
    private JoinKeys() {}

    /** The group with each generated input's keys after its own columns. */
    static JoinGroup added(JoinGroup original, Selectivity selectivity) {
        JoinGroup joinGroup = original;
        for (int input = 0; input < original.inputs().size(); input++) {
            if (selectivity.isGenerated(original.inputs().get(input))) {
                joinGroup = added(joinGroup, input, selectivity);
            }
        }
        return joinGroup;
    }

    /** The original group's columns, from the rows of the one with keys. */
    static RelNode dropped(RelNode rows, JoinGroup original, JoinGroup keyed) {
        List<RexNode> columns = new ArrayList<>();
        for (int input = 0; input < original.inputs().size(); input++) {
            for (int i = 0; i < Algebra.width(original.inputs().get(input)); i++) {
                columns.add(Algebra.column(rows, keyed.start(input) + i));
            }
        }
        return columns.size() == Algebra.width(rows) ? rows : Algebra.project(rows, columns);
    }

    private static JoinGroup added(JoinGroup joinGroup, int index, Selectivity selectivity) {
        List<RexNode> keys = joinGroup.conjuncts().stream()
                .flatMap(conjunct -> KeyComparison.of(conjunct, joinGroup, selectivity).stream())
                .flatMap(comparison -> comparison.keys().stream())
                .filter(key -> joinGroup.inputsRead(key).equals(ImmutableBitSet.of(index))
                        && selectivity.hazards().canFail(key))
                .distinct()
                .toList();
        if (keys.isEmpty()) {
            return joinGroup;
        }
        List<RelNode> inputs = new ArrayList<>(joinGroup.inputs());
        List<RexNode> values = Algebra.columns(inputs.get(index));
        keys.forEach(key -> values.add(Plans.renumbered(key, joinGroup.layout(List.of(index)))));
        inputs.set(index, Algebra.project(inputs.get(index), values));
        int end = joinGroup.start(index + 1);
        return new JoinGroup(
                inputs,
                joinGroup.conjuncts().stream()
                        .map(conjunct -> withKeys(conjunct, keys, end))
                        .toList());
    }

    private static RexNode withKeys(RexNode value, List<RexNode> keys, int firstKey) {
        if (keys.contains(value)) {
            return new RexInputRef(firstKey + keys.indexOf(value), value.getType());
        }
        return value instanceof RexInputRef
                ? Plans.renumbered(value, column -> column < firstKey ? column : column + keys.size())
                : Plans.withOperands(value, operand -> withKeys(operand, keys, firstKey));
    }
}
