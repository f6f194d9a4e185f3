package dev.ambit.rollout;

import com.google.common.collect.Maps;
import com.google.common.collect.Sets;
import dev.ambit.algebra.Names;
import dev.ambit.algebra.Plans;
import dev.ambit.algebra.PolicyValue;
import dev.ambit.core.model.PolicyModel;
import dev.ambit.core.model.TableModel;
import dev.ambit.policy.ColumnMask;
import dev.ambit.policy.Policies;
import dev.ambit.policy.RowCondition;
import dev.ambit.policy.RowPolicy;
import dev.ambit.policy.TablePolicy;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds the slips in a table's rules that would show one tenant another's rows, or refuse everybody. */
final class RuleGaps {
    private static final Pattern TENANT = Pattern.compile("(?i)(.*_)?tenant_?(id|code|no|key|uuid)?");
    private static final Set<String> BUILT_IN = Set.of("id", "username", PolicyValue.ROLES, "departments");

    private RuleGaps() {}

    /** Each {@code :name} that is none of these attributes. Every query that needs it would be refused. */
    static List<String> unsupplied(TablePolicy table, Set<String> attributes) {
        Set<String> names = new TreeSet<>();
        Stream.concat(
                        table.rows().conditions().stream().map(RowCondition.Sql::bound),
                        table.masks().values().stream()
                                .flatMap(mask -> Stream.ofNullable(mask.expression()))
                                .map(ColumnMask.Expression::value))
                .forEach(expression -> Plans.forEachPartDeeply(expression, part -> {
                    if (part instanceof PolicyValue value) {
                        names.add(value.name());
                    }
                }));
        Set<String> known = Sets.union(attributes, BUILT_IN);
        return Sets.difference(names, known).stream()
                .map(name -> "the policy of " + table.name() + " needs :" + name + ", which no account supplies"
                        + Names.nearest(name, known)
                                .map(nearest -> ". Did you mean :" + nearest + "?")
                                .orElse(""))
                .toList();
    }

    /** Each column that is named like a tenant's id, and that no rule tests. To follow a parent or to be exempt counts as a rule. */
    static List<String> unruledTenants(TablePolicy table, TableModel written, PolicyModel model, Policies policies) {
        List<String> columns = table.stored().getRowType().getFieldNames();
        List<String> ruled = new ArrayList<>(table.rows().scopeColumns());
        Stream.concat(table.rows().always().values().stream(), table.rows().wheres().stream())
                .forEach(condition ->
                        Plans.columnsRead(condition.bound()).forEachInt(column -> ruled.add(columns.get(column))));
        Maps.filterKeys(model.always(), written.rows().exempt()::contains)
                .values()
                .forEach(always -> ruled.add(always.column()));
        if (ruled.stream().anyMatch(TENANT.asMatchPredicate())
                || table.rows().parents().stream()
                        .anyMatch(via -> !policies.parent(via).rows().equals(RowPolicy.OPEN))) {
            return List.of();
        }
        return columns.stream()
                .filter(column -> TENANT.matcher(column).matches()
                        && !written.column(column).reviewed())
                .map(
                        column -> table.name() + "." + column
                                + " looks like a tenant's id, but no rule tests it. Add an entry under \"always\", or set \"reviewed\": true")
                .toList();
    }
}
