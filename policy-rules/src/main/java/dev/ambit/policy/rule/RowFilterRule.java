package dev.ambit.policy.rule;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableList;
import dev.ambit.algebra.Algebra;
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

/** Puts a table's row policy directly on its scan, where it reads raw values. It must run once on each scan. */
public final class RowFilterRule extends RelOptRule {
    private final Access access;

    @SuppressWarnings("deprecation") // RelRule's configuration needs generated code, and this rule has no options.
    public RowFilterRule(Access access) {
        super(operand(TableScan.class, none()), "RowFilterRule");
        this.access = access;
    }

    @Override
    public boolean matches(RelOptRuleCall call) {
        return access.limitsRows(access.policyOf(call.<TableScan>rel(0).getTable()));
    }

    @Override
    public void onMatch(RelOptRuleCall call) {
        TableScan scan = call.rel(0);
        call.transformTo(filtered(scan, access.policyOf(scan.getTable())));
    }

    private RelNode filtered(RelNode scan, TablePolicy policy) {
        RexNode condition = access.kind().scope() == Scope.NONE
                ? Algebra.REX.makeLiteral(false)
                : Algebra.and(parts(scan, requireNonNull(policy.rows())));
        return Algebra.filter(scan, List.of(Algebra.call(SourceType.BOOLEAN, Operators.POLICY, List.of(condition))));
    }

    private List<RexNode> parts(RelNode scan, RowPolicy rows) {
        List<RexNode> parts = new ArrayList<>();
        Scope scope = access.kind().scope();
        if (scope != Scope.ALL) {
            if (rows.deptColumn() != null && scope != Scope.SELF) {
                parts.add(test(Operators.MEMBER, column(scan, rows.deptColumn()), PolicyValue.departments()));
            } else if (rows.userColumn() != null) {
                parts.add(test(SqlStdOperatorTable.EQUALS, column(scan, rows.userColumn()), PolicyValue.id()));
            } else if (rows.deptColumn() != null) {
                parts.add(Algebra.REX.makeLiteral(false));
            }
        }
        if (rows.via() != null && access.limitsRows(access.parentOf(rows.via()))) {
            parts.add(hasVisibleParent(scan, rows.via()));
        }
        if (rows.where() != null) {
            parts.add(rows.where());
        }
        return parts;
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
