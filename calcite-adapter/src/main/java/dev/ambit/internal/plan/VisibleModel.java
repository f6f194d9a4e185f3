package dev.ambit.internal.plan;

import dev.ambit.internal.model.Meaning;
import dev.ambit.internal.system.Types;
import java.util.List;

/** All that one kind of caller may know of a model. Tables are named as in SQL. */
public record VisibleModel(
        String schema, List<VisibleTable> tables, List<Term> terms, List<Example> examples, Types types) {
    public record Term(String name, Meaning meaning, List<String> tables) {}

    public record Example(String question, String sql, List<String> tables) {}
}
