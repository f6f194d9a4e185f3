package dev.ambit.agent.access;

import dev.ambit.algebra.Plans;
import dev.ambit.algebra.PolicyValue;
import dev.ambit.policy.Caller;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexSubQuery;

/** What a policy's {@code where} depends on besides the row. */
final class Condition {
    private Condition() {}

    /** The caller's values that it names, without those that the caller lacks. */
    static Map<String, String> values(RexNode where, Caller caller) {
        Map<String, String> values = new TreeMap<>();
        forEachValue(where, value -> {
            if (caller.attributes().containsKey(value.name())
                    || value.source() == PolicyValue.Source.USERNAME
                    || (value.source() == PolicyValue.Source.ID && caller.id() != null)) {
                values.put(value.name(), caller.valueOf(value.name()));
            }
        });
        return values;
    }

    static boolean readsOtherRows(RexNode where) {
        return Plans.contains(where, RexSubQuery.class::isInstance);
    }

    private static void forEachValue(RexNode expression, Consumer<PolicyValue> visitor) {
        Consumer<RexNode> ifValue = part -> {
            if (part instanceof PolicyValue value) {
                visitor.accept(value);
            }
        };
        Plans.forEachPart(expression, ifValue);
        Plans.forEachSubquery(
                expression,
                subquery -> Plans.forEachNode(
                        subquery, node -> Plans.expressions(node).forEach(each -> Plans.forEachPart(each, ifValue))));
    }
}
