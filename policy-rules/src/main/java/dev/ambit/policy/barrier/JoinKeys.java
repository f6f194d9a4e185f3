package dev.ambit.policy.barrier;

import dev.ambit.algebra.Algebra;
import dev.ambit.algebra.OuterReference;
import dev.ambit.algebra.Plans;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntPredicate;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.CorrelationId;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;

/**
 * Makes columns of the values by which an input's rows find others, in a join or an {@code EXISTS}, so that
 * {@link Precomputation} computes them too.
 *
 * <pre>{@code
 * before: FROM generate_series(0, 9) n JOIN orders ON order_date = current_date - n
 * after:  FROM (SELECT n, current_date - n AS day FROM generate_series(0, 9) n) g JOIN orders ON order_date = day
 * }</pre>
 *
 * <p>This is only for speed, and the fences are placed afterwards. Without it the join's condition can fail, so it stays
 * outside the fence, and every visible order is read. A key reads one row of one input and nothing else, and
 * {@linkplain KeyComparison#atWorstOverflows at worst overflows}, as it would when the source took it to the index.
 * A stored row gives no keys but {@linkplain KeyComparison#shiftedDates shifted dates}, and its {@linkplain KeyComparison#onlyKey only key}.
 */
final class JoinKeys {
    private final JoinGroup joinGroup;
    private final int index;
    private final Selectivity selectivity;

    private JoinKeys(JoinGroup joinGroup, int index, Selectivity selectivity) {
        this.joinGroup = joinGroup;
        this.index = index;
        this.selectivity = selectivity;
    }

    /** The group with the keys of each chosen input after that input's own columns. */
    static JoinGroup added(JoinGroup original, IntPredicate isChosen, Selectivity selectivity) {
        JoinGroup joinGroup = original;
        for (int input = 0; input < original.inputs().size(); input++) {
            if (isChosen.test(input)) {
                joinGroup = new JoinKeys(joinGroup, input, selectivity).added();
            }
        }
        return joinGroup;
    }

    static boolean wereAdded(JoinGroup original, JoinGroup keyed, int input) {
        return Algebra.width(keyed.inputs().get(input))
                > Algebra.width(original.inputs().get(input));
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

    private JoinGroup added() {
        List<RexNode> conjuncts = new ArrayList<>();
        Set<RexNode> found = new LinkedHashSet<>();
        for (RexNode conjunct : joinGroup.conjuncts()) {
            Optional<Existence> exists = Existence.of(conjunct).flatMap(this::givingKeys);
            conjuncts.add(exists.map(Existence::whole).orElse(conjunct));
            exists.ifPresent(each ->
                    each.outerValues().values().stream().filter(this::isKey).forEach(found::add));
            if (!joinGroup.readsOnly(conjunct, index)) {
                candidates(conjunct, joinGroup).stream().filter(this::isKey).forEach(found::add);
            }
        }
        if (!selectivity.isGenerated(joinGroup.inputs().get(index))) {
            KeyComparison.onlyKey(joinGroup, index, selectivity).ifPresent(found::add);
        }
        List<RexNode> keys = List.copyOf(found);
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
                conjuncts.stream()
                        .map(conjunct -> withKeys(conjunct, keys, end))
                        .toList());
    }

    /** The operands of one of these rows' conditions that may be computed ahead of it. */
    private Set<RexNode> candidates(RexNode conjunct, JoinGroup rows) {
        Set<RexNode> operands = new LinkedHashSet<>();
        if (selectivity.isGenerated(joinGroup.inputs().get(index))) {
            KeyComparison.of(conjunct, rows, selectivity).ifPresent(comparison -> operands.addAll(comparison.keys()));
        }
        operands.addAll(KeyComparison.shiftedDates(conjunct));
        return operands;
    }

    private boolean isKey(RexNode value) {
        return value instanceof RexCall
                && joinGroup.readsOnly(value, index)
                && selectivity.hazards().canFail(value)
                && KeyComparison.atWorstOverflows(value, selectivity.hazards());
    }

    /** The same test, given each key as an outer value of its own. Empty if it has none. */
    private Optional<Existence> givingKeys(Existence exists) {
        if (exists.rows().hasGuard()) {
            return Optional.empty();
        }
        JoinGroup rows = exists.rows();
        Map<CorrelationId, RexNode> given = new LinkedHashMap<>(exists.outerValues());
        List<RexNode> conjuncts = new ArrayList<>();
        for (RexNode conjunct : rows.conjuncts()) {
            Set<RexNode> candidates = candidates(conjunct, rows);
            conjuncts.add(Plans.withOperands(conjunct, operand -> {
                RexNode key = inOuterTerms(operand, exists.outerValues());
                boolean readsNoRow = Plans.columnsRead(operand).isEmpty();
                return candidates.contains(operand) && readsNoRow && isKey(key) ? give(key, given) : operand;
            }));
        }
        return given.equals(exists.outerValues())
                ? Optional.empty()
                : Optional.of(new Existence(exists.condition(), given, new JoinGroup(rows.inputs(), conjuncts)));
    }

    private RexNode give(RexNode key, Map<CorrelationId, RexNode> outerValues) {
        CorrelationId variable = joinGroup.inputs().get(index).getCluster().createCorrel();
        outerValues.put(variable, key);
        return new OuterReference(variable, 0).toRex(Algebra.rowType(List.of(key.getType())));
    }

    private static RexNode inOuterTerms(RexNode value, Map<CorrelationId, RexNode> outerValues) {
        OuterReference outer = OuterReference.of(value);
        return outer == null
                ? Plans.withOperands(value, operand -> inOuterTerms(operand, outerValues))
                : outerValues.getOrDefault(outer.variable(), value);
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
