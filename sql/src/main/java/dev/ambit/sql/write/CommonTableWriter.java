package dev.ambit.sql.write;

import com.google.common.collect.Lists;
import dev.ambit.algebra.Algebra;
import dev.ambit.algebra.CommonTable;
import dev.ambit.algebra.With;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.calcite.rel.RelNode;

/** Writes {@code WITH}. Every entry has a generated name, so none can shadow a table or another entry. */
final class CommonTableWriter {
    private CommonTableWriter() {}

    static String name(int id) {
        return "w" + id;
    }

    static Block write(With with, Writer writer) {
        List<Sql> entries = new ArrayList<>();
        for (CommonTable table : with.tables()) {
            RelNode plan = with.getInput(entries.size());
            String hint = switch (table.materialization()) {
                case DEFAULT -> "";
                case ALWAYS, FIRST -> "MATERIALIZED ";
                case NEVER -> "NOT MATERIALIZED ";
            };
            String columns = table.recursive() && writer.renderer.clauses().namesRecursiveColumns()
                    ? "("
                            + names(IntStream.range(0, Algebra.width(plan))
                                    .boxed()
                                    .toList()) + ")"
                    : "";
            Block rows = writer.block(plan);
            if (table.isComputedFirst()) {
                writer.precomputed.put(table.id(), rows);
            }
            entries.add(Sql.format(
                            name(table.id()) + columns + " AS " + hint + "(%)",
                            table.isComputedFirst() ? rows.essential() : rows.complete())
                    .then(recursionClauses(table, Algebra.width(plan), writer.renderer)));
        }
        Block block = writer.block(with.body());
        block.with.addAll(0, entries);
        block.recursive |= with.tables().stream().anyMatch(CommonTable::recursive);
        return block;
    }

    private static String recursionClauses(CommonTable table, int width, Renderer renderer) {
        String text = "";
        int next = width;
        CommonTable.Search search = table.search();
        if (search != null) {
            String direction = search.depthFirst() ? "DEPTH" : "BREADTH";
            text += " SEARCH " + direction + " FIRST BY " + names(search.columns()) + " SET c" + next++;
        }
        CommonTable.Cycle cycle = table.cycle();
        if (cycle != null) {
            List<String> marks = Lists.transform(cycle.marks(), renderer::literal);
            text += " CYCLE " + names(cycle.columns()) + " SET c" + next
                    + (marks.isEmpty() ? "" : " TO " + marks.get(0) + " DEFAULT " + marks.get(1))
                    + " USING c" + (next + 1);
        }
        return text;
    }

    private static String names(List<Integer> columns) {
        return columns.stream().map(column -> "c" + column).collect(Collectors.joining(", "));
    }
}
