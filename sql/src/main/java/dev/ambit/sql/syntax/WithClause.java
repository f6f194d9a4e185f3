package dev.ambit.sql.syntax;

import dev.ambit.algebra.CommonTable.Materialization;
import dev.ambit.error.Position;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** {@code WITH [RECURSIVE] entries}. */
public record WithClause(boolean recursive, List<Entry> entries) {
    /** One common table expression. */
    public record Entry(
            String name,
            List<String> columns,
            Materialization materialization,
            QueryExpr query,
            @Nullable Search search,
            @Nullable Cycle cycle,
            Position position) {}

    /** {@code SEARCH DEPTH FIRST BY columns SET sequence}, or {@code BREADTH}. */
    public record Search(boolean depthFirst, List<String> columns, String sequence) {}

    /** {@code CYCLE columns SET mark [TO a DEFAULT b] USING path}. */
    public record Cycle(List<String> columns, String mark, List<Expr.Constant> marks, String path) {}
}
