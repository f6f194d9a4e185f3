package dev.ambit.postgres.syntax;

import java.util.Set;

/**
 * A parsed text.
 *
 * @param parameterCount the highest number of any parameter
 * @param rowNames the names that may stand for a whole row: any that occurs alone, or before {@code .*} in an expression
 */
public record Parsed<T>(T tree, int parameterCount, Set<String> rowNames) {}
