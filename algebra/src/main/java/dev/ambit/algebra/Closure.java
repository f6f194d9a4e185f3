package dev.ambit.algebra;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.calcite.rel.core.CorrelationId;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexSubQuery;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlSpecialOperator;
import org.jspecify.annotations.Nullable;

/**
 * Gives a correlated subquery the outer values that it reads. The first operand is the {@link RexSubQuery}; each
 * further one is the value of a correlation variable with one field.
 *
 * <pre>{@code
 * SQL:  EXISTS (SELECT FROM orders WHERE customer_id = c.id)
 * plan: GIVEN[$cor0](EXISTS (SELECT FROM orders WHERE customer_id = $cor0.c0), c.id)
 * }</pre>
 *
 * <p>Calcite's own convention, a variable for the enclosing node's whole input row, means rewriting the subquery
 * whenever its condition moves or the row is grouped. Here only these operands change.
 */
public final class Closure extends SqlSpecialOperator {
    private final List<CorrelationId> variables;

    private Closure(List<CorrelationId> variables) {
        super("GIVEN" + variables, SqlKind.OTHER);
        this.variables = List.copyOf(variables);
    }

    public static RexNode of(RexSubQuery subquery, Map<CorrelationId, RexNode> outerValues) {
        if (outerValues.isEmpty()) {
            return subquery;
        }
        List<RexNode> operands = new ArrayList<>(List.of(subquery));
        operands.addAll(outerValues.values());
        return Algebra.call(subquery.getType(), new Closure(List.copyOf(outerValues.keySet())), operands);
    }

    /** The variables that an expression binds, with their values; none unless it is a closure. */
    public static Map<CorrelationId, RexNode> outerValues(RexNode expression) {
        if (!(expression instanceof RexCall call && call.getOperator() instanceof Closure closure)) {
            return Map.of();
        }
        Map<CorrelationId, RexNode> values = new LinkedHashMap<>();
        for (int i = 0; i < closure.variables.size(); i++) {
            values.put(closure.variables.get(i), call.getOperands().get(i + 1));
        }
        return values;
    }

    /** The subquery that an expression is, with or without a closure around it; else null. */
    public static @Nullable RexSubQuery subquery(RexNode expression) {
        if (expression instanceof RexCall call && call.getOperator() instanceof Closure) {
            return (RexSubQuery) call.getOperands().get(0);
        }
        return expression instanceof RexSubQuery subquery ? subquery : null;
    }
}
