package dev.ambit.internal.plan;

import dev.ambit.algebra.Family;
import dev.ambit.algebra.Plans;
import dev.ambit.algebra.SourceType;
import dev.ambit.policy.Access;
import dev.ambit.policy.ColumnMask;
import dev.ambit.policy.RowPolicy;
import dev.ambit.policy.TablePolicy;
import dev.ambit.postgres.form.Form;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexNode;

/**
 * Finds the policies that may read the session's time zone. A client that could choose the zone could move such a policy's
 * cut-off by days, or turn another part of a masked time to the front. What cannot be ruled out counts.
 */
final class ZoneUse {
    /** In the names of types and functions. A function that the model adds begins with its quoted schema. */
    private static final Pattern OF_TIME = Pattern.compile("(?i)time|date|now|range|_tz|\\bage\\b|^\"");

    private ZoneUse() {}

    /** For this table or any that it follows. */
    static boolean matters(TablePolicy table, Access access) {
        RowPolicy rows = access.limitsRows(table) ? table.rows() : null;
        return table.stored().getRowType().getFieldList().stream().anyMatch(column -> {
                    ColumnMask mask = access.maskOn(table, column.getName());
                    return mask != null && mask.readsValue() && holdsTime(SourceType.of(column.getType()));
                })
                || (rows != null && rows.where() != null && readsTime(rows.where()))
                || (rows != null && rows.via() != null && matters(access.parentOf(rows.via()), access));
    }

    private static boolean readsTime(RexNode condition) {
        List<RexNode> expressions = new ArrayList<>(List.of(condition));
        Plans.forEachSubquery(
                condition,
                subquery -> Plans.forEachNode(subquery, node -> expressions.addAll(Plans.expressions(node))));
        return expressions.stream().anyMatch(expression -> Plans.contains(expression, ZoneUse::isAboutTime));
    }

    private static boolean isAboutTime(RexNode part) {
        return holdsTime(SourceType.of(part))
                || (part instanceof RexCall call
                        && call.getOperator() instanceof Form form
                        && form.pieces().stream().anyMatch(OF_TIME.asPredicate()));
    }

    private static boolean holdsTime(SourceType type) {
        return type.family() == Family.DATETIME
                || (type.family() == Family.NONE && OF_TIME.matcher(type.name()).find());
    }
}
