package dev.ambit.policy.rule;

import dev.ambit.algebra.Indexes;
import dev.ambit.algebra.Shuffle;
import dev.ambit.policy.Access;
import dev.ambit.policy.TablePolicy;
import org.apache.calcite.plan.RelOptRule;
import org.apache.calcite.plan.RelOptRuleCall;
import org.apache.calcite.rel.core.TableScan;

/**
 * Shuffles a table whose rows the source may keep in the order of a column that the caller does not see. It must run once on each scan.
 *
 * <pre>{@code
 * CREATE TABLE people (id_number char(18) PRIMARY KEY, name text)
 * before: SELECT name FROM people
 * after:  SELECT name FROM (SELECT name FROM people ORDER BY SHA2(name, 224)) p
 * }</pre>
 *
 * <p>Without it the names would come in the order of the ID numbers, and so of the places and dates of birth.
 */
final class OrderRule extends RelOptRule {
    private final Access access;

    @SuppressWarnings("deprecation") // RelRule's configuration needs generated code, and this rule has no options.
    OrderRule(Access access) {
        super(operand(TableScan.class, none()), "OrderRule");
        this.access = access;
    }

    @Override
    public boolean matches(RelOptRuleCall call) {
        TablePolicy policy = access.policyOf(call.<TableScan>rel(0).getTable());
        return Indexes.mayOrderBy(policy.stored(), UnseenColumns.of(policy, access))
                || access.policies().tables().stream()
                        .anyMatch(other -> Indexes.mayOrderBy(
                                policy.stored(), other.stored(), () -> UnseenColumns.of(other, access)));
    }

    @Override
    public void onMatch(RelOptRuleCall call) {
        call.transformTo(new Shuffle(call.rel(0)));
    }
}
