package dev.ambit.agent.access;

import dev.ambit.algebra.Plans;
import dev.ambit.algebra.PolicyValue;
import dev.ambit.policy.Access;
import dev.ambit.policy.Caller;
import dev.ambit.policy.RowCondition;
import dev.ambit.policy.TablePolicy;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.apache.calcite.rex.RexNode;

/** Fills one caller's values into a {@link RowCondition}. */
record CallerRows(Access access, Caller caller) implements RowCondition.Cases<RowsSeen> {
    RowsSeen of(TablePolicy table) {
        return access.rowsOf(table).match(this);
    }

    @Override
    public RowsSeen always() {
        return RowsSeen.everyRow();
    }

    @Override
    public RowsSeen never() {
        return RowsSeen.noRow();
    }

    @Override
    public RowsSeen all(RowCondition.All all) {
        return new RowsSeen.All(each(all.parts()));
    }

    @Override
    public RowsSeen any(RowCondition.Any any) {
        return new RowsSeen.Any(each(any.parts()));
    }

    @Override
    public RowsSeen inDepartments(RowCondition.InDepartments condition) {
        List<String> ids = caller.departments(condition.scope(), condition.rolesLeftOut());
        return ids.isEmpty() ? RowsSeen.noRow() : new RowsSeen.Departments(condition.column(), Set.copyOf(ids));
    }

    @Override
    public RowsSeen ownedBy(RowCondition.OwnedBy condition) {
        String id = caller.id();
        return id == null ? RowsSeen.noRow() : new RowsSeen.Own(condition.column(), id);
    }

    @Override
    public RowsSeen via(RowCondition.Via condition) {
        TablePolicy parent = access.parentOf(condition);
        return new RowsSeen.Parent(condition.column(), parent.stored().getQualifiedName(), condition.key(), of(parent));
    }

    @Override
    public RowsSeen sql(RowCondition.Sql condition) {
        return new RowsSeen.Where(Clearance.digestOf(List.of(condition.text(), valuesIn(condition.bound()))));
    }

    private List<RowsSeen> each(List<RowCondition> parts) {
        return parts.stream().map(part -> part.match(this)).toList();
    }

    /** The caller's values that a condition names, without those that the caller lacks. */
    private Map<String, String> valuesIn(RexNode condition) {
        Map<String, String> values = new TreeMap<>();
        Consumer<RexNode> note = part -> {
            if (part instanceof PolicyValue value && has(value)) {
                values.put(value.name(), caller.valueOf(value.name()));
            }
        };
        Plans.forEachPart(condition, note);
        Plans.forEachSubquery(
                condition,
                subquery -> Plans.forEachNode(
                        subquery, node -> Plans.expressions(node).forEach(each -> Plans.forEachPart(each, note))));
        return values;
    }

    private boolean has(PolicyValue value) {
        return caller.attributes().containsKey(value.name())
                || value.source() == PolicyValue.Source.USERNAME
                || (value.source() == PolicyValue.Source.ID && caller.id() != null);
    }
}
