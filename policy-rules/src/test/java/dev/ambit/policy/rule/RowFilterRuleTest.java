package dev.ambit.policy.rule;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ambit.algebra.Algebra;
import dev.ambit.algebra.SourceTable;
import dev.ambit.algebra.SourceType;
import dev.ambit.policy.Access;
import dev.ambit.policy.Policies;
import dev.ambit.policy.RowPolicy;
import dev.ambit.policy.Scope;
import dev.ambit.policy.TablePolicy;
import dev.ambit.policy.check.PlanCheck;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.type.RelDataType;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Which condition each scope gets. */
class RowFilterRuleTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        dept | owner | ALL          |
        dept | owner | DEPT_AND_SUB | MEMBER($0, :departments)
        dept | owner | DEPT         | MEMBER($0, :departments)
        dept | owner | SELF         | =($1, :id)
        dept | owner | NONE         | false
        dept |       | ALL          |
        dept |       | DEPT         | MEMBER($0, :departments)
        dept |       | SELF         | false
             | owner | ALL          |
             | owner | DEPT_AND_SUB | =($1, :id)
             | owner | SELF         | =($1, :id)
        """)
    void followsTheScope(String deptColumn, String userColumn, Scope scope, String condition) {
        RelDataType row = Algebra.rowType(List.of("dept", "owner"), List.of(SourceType.TEXT, SourceType.TEXT));
        SourceTable table = new SourceTable("public", "t", row, List.of(), List.of(), Set.of());
        Access access = new Policies(List.of(
                        new TablePolicy(table, new RowPolicy(deptColumn, userColumn, null), Set.of(), Map.of())))
                .access(new Access.Kind(scope, Set.of()));
        RelNode governed = Enforcer.govern(Algebra.scan(Algebra.newCluster(), table), access);

        String scan = "LogicalTableScan(table=[[public, t]])\n";
        assertThat(RelOptUtil.toString(governed))
                .isEqualToNormalizingNewlines(
                        condition == null ? scan : "LogicalFilter(condition=[POLICY(" + condition + ")])\n  " + scan);
        PlanCheck.requireGoverned(governed, access);
    }
}
