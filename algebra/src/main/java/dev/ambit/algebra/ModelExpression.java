package dev.ambit.algebra;

import com.google.common.collect.Lists;
import java.util.List;
import java.util.Objects;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlSpecialOperator;
import org.jspecify.annotations.Nullable;

/**
 * A column's value as the model decides it from the whole stored row, such as a salary that is clear only where a condition
 * holds. That condition may have subqueries, and reads raw values, so no rewrite of the caller's query may reach into it.
 * It is therefore kept inside the operator. From outside, a call shows only the columns that it reads, as its operands.
 */
public final class ModelExpression extends SqlSpecialOperator {
    private final RexNode body;
    private final List<Integer> columns;
    private final boolean canFail;

    private ModelExpression(RexNode body, boolean canFail) {
        super("[" + body + "]", SqlKind.OTHER);
        this.body = body;
        this.columns = Plans.columnsRead(body).asList();
        this.canFail = canFail;
    }

    /** The {@code body} reads the columns of a scan of the stored table. */
    public static RexNode call(RexNode body, RelNode scan, boolean canFail) {
        ModelExpression operator = new ModelExpression(body, canFail);
        return Algebra.call(
                body.getType(), operator, Lists.transform(operator.columns, column -> Algebra.column(scan, column)));
    }

    /** Null unless the expression is a call of one. */
    public static @Nullable ModelExpression of(RexNode expression) {
        return expression instanceof RexCall call && call.getOperator() instanceof ModelExpression model ? model : null;
    }

    public RexNode body() {
        return body;
    }

    /** For each operand of a call, the stored column that it stands for in the {@link #body}. */
    public List<Integer> columns() {
        return columns;
    }

    /** Whether the value can fail to be computed. The policy's conditions in it do not count, as they do not in a filter. */
    public boolean canFail() {
        return canFail;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof ModelExpression model && body.equals(model.body) && canFail == model.canFail;
    }

    @Override
    public int hashCode() {
        return Objects.hash(body, canFail);
    }
}
