package dev.ambit.core.plan;

import dev.ambit.algebra.Plans;
import dev.ambit.algebra.SealedView;
import dev.ambit.algebra.SourceType;
import dev.ambit.policy.Access;
import dev.ambit.policy.ColumnAccess;
import dev.ambit.policy.RowPolicy;
import dev.ambit.policy.TablePolicy;
import dev.ambit.sql.EvaluationRules;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.type.RelDataTypeField;
import org.apache.calcite.rex.RexNode;

/**
 * Finds the policies that may read the session's time zone. A client that could choose the zone could shift such a policy's
 * cut-off date, or change which digits of a timestamp a partial mask shows.
 */
record ZoneUse(Access access, EvaluationRules evaluation) {
    /** A view that sees more may group or filter hidden rows by their day, and a shifted day would tell rows apart. */
    static boolean isInSealedView(RelNode plan, EvaluationRules evaluation) {
        List<RexNode> expressions = new ArrayList<>();
        Plans.forEachCallerNode(plan, node -> {
            if (node instanceof SealedView view) {
                Plans.forEachNode(view, inner -> expressions.addAll(Plans.expressions(inner)));
            }
        });
        return expressions.stream().anyMatch(expression -> Plans.contains(expression, evaluation::mayReadTimeZone));
    }

    /** For this table or any that it follows. Under "union" a condition may also choose the rows in which a value is clear. */
    boolean matters(TablePolicy table) {
        RowPolicy rows = access.limitsRows(table) || access.kind().groups().size() > 1 ? table.rows() : RowPolicy.OPEN;
        return table.stored().getRowType().getFieldList().stream().anyMatch(column -> masksTime(table, column))
                || rows.conditions().stream().anyMatch(condition -> readsTime(condition.bound()))
                || rows.parents().stream().map(access.policies()::parent).anyMatch(this::matters);
    }

    private boolean masksTime(TablePolicy table, RelDataTypeField column) {
        return access.column(table, column.getName()) instanceof ColumnAccess.Masked masked
                && ((masked.expression() != null
                                && readsTime(masked.expression().value()))
                        || ((masked.mask().readsValue() || masked.isEverClear())
                                && evaluation.mayHoldTime(SourceType.of(column.getType()))));
    }

    private boolean readsTime(RexNode expression) {
        return Plans.containsDeeply(expression, evaluation::mayReadTimeZone);
    }
}
