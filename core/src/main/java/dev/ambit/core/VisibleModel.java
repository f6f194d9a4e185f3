package dev.ambit.core;

import static java.util.stream.Collectors.joining;

import dev.ambit.core.model.Meaning;
import dev.ambit.source.catalog.ListedTable;
import dev.ambit.source.catalog.Listing;
import dev.ambit.sql.Dialect;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** All that one kind of caller may know of a model. Tables are named as in SQL. */
public record VisibleModel(
        Dialect dialect,
        String schema,
        List<VisibleTable> tables,
        Map<String, VisibleMetric> metrics,
        List<Term> terms,
        List<Example> examples,
        Map<String, List<String>> enums)
        implements Listing {
    public record Term(String name, Meaning meaning, List<String> tables) {}

    public record Example(String question, String sql, List<String> tables) {}

    /** A column's or a metric's name as a query must spell it. */
    public String spell(String name) {
        return dialect.identifierIfNeeded(name);
    }

    /** The condition of the join along one of a table's references. */
    public String joinCondition(VisibleTable table, ListedTable.Reference reference) {
        return IntStream.range(0, reference.columns().size())
                .mapToObj(i -> table.sqlName() + "." + spell(reference.columns().get(i)) + "=" + reference.target()
                        + "." + spell(reference.targetColumns().get(i)))
                .collect(joining(" AND "));
    }
}
