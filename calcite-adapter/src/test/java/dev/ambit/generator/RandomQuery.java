package dev.ambit.generator;

import java.util.List;

/**
 * A query that has one right answer.
 *
 * @param parameters a value for each {@code ?}
 * @param ordered whether the order of its rows is part of that answer
 * @param risk the SQLSTATE with which it can fail on what the caller sees; null if it can fail only on what is hidden
 * @param trustsRepeatedKey whether it leaves a column ungrouped because of a primary key that a child table repeats
 */
public record RandomQuery(
        String sql, List<BoundValue> parameters, boolean ordered, String risk, boolean trustsRepeatedKey) {
    @Override
    public String toString() {
        return parameters.isEmpty() ? sql : sql + "\n-- with " + parameters;
    }
}
