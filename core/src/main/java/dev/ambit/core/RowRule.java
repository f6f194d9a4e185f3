package dev.ambit.core;

import java.util.List;

/**
 * Says that conditions of the model's limit a table's rows, and never what they are.
 *
 * @param descriptions what the model says of them for callers
 */
public record RowRule(String table, List<String> descriptions) {}
