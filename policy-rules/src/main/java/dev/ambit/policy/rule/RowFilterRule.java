package dev.ambit.policy.rule;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableList;
import dev.ambit.algebra.Algebra;
import dev.ambit.algebra.Barrier;
import dev.ambit.algebra.Operators;
import dev.ambit.algebra.PolicyValue;
import dev.ambit.algebra.SourceType;
import dev.ambit.policy.Access;
import dev.ambit.policy.RowPolicy;
import dev.ambit.policy.Scope;
import dev.ambit.policy.TablePolicy;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.plan.RelOptRule;
import org.apache.calcite.plan.RelOptRuleCall;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.TableScan;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexSubQuery;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;

/**
 * Puts a table's row policy directly on its scan, where it reads raw values. It must run once on each scan.
 *
 * <p>A view of the source gets a filter even if the policy allows all its rows. That filter is {@code TRUE}, and stands for
 * the view's own conditions, so that the barrier guards the rows which they leave out.
 */
public final class RowFilterRule extends RelOptRule {
    private final Access access;

    @SuppressWarnings("deprecation") // RelRule's configuration needs generated code, and this rule has no options.
    public RowFilterRule(Access access) {
        super(operand(TableScan.class, none()), "RowFilterRule");
        this.access = access;
    }

    @Override
    public boolean matches(RelOptRuleCall call) {
        return access.hidesRows(access.policyOf(call.<TableScan>rel(0).getTable()));
    }

    @Override
    public void onMatch(RelOptRuleCall call) {
        TableScan scan = call.rel(0);
        TablePolicy policy = access.policyOf(scan.getTable());
        RelNode rows = filtered(scan, policy);
        call.transformTo(
                switch (policy.fencing()) {
                    case AS_NEEDED -> rows;
                    case AT_SCAN -> new Barrier(rows);
                    case AT_SCAN_WITHOUT_STATISTICS -> new Barrier(rows, true);
                });
    }

    private RelNode filtered(RelNode scan, TablePolicy policy) {
        RexNode condition;
        if (!access.limitsRows(policy)) {
            condition = Algebra.REX.makeLiteral(true);
        } else if (access.scopeOn(policy) == Scope.NONE) {
            condition = Algebra.REX.makeLiteral(false);
        } else {
            condition = Algebra.and(parts(scan, requireNonNull(policy.rows()), access.scopeOn(policy)));
        }
        return Algebra.filter(scan, List.of(Algebra.call(SourceType.BOOLEAN, Operators.POLICY, List.of(condition))));
    }

    private List<RexNode> parts(RelNode scan, RowPolicy rows, Scope scope) {
        List<RexNode> parts = new ArrayList<>();
        if (scope != Scope.ALL && (rows.deptColumn() != null || rows.userColumn() != null)) {
            parts.add(isInScope(scan, rows, scope));
        }
        if (rows.via() != null && access.limitsRows(access.parentOf(rows.via()))) {
            parts.add(hasVisibleParent(scan, rows.via()));
        }
        if (rows.where() != null) {
            parts.add(rows.where());
        }
        return parts;
    }

    private RexNode isInScope(RelNode scan, RowPolicy rows, Scope scope) {
        List<RexNode> ways = new ArrayList<>();
        if (rows.userColumn() != null && (scope == Scope.SELF || rows.deptColumn() == null)) {
            ways.add(test(SqlStdOperatorTable.EQUALS, column(scan, rows.userColumn()), PolicyValue.id()));
        }
        if (rows.deptColumn() != null && (scope != Scope.SELF || access.kind().hasLists())) {
            ways.add(test(
                    Operators.MEMBER,
                    column(scan, rows.deptColumn()),
                    PolicyValue.departments(scope.name(), rows.rolesWithoutList())));
        }
        return switch (ways.size()) {
            case 0 -> Algebra.REX.makeLiteral(false);
            case 1 -> ways.get(0);
            default -> Algebra.call(SourceType.BOOLEAN, SqlStdOperatorTable.OR, ways);
        };
    }

    private RexNode hasVisibleParent(RelNode scan, RowPolicy.Via via) {
        TablePolicy policy = access.parentOf(via);
        RelNode parents = filtered(Algebra.scan(scan.getCluster(), policy.stored()), policy);
        return RexSubQuery.in(
                Algebra.project(parents, List.of(column(parents, via.key()))),
                ImmutableList.of(column(scan, via.column())));
    }

    private static RexNode test(SqlOperator operator, RexNode column, PolicyValue value) {
        return Algebra.call(SourceType.BOOLEAN, operator, List.of(column, value));
    }

    private static RexNode column(RelNode node, String name) {
        return Algebra.column(node, node.getRowType().getFieldNames().indexOf(name));
    }
}
