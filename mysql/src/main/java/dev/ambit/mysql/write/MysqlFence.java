package dev.ambit.mysql.write;

import dev.ambit.algebra.Barrier;
import dev.ambit.algebra.Literal;
import dev.ambit.sql.write.Block;
import dev.ambit.sql.write.Sql;
import dev.ambit.sql.write.Writer;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Sort;

/**
 * The fence: a derived table with a limit, which the server must compute by itself, and into which it may push nothing.
 *
 * <pre>{@code (SELECT ... FROM orders WHERE <policy> AND id = 9 LIMIT 18446744073709551615) t}</pre>
 *
 * <p>MariaDB's planner can tell at once that such a table is empty if there is no row 9, but not if a late policy hides one. It would then skip a
 * failing expression outside the fence in one case and not in the other. So a barrier that hides statistics gets a second fence, in comments that only
 * MariaDB runs. That joins the rows to a {@code JSON_TABLE} of one row, which the planner does not look into. To make the fence a union would do too, but would change its columns' types.
 */
final class MysqlFence {
    static final String NO_LIMIT = "18446744073709551615";

    private MysqlFence() {}

    static Block around(Block given, RelNode rows, Writer writer) {
        // MariaDB pushes conditions into a union in spite of its limit.
        Block block = given.isSetOperation() ? writer.wrap(given) : given;
        block.limitUnlessLimited(Sql.text(NO_LIMIT));
        if (!(rows instanceof Barrier barrier && barrier.hidesStatistics())) {
            return writer.wrap(block);
        }
        boolean isOneRow = barrier.getInput() instanceof Sort sort
                && Literal.count(sort.fetch).orElse(0) == 1;
        block.addMarker("1 AS here");
        return block.wrap(
                writer.nextAlias(),
                select -> Sql.format(
                        "/*M! SELECT f.* FROM JSON_TABLE('[1]', '$[*]' COLUMNS (one int PATH '$')) u LEFT JOIN (*/%/*M! ) f ON TRUE WHERE IFNULL(f.here, 0) = u.one LIMIT "
                                + (isOneRow ? "1" : NO_LIMIT) + " */",
                        select));
    }
}
