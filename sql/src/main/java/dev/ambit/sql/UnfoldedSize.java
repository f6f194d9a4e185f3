package dev.ambit.sql;

import com.google.common.math.LongMath;
import dev.ambit.algebra.Algebra;
import dev.ambit.algebra.CommonTableScan;
import dev.ambit.algebra.Plans;
import dev.ambit.algebra.SealedView;
import dev.ambit.algebra.With;
import dev.ambit.error.AmbitException;
import dev.ambit.error.SqlState;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexSubQuery;

/** Measures a plan as it is once each common table, and each computed column, is copied to where it is used. */
public final class UnfoldedSize {
    /** A node's size, and that of the expression behind each of its columns. */
    private record Size(long whole, List<Long> columns) {}

    private final Map<Integer, Size> tables = new HashMap<>();

    private UnfoldedSize() {}

    /** Refuses a larger plan. */
    public static void requireAtMost(long most, RelNode plan) {
        if (new UnfoldedSize().sizeOf(plan) > most) {
            throw new AmbitException(
                            SqlState.SIZE_LIMIT,
                            "the query is too large once its common tables and subqueries are written out")
                    .withHint("Use each common table, and each computed column, fewer times.");
        }
    }

    private long sizeOf(RelNode plan) {
        return measure(plan).whole();
    }

    private Size measure(RelNode node) {
        List<Long> plain = Collections.nCopies(Algebra.width(node), 1L);
        if (node instanceof CommonTableScan scan) {
            return tables.getOrDefault(scan.tableId(), new Size(1, plain));
        } else if (node instanceof With with) {
            IntStream.range(0, with.tables().size())
                    .forEach(i -> tables.put(with.tables().get(i).id(), measure(with.getInput(i))));
            return measure(with.body());
        }
        long whole = 1;
        List<Long> input = new ArrayList<>();
        for (RelNode each : node instanceof SealedView view ? List.of(view.plan()) : node.getInputs()) {
            Size size = measure(each);
            whole = LongMath.saturatedAdd(whole, size.whole());
            input.addAll(size.columns());
        }
        List<Long> own = Plans.expressions(node).stream()
                .map(expression -> measure(expression, input))
                .toList();
        whole = own.stream().reduce(whole, LongMath::saturatedAdd);
        return new Size(
                whole,
                node instanceof Project
                        ? own
                        : input.size() == plain.size() && !(node instanceof Aggregate) ? input : plain);
    }

    private long measure(RexNode expression, List<Long> input) {
        if (expression instanceof RexInputRef column) {
            return input.get(column.getIndex());
        }
        long own = expression instanceof RexSubQuery subquery ? sizeOf(subquery.rel) : 1;
        return expression instanceof RexCall call
                ? call.getOperands().stream()
                        .map(operand -> measure(operand, input))
                        .reduce(own, LongMath::saturatedAdd)
                : own;
    }
}
