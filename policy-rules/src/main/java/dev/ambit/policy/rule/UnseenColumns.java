package dev.ambit.policy.rule;

import dev.ambit.algebra.Algebra;
import dev.ambit.algebra.Plans;
import dev.ambit.algebra.Trait;
import dev.ambit.policy.Access;
import dev.ambit.policy.ColumnAccess;
import dev.ambit.policy.TablePolicy;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.util.ImmutableBitSet;

/** The columns of a table whose values must not decide the order of its rows, since the caller does not see them. */
final class UnseenColumns {
    private UnseenColumns() {}

    /** A column that {@code always} sets equal to one value, such as the tenant's, is left out: its index sets no visible rows apart. */
    static List<String> of(TablePolicy policy, Access access) {
        List<String> names = policy.stored().getRowType().getFieldNames();
        ImmutableBitSet fixed = ImmutableBitSet.union(policy.rows().always().values().stream()
                .flatMap(condition -> Algebra.conjuncts(condition.bound()).stream())
                .filter(test -> Trait.EQUALITY.of(test)
                        && ((RexCall) test)
                                .getOperands().stream()
                                        .allMatch(side -> side instanceof RexInputRef
                                                || Plans.columnsRead(side).isEmpty()))
                .map(Plans::columnsRead)
                .filter(columns -> columns.cardinality() == 1)
                .toList());
        return IntStream.range(0, names.size())
                .filter(column -> !fixed.get(column))
                .mapToObj(names::get)
                .filter(name -> !access.column(policy, name).equals(ColumnAccess.CLEAR))
                .toList();
    }
}
