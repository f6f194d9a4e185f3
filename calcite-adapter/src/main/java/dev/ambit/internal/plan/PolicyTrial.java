package dev.ambit.internal.plan;

import dev.ambit.algebra.Algebra;
import dev.ambit.error.AmbitException;
import dev.ambit.error.SqlState;
import dev.ambit.internal.source.SourceErrors;
import dev.ambit.policy.Access;
import dev.ambit.policy.RowPolicy;
import dev.ambit.policy.Scope;
import dev.ambit.policy.TablePolicy;
import dev.ambit.policy.rule.Enforcer;
import dev.ambit.policy.rule.RowFilterRule;
import dev.ambit.postgres.write.Writer;
import dev.ambit.postgres.write.Written;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.List;
import org.apache.calcite.rel.RelNode;

/** Has the source type-check each {@code via} and {@code where}, so that a mistake shows before any query. */
final class PolicyTrial {
    private PolicyTrial() {}

    static void run(BoundModel model, Connection connection) throws SQLException {
        try (PreparedStatement path = connection.prepareStatement("SELECT set_config('search_path', ?, true)")) {
            path.setString(1, model.searchPath());
            path.execute();
        }
        Access access = model.policies()
                .access(new Access.Kind(
                        Scope.DEPT,
                        model.policies().accessOfEveryRole().kind().namedRoles().keySet()));
        for (TablePolicy table : model.policies().tables()) {
            RowPolicy rows = table.rows();
            if (rows != null && (rows.where() != null || rows.via() != null)) {
                RelNode scan = Algebra.scan(Algebra.newCluster(), table.stored());
                describe(Writer.write(Enforcer.apply(scan, List.of(new RowFilterRule(access)))), table, connection);
            }
        }
    }

    private static void describe(Written written, TablePolicy table, Connection connection) throws SQLException {
        try (PreparedStatement statement = connection.prepareStatement(written.sql())) {
            statement.getMetaData();
        } catch (SQLException e) {
            throw new AmbitException(
                    SqlState.BAD_MODEL,
                    "tables." + table.name() + ".rows: "
                            + SourceErrors.complaint(e).orElseThrow(() -> e));
        }
    }
}
