package dev.ambit.generator;

import dev.ambit.testkit.random.Choices;
import dev.ambit.testkit.random.RandomQuery;
import java.util.List;

/**
 * What a schema offers to queries.
 *
 * @param conditions templates, as in {@link Expressions}, that need the schema's own casts or operators
 */
public record SchemaVocabulary(List<SeenTable> tables, List<String> conditions) {
    public RandomQuery query(Choices choices) {
        return new QueryMaker(choices, this).whole();
    }

    /** Those that have an {@code id} and a {@code parent_id}, and can be read without an error. */
    List<SeenTable> stored() {
        return tables.stream()
                .filter(table ->
                        table.nature() != SeenTable.Nature.DERIVED && table.nature() != SeenTable.Nature.FAILING)
                .toList();
    }
}
