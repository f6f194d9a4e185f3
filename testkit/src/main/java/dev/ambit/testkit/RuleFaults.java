package dev.ambit.testkit;

import com.google.common.collect.Comparators;
import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import dev.ambit.algebra.Algebra;
import dev.ambit.algebra.Mask;
import dev.ambit.algebra.MaskFunction;
import dev.ambit.algebra.ModelExpression;
import dev.ambit.algebra.Operators;
import dev.ambit.algebra.Plans;
import dev.ambit.policy.Access;
import dev.ambit.policy.ColumnMask;
import dev.ambit.policy.Policies;
import dev.ambit.policy.RoleGroup;
import dev.ambit.policy.RowCondition;
import dev.ambit.policy.RowPolicy;
import dev.ambit.policy.Scope;
import dev.ambit.policy.TablePolicy;
import dev.ambit.policy.barrier.Barriers;
import dev.ambit.policy.rule.Enforcer;
import dev.ambit.sql.write.Written;
import dev.ambit.testkit.random.Likeness;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BiFunction;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlKind;
import org.junit.jupiter.api.Named;

/** Mistakes that the policy rules could make. Each shows something hidden, on any database. */
final class RuleFaults {
    private RuleFaults() {}

    static Stream<Named<Likeness>> ofAnyCaller() {
        return Stream.of(
                fault(
                        "no row filter in subqueries",
                        (plan, access) -> Barriers.protect(
                                inSubqueries(Enforcer.govern(plan, access), RuleFaults::withoutRowFilters),
                                access.defences())),
                fault(
                        "no via",
                        (plan, access) -> Barriers.protect(
                                rewrite(
                                        Enforcer.govern(plan, access),
                                        part -> part.isA(SqlKind.IN) ? Algebra.REX.makeLiteral(true) : part),
                                access.defences())),
                fault(
                        "no mask on addresses",
                        (plan, access) -> Barriers.protect(
                                rewrite(Enforcer.govern(plan, access), without(Mask.Email.class)), access.defences())),
                fault("no fence", (plan, access) -> Barriers.gate(Barriers.shield(Enforcer.govern(plan, access)))),
                misreading("no always", rows(rows -> with(rows, rows.wheres(), rows.also(), Map.of()))),
                misreading(
                        "only the first where",
                        rows(rows -> with(rows, rows.wheres().stream().limit(1).toList(), rows.also(), rows.always()))),
                misreading(
                        "also for every role",
                        rows(rows -> with(
                                rows,
                                rows.wheres(),
                                Lists.transform(rows.also(), also -> new RowPolicy.Also(also.condition(), null)),
                                rows.always()))),
                misreading(
                        "a lookup on every role's rows",
                        masks(mask -> new ColumnMask(
                                mask.mask(),
                                mask.clearFor(),
                                mask.displayOnly(),
                                mask.ownerColumn(),
                                null,
                                mask.expression()))),
                fault(
                        "no mask for years",
                        (plan, access) -> Barriers.protect(
                                rewrite(Enforcer.govern(plan, access), without(Mask.Year.class)), access.defences())),
                fault(
                        "no mask in SQL",
                        (plan, access) -> Barriers.protect(
                                inCells(Enforcer.govern(plan, access), without(Mask.Sql.class)), access.defences())),
                fault(
                        "a view's sight outside of it",
                        (plan, access) ->
                                Barriers.protect(Enforcer.govern(plan, insideAnyView(access)), access.defences())));
    }

    /** With these, a caller's roles give more together than they do one by one. */
    static Stream<Named<Likeness>> ofUnion() {
        return Stream.of(
                regrouping(
                        "the widest scope with all that any role opens",
                        groups -> List.of(
                                groups.stream().reduce(RuleFaults::merged).orElseThrow())),
                regrouping(
                        "all roles in :roles, and all their lists",
                        groups -> groups.stream()
                                .map(group -> new RoleGroup(group.others(), group.named(), group.hasLists(), null))
                                .toList()),
                fault(
                        "a granted column on every role's rows",
                        (plan, access) -> Barriers.protect(
                                inCells(
                                        Enforcer.govern(plan, access),
                                        part -> Operators.isCall(part, Operators.ONLY_WHERE)
                                                ? ((RexCall) part).getOperands().get(1)
                                                : part),
                                access.defences())));
    }

