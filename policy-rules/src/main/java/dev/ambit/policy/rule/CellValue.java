package dev.ambit.policy.rule;

import dev.ambit.algebra.Algebra;
import dev.ambit.algebra.Lookup;
import dev.ambit.algebra.Mask;
import dev.ambit.algebra.MaskFunction;
import dev.ambit.algebra.ModelExpression;
import dev.ambit.algebra.Operators;
import dev.ambit.algebra.Plans;
import dev.ambit.algebra.SourceType;
import dev.ambit.error.AmbitException;
import dev.ambit.error.SqlState;
import dev.ambit.policy.ColumnAccess;
import dev.ambit.policy.ColumnMask;
import dev.ambit.policy.RowCondition;
import java.util.List;
import org.apache.calcite.rel.type.RelDataTypeField;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;

/**
 * One column of a table as the caller sees it, in terms of the stored row.
 *
 * <pre>{@code
 * masked:                 MASK(phone)
 * clear in some rows:     CASE WHEN <the rows of payroll> THEN salary ELSE MASK(salary) END
 * granted in some rows:   CASE WHEN <the rows of hr> THEN MASK(review) END
 * MATCHES(phone, '123'):  phone = ? AND (phone = ?) IS TRUE
 * the same, in some rows: (phone = ? AND <the rows of desk>) IS TRUE
 * }</pre>
 */
record CellValue(RowFilter rows, RelDataTypeField field) implements ColumnAccess.Cases<RexNode> {
    @Override
    public RexNode clear() {
        return RowFilter.column(rows.scan(), field.getName());
    }

    @Override
    public RexNode hidden() {
        throw new AmbitException(SqlState.INTERNAL, "the query is refused, since its plan scans a hidden column");
    }

    @Override
    public RexNode masked(ColumnAccess.Masked masked) {
        boolean isEverNull = !masked.shownWhere().equals(RowCondition.ALWAYS);
        RexNode value = underMask(masked);
        if (masked.isEverClear()) {
            value = MaskFunction.clearWhere(value, rows.test(masked.clearWhere()));
        }
        if (isEverNull) {
            value = Algebra.call(field.getType(), Operators.ONLY_WHERE, List.of(rows.test(masked.shownWhere()), value));
        }
        return masked.isEverClear() || isEverNull || masked.expression() != null
                ? ModelExpression.call(value, rows.scan(), masked.canFail())
                : value;
    }

    /**
     * The result is false where it would be NULL, which would tell that the stored value is NULL. A plain equality beside it
     * can use an index. But if only some rows count, the source could run a condition of the caller's between that equality and
     * the test of the row, and its error would tell of a right guess at any row.
     */
    RexNode found(Lookup lookup, RowCondition allowed) {
        RexNode equal = Plans.withColumns(lookup.test(), unused -> RowFilter.column(rows.scan(), lookup.column()));
        RexNode found = allowed.equals(RowCondition.ALWAYS)
                ? Algebra.and(List.of(equal, isTrue(equal)))
                : isTrue(Algebra.and(List.of(equal, rows.test(allowed))));
        return ModelExpression.call(found, rows.scan(), lookup.canFail());
    }

    private static RexNode isTrue(RexNode condition) {
        return Algebra.call(SourceType.BOOLEAN, SqlStdOperatorTable.IS_TRUE, List.of(condition));
    }

    private RexNode underMask(ColumnAccess.Masked masked) {
        ColumnMask.Expression own = masked.expression();
        if (own == null) {
            return MaskFunction.call(clear(), masked.mask(), field.getType());
        }
        RexNode expression =
                masked.isText() ? Algebra.call(SourceType.TEXT, Operators.AS_TEXT, List.of(own.value())) : own.value();
        return MaskFunction.call(clear(), (Mask.Sql) masked.mask(), expression, field.getType());
    }
}
