package dev.ambit.postgres.evaluation;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import com.google.common.primitives.Doubles;
import dev.ambit.algebra.Algebra;
import dev.ambit.algebra.Barrier;
import dev.ambit.algebra.Closure;
import dev.ambit.algebra.CommonTable;
import dev.ambit.algebra.CommonTableScan;
import dev.ambit.algebra.Literal;
import dev.ambit.algebra.MaskFunction;
import dev.ambit.algebra.ModelExpression;
import dev.ambit.algebra.Operators;
import dev.ambit.algebra.OuterReference;
import dev.ambit.algebra.Plans;
import dev.ambit.algebra.Rows;
import dev.ambit.algebra.SealedView;
import dev.ambit.algebra.With;
import dev.ambit.error.AmbitException;
import dev.ambit.error.SqlState;
import dev.ambit.postgres.system.SuppliedMap;
import dev.ambit.sql.template.SqlTemplate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.Correlate;
import org.apache.calcite.rel.core.CorrelationId;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.SetOp;
import org.apache.calcite.rel.core.Sort;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexSubQuery;
import org.apache.calcite.sql.SqlKind;

/**
 * Refuses a plan that would grow without bound inside PostgreSQL, which heeds no timeout while it copies expressions.
 *
 * <p>PostgreSQL puts a subquery's expressions in the place of its columns. So each further {@code SELECT b + b AS b FROM
 * previous} doubles the expression, and so does each further {@code BETWEEN} around a value. This class counts the parts
 * that there will be, without making them. Where PostgreSQL may or may not inline, it counts as if it did.
 */
final class InlinedSize {
    /** How many parts inlining may add, which PostgreSQL plans in well under a second. */
    private static final int ALLOWANCE = 200_000;

    private static final int PER_CHARACTER = 4;
    private static final int PARTS_OF_MASK = 20;

    /** Its real size is known only when it is written. */
    private static final int PARTS_OF_SUPPLIED_MAP = 500;

    /** A long literal takes as much memory as several parts. */
    private static final int CHARACTERS_PER_PART = 64;

    /**
     * The parts of a node once it is inlined. They are doubles, which cannot overflow into a small number.
     *
     * @param total in the node and all below it
     * @param columns in what each of its columns stands for
     */
    @SuppressWarnings("ArrayRecordComponent") // It is never compared, and never leaves this class.
    private record Size(double total, double[] columns) {}

    private final Multiset<Integer> uses = HashMultiset.create();
    private final Map<Integer, Size> inlinedTables = new HashMap<>();
    private final Map<CorrelationId, double[]> variables = new HashMap<>();
    private double written;

    private InlinedSize() {}

    static void requireBounded(RelNode plan, int sqlLength) {
        InlinedSize size = new InlinedSize();
        Plans.forEachCallerNode(plan, node -> {
            if (node instanceof CommonTableScan scan) {
                size.uses.add(scan.tableId());
            }
        });
        if (size.of(plan).total() > size.written + ALLOWANCE + (double) PER_CHARACTER * sqlLength) {
            throw new AmbitException(
                            SqlState.SIZE_LIMIT, "the query is too large once the source has inlined its expressions")
                    .withHint(
                            "Write AS MATERIALIZED on a WITH item whose columns are used again and again, or nest less.");
        }
    }

    private Size of(RelNode node) {
        if (node instanceof With with) {
            return with(with);
        } else if (node instanceof CommonTableScan scan && inlinedTables.containsKey(scan.tableId())) {
            return inlinedTables.get(scan.tableId());
        } else if (Operators.isPolicyFilter(node)) {
            return of(node.getInput(0));
        } else if (node instanceof SealedView view) {
            requireBounded(view.plan(), 0);
        }
        written++;
        double total = 1;
        List<double[]> inputs = new ArrayList<>();
        for (RelNode input : node.getInputs()) {
            Size size = of(input);
            if (node instanceof Correlate correlate && inputs.isEmpty()) {
                variables.put(correlate.getCorrelationId(), size.columns());
            }
            total += size.total();
            inputs.add(size.columns());
        }
        double[] row = Doubles.concat(inputs.toArray(double[][]::new));
        List<RexNode> expressions = Plans.expressions(node);
        double[] values = new double[expressions.size()];
        for (int i = 0; i < values.length; i++) {
            values[i] = of(expressions.get(i), row, node instanceof Filter || node instanceof Join);
            total += values[i];
        }
        return new Size(total, columns(node, row, values));
    }

