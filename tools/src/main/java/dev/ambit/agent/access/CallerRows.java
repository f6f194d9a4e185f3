package dev.ambit.agent.access;

import static java.util.Objects.requireNonNull;

import dev.ambit.agent.json.Json;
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
        List<String> ids = caller.departmentsFor(condition.departments());
        return ids.isEmpty() ? RowsSeen.noRow() : new RowsSeen.Departments(condition.column(), Set.copyOf(ids));
    }

    @Override
    public RowsSeen ownedBy(RowCondition.OwnedBy condition) {
        String id = caller.id();
        return id == null ? RowsSeen.noRow() : new RowsSeen.Own(condition.column(), id);
    }

    @Override
    public RowsSeen via(RowCondition.Via condition) {
        TablePolicy parent = requireNonNull(access.policies().table(condition.table()));
        return new RowsSeen.Parent(
                condition.column(),
                parent.stored().getQualifiedName(),
                condition.key(),
                condition.rows().match(this));
    }

    @Override
    public RowsSeen sql(RowCondition.Sql condition) {
        return new RowsSeen.Where(Clearance.digestOf(List.of(condition.text(), valuesIn(condition.bound()))));
    }

    private List<RowsSeen> each(List<RowCondition> parts) {
        return parts.stream().map(part -> part.match(this)).toList();
    }

    /** The caller's values that a condition names, without those that the caller lacks. */
    Map<String, String> valuesIn(RexNode expression) {
        Map<String, String> values = new TreeMap<>();
        Plans.forEachPartDeeply(expression, part -> {
            if (part instanceof PolicyValue value) {
                caller.find(value, Json::write).ifPresent(text -> values.put(value.name(), text));
            }
        });
        return values;
    }
}
