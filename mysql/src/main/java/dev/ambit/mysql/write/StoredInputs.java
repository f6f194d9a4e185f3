package dev.ambit.mysql.write;

import dev.ambit.algebra.Operators;
import dev.ambit.algebra.Plans;
import dev.ambit.algebra.Trait;
import dev.ambit.sql.write.Block;
import dev.ambit.sql.write.Sql;
import dev.ambit.sql.write.Writer;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.Sort;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexSubQuery;

/**
 * Where a server mishandles a subquery that reads a merged derived table, it is made to store those rows first. A governed table is always such a
 * derived table. Each change is in comments that only the server with the fault runs.
 */
final class StoredInputs {
    private StoredInputs() {}

    /** If a column is a window function's argument, MariaDB lets a subquery read it from the window's table, where it has yet to be written. */
    static Block of(Project project, Block rows, Writer writer) {
        if (project.getProjects().stream().noneMatch(Trait.WINDOW::within) || !hasSubquery(project)) {
            return rows;
        }
        return writer.wrap(rows)
                .wrap(writer.nextAlias(), select -> select.then(" /*M! LIMIT " + MysqlFence.NO_LIMIT + " */"));
    }

    /** MySQL 8.4 crashes if it has merged such a subquery into the side of an outer join that its planner finds can match no row. */
    static Block ofOuterJoin(RelNode side, Block rows, Writer writer) {
        return hasSubquery(side)
                ? rows.wrap(
                        writer.nextAlias(),
                        select -> Sql.format(
                                "/*!80000 SELECT * FROM (*/%/*!80000 ) f LIMIT " + MysqlFence.NO_LIMIT + " */", select))
                : rows;
    }

    /** What is stored anyway is not looked into. Nor is a policy, whose subquery reads its table directly. */
    private static boolean hasSubquery(RelNode node) {
        boolean isMerged = node instanceof Project
                || (node instanceof Filter && !Operators.isPolicyFilter(node))
                || node instanceof Join
                || node instanceof Aggregate
                || (node instanceof Sort sort && sort.fetch == null && sort.offset == null);
        return isMerged
                && (Plans.expressions(node).stream().anyMatch(StoredInputs::holdsSubquery)
                        || node.getInputs().stream().anyMatch(StoredInputs::hasSubquery));
    }

    /** That of a mask is a policy's too. */
    private static boolean holdsSubquery(RexNode value) {
        return value instanceof RexSubQuery
                || (value instanceof RexCall call
                        && !Operators.isCall(call, Operators.POLICY)
                        && call.getOperands().stream().anyMatch(StoredInputs::holdsSubquery));
    }
}
