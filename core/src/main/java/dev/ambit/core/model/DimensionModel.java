package dev.ambit.core.model;

import java.util.Map;

/** A computed column of a table or a view. */
public record DimensionModel(String expression, Meaning meaning) {
    static Map<String, DimensionModel> readAll(Node owner) {
        return owner.section("dimensions")
                .map(dimension -> new DimensionModel(
                        dimension
                                .withKeys("expression", "description", "synonyms")
                                .required("expression")
                                .lines(),
                        Meaning.read(dimension)));
    }
}
