package dev.ambit.policy.rule;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableList;
import dev.ambit.algebra.Algebra;
import dev.ambit.algebra.Operators;
import dev.ambit.algebra.PolicyValue;
import dev.ambit.algebra.SourceType;
import dev.ambit.policy.Access;
import dev.ambit.policy.RowCondition;
import dev.ambit.policy.TablePolicy;
import java.util.List;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexSubQuery;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;

/**
 * Turns a {@link RowCondition} into a filter on one scan of the stored table.
 *
 * <pre>{@code
 * InDepartments  dept_id = ANY (:departments)
 * OwnedBy        user_id = :id
 * Via            order_id IN (SELECT id FROM orders WHERE <the policy of orders>)
 * Sql            the model's own condition
 * }</pre>
 *
 * <p>The whole is marked with {@link Operators#POLICY}, by which later steps tell it from the caller's conditions. So is each
 * of the model's own conditions in it, so that the plan check does not take its {@code AND}s and {@code OR}s for the rules'.
 */
record RowFilter(Access access, RelNode scan) implements RowCondition.Cases<RexNode> {
    /** The scan, with only these of its rows. */
    RelNode keeping(RowCondition rows) {
        return Algebra.filter(scan, List.of(test(rows)));
    }

    RexNode test(RowCondition rows) {
        return Operators.policy(rows.match(this));
    }

    @Override
    public RexNode always() {
        return Algebra.REX.makeLiteral(true);
    }

    @Override
    public RexNode never() {
        return Algebra.REX.makeLiteral(false);
    }

    @Override
    public RexNode all(RowCondition.All all) {
        return Algebra.and(each(all.parts()));
    }

    @Override
    public RexNode any(RowCondition.Any any) {
        return Algebra.call(SourceType.BOOLEAN, SqlStdOperatorTable.OR, each(any.parts()));
    }

    @Override
    public RexNode inDepartments(RowCondition.InDepartments condition) {
        return compare(Operators.MEMBER, condition.column(), condition.departments());
    }

    @Override
    public RexNode ownedBy(RowCondition.OwnedBy condition) {
        return compare(SqlStdOperatorTable.EQUALS, condition.column(), PolicyValue.id());
    }

    @Override
    public RexNode via(RowCondition.Via condition) {
        TablePolicy parent = requireNonNull(access.policies().table(condition.table()));
        RelNode parents =
                new RowFilter(access, Algebra.scan(scan.getCluster(), parent.stored())).keeping(condition.rows());
        return RexSubQuery.in(
                Algebra.project(parents, List.of(column(parents, condition.key()))),
                ImmutableList.of(column(scan, condition.column())));
    }

    @Override
    public RexNode sql(RowCondition.Sql condition) {
        return Operators.policy(condition.bound());
    }

    private List<RexNode> each(List<RowCondition> parts) {
        return parts.stream().map(part -> part.match(this)).toList();
    }

    private RexNode compare(SqlOperator operator, String column, PolicyValue value) {
        return Algebra.call(SourceType.BOOLEAN, operator, List.of(column(scan, column), value));
    }

    static RexNode column(RelNode node, String name) {
        return Algebra.column(node, node.getRowType().getFieldNames().indexOf(name));
    }
}