    /** The rules go by other policies than the model's. */
    private static Named<Likeness> misreading(String name, UnaryOperator<TablePolicy> change) {
        return fault(name, (plan, access) -> {
            Policies right = access.policies();
            Policies wrong = new Policies(
                    right.tables().stream().map(change).toList(), right.views(), right.unitesRoles(), right.defences());
            return Barriers.protect(Enforcer.govern(plan, wrong.access(access.kind())), access.defences());
        });
    }

    private static UnaryOperator<TablePolicy> rows(UnaryOperator<RowPolicy> change) {
        return table -> with(table, change.apply(table.rows()), table.masks());
    }

    private static UnaryOperator<TablePolicy> masks(UnaryOperator<ColumnMask> change) {
        return table -> with(table, table.rows(), Maps.transformValues(table.masks(), change::apply));
    }

    private static TablePolicy with(TablePolicy table, RowPolicy rows, Map<String, ColumnMask> masks) {
        return new TablePolicy(
                table.name(),
                table.stored(),
                rows,
                table.hidden(),
                masks,
                table.columnGrants(),
                table.grantedTo(),
                table.computation(),
                table.fencing());
    }

    private static RowPolicy with(
            RowPolicy rows,
            List<RowCondition.Sql> wheres,
            List<RowPolicy.Also> also,
            Map<String, RowCondition.Sql> always) {
        return new RowPolicy(rows.deptColumn(), rows.userColumn(), rows.parent(), wheres, also, always, rows.scopes());
    }

    private static Named<Likeness> regrouping(String name, UnaryOperator<List<RoleGroup>> change) {
        return fault(
                name,
                (plan, access) -> Barriers.protect(
                        Enforcer.govern(
                                plan,
                                access.policies()
                                        .access(new Access.Kind(
                                                change.apply(access.kind().groups()), false, null))),
                        access.defences()));
    }

    private static RoleGroup merged(RoleGroup one, RoleGroup other) {
        Map<String, Scope> named = new HashMap<>(one.named());
        named.putAll(other.named());
        return new RoleGroup(
                Comparators.max(one.others(), other.others()), named, one.hasLists() || other.hasLists(), null);
    }

    private static Access insideAnyView(Access access) {
        return new TreeMap<>(access.policies().views())
                .entrySet().stream()
                        .filter(view ->
                                view.getValue().seesMore() && view.getValue().grantedTo() == null)
                        .findFirst()
                        .map(view -> access.inside(view.getKey()))
                        .orElse(access);
    }

    private static UnaryOperator<RexNode> without(Class<? extends Mask> mask) {
        return part -> mask.isInstance(MaskFunction.maskOf(part))
                ? ((RexCall) part).getOperands().get(0)
                : part;
    }

    /** A {@link ModelExpression} is closed to {@link #rewrite}, so it is made anew. */
    private static RelNode inCells(RelNode node, UnaryOperator<RexNode> change) {
        return Plans.withExpressions(Plans.withChildren(node, child -> inCells(child, change)), value -> {
            ModelExpression cell = ModelExpression.of(value);
            return cell == null
                    ? value
                    : ModelExpression.call(rewrite(cell.body(), change), node.getInput(0), cell.canFail());
        });
    }

    private static Named<Likeness> fault(String name, BiFunction<RelNode, Access, RelNode> steps) {
        return Named.of(name, new Likeness(steps, Written::sql));
    }

    private static RelNode inSubqueries(RelNode node, UnaryOperator<RelNode> change) {
        return Operators.isPolicyFilter(node)
                ? node
                : Plans.withExpressions(
                        Plans.withInputs(node, input -> inSubqueries(input, change)),
                        expression -> Plans.withSubqueries(expression, change));
    }

    private static RelNode withoutRowFilters(RelNode node) {
        return Operators.isPolicyFilter(node)
                ? node.getInput(0)
                : Plans.withChildren(node, RuleFaults::withoutRowFilters);
    }

    private static RelNode rewrite(RelNode node, UnaryOperator<RexNode> change) {
        return Plans.withExpressions(
                Plans.withChildren(node, child -> rewrite(child, change)), expression -> rewrite(expression, change));
    }

    private static RexNode rewrite(RexNode expression, UnaryOperator<RexNode> change) {
        return change.apply(Plans.withOperands(expression, operand -> rewrite(operand, change)));
    }
}
