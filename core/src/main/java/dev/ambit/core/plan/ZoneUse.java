package dev.ambit.core.plan;

import dev.ambit.algebra.Plans;
import dev.ambit.algebra.SourceType;
import dev.ambit.policy.Access;
import dev.ambit.policy.ColumnAccess;
import dev.ambit.policy.RowPolicy;
import dev.ambit.policy.TablePolicy;
import dev.ambit.sql.EvaluationRules;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.rel.type.RelDataTypeField;
import org.apache.calcite.rex.RexNode;

/**
 * Finds the policies that may read the session's time zone. A client that could choose the zone could shift such a
 * policy's cut-off date, or change which digits of a timestamp a partial mask shows.
 */
record ZoneUse(Access access, EvaluationRules evaluation) {
    /** For this table or any that it follows. */
    boolean matters(TablePolicy table) {
        RowPolicy rows = access.limitsRows(table) ? table.rows() : RowPolicy.OPEN;
        return table.stored().getRowType().getFieldList().stream().anyMatch(column -> masksTime(table, column))
                || rows.wheres().stream().anyMatch(where -> readsTime(where.bound()))
                || rows.vias().stream().map(access::parentOf).anyMatch(this::matters);
    }

    private boolean masksTime(TablePolicy table, RelDataTypeField column) {
        return access.column(table, column.getName()) instanceof ColumnAccess.Masked masked
                && (masked.mask().readsValue() || masked.clearWhere() != null)
                && evaluation.mayHoldTime(SourceType.of(column.getType()));
    }

    private boolean readsTime(RexNode condition) {
        List<RexNode> expressions = new ArrayList<>(List.of(condition));
        Plans.forEachSubquery(
                condition,
                subquery -> Plans.forEachNode(subquery, node -> expressions.addAll(Plans.expressions(node))));
        return expressions.stream().anyMatch(expression -> Plans.contains(expression, evaluation::mayReadTimeZone));
    }
}