    /** A table that is read twice is computed once, unless the query asks otherwise. */
    private Size with(With with) {
        double total = 0;
        for (int i = 0; i < with.tables().size(); i++) {
            CommonTable table = with.tables().get(i);
            Size size = of(with.getInput(i));
            boolean inlined = switch (table.materialization()) {
                case DEFAULT -> uses.count(table.id()) == 1;
                case NEVER -> uses.contains(table.id());
                case ALWAYS, FIRST -> false;
            };
            if (inlined && !table.recursive()) {
                inlinedTables.put(table.id(), size);
            } else {
                total += size.total();
            }
        }
        Size body = of(with.body());
        return new Size(total + body.total(), body.columns());
    }

    /** A condition is also pushed through a grouping, a sort or a union, and inlined below it. */
    private static double[] columns(RelNode node, double[] row, double[] values) {
        boolean limits = node instanceof Sort sort && (sort.fetch != null || sort.offset != null);
        if (node instanceof Project || (node instanceof Rows rows && rows.count() == 1)) {
            return values;
        } else if (node instanceof SetOp) {
            double[] sums = new double[Algebra.width(node)];
            for (int i = 0; i < row.length; i++) {
                sums[i % sums.length] += row[i];
            }
            return sums;
        } else if (!(node instanceof Aggregate
                || node instanceof Barrier
                || limits
                || node.getInputs().isEmpty())) {
            return row;
        }
        double[] plain = new double[Algebra.width(node)];
        Arrays.fill(plain, 1);
        if (node instanceof Aggregate aggregate) {
            for (int key = 0; key < aggregate.getGroupCount(); key++) {
                plain[key] = row[aggregate.getGroupSet().nth(key)];
            }
        }
        return plain;
    }

    /** {@code isConjunct} tells whether the expression is a filter's condition, or a part that must hold by itself. */
    private double of(RexNode expression, double[] row, boolean isConjunct) {
        OuterReference outer = OuterReference.of(expression);
        RexSubQuery subquery = Closure.subquery(expression);
        ModelExpression model = ModelExpression.of(expression);
        double own = expression instanceof Literal literal
                ? 1 + (double) literal.text().length() / CHARACTERS_PER_PART
                : Operators.isCall(expression, MaskFunction.MASK)
                        ? PARTS_OF_MASK
                        : model != null
                                ? PARTS_OF_MASK + partsOf(model)
                                : expression instanceof RexCall map && map.getOperator() instanceof SuppliedMap
                                        ? PARTS_OF_SUPPLIED_MAP
                                        : 1;
        written += own;
        if (expression instanceof RexInputRef column) {
            return row[column.getIndex()];
        } else if (outer != null) {
            return requireNonNull(variables.get(outer.variable()))[outer.field()];
        } else if (subquery != null) {
            Map<CorrelationId, RexNode> given = Closure.outerValues(expression);
            given.forEach((variable, value) -> variables.put(variable, new double[] {of(value, row, false)}));
            // An EXISTS that cannot become a join is planned in two ways, to choose from later.
            boolean twice = subquery.isA(SqlKind.EXISTS) && !given.isEmpty() && !isConjunct;
            return own + (twice ? 2 : 1) * of(subquery.rel).total();
        } else if (expression instanceof RexCall call) {
            boolean passesOn = isConjunct && (call.isA(SqlKind.AND) || call.isA(SqlKind.NOT));
            for (int i = 0; i < call.getOperands().size(); i++) {
                int copies = call.getOperator() instanceof SqlTemplate template ? template.copiesOf(i) : 1;
                own += copies * of(call.getOperands().get(i), row, passesOn);
            }
        }
        return own;
    }

    private static int partsOf(ModelExpression model) {
        List<RexNode> parts = new ArrayList<>();
        Plans.forEachPartDeeply(model.body(), parts::add);
        return parts.size();
    }
}
