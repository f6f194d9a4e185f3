package dev.ambit.sql.parse;

import java.util.Set;

/**
 * A dialect's keywords in lower case, by what they may not be used for.
 *
 * @param reserved name nothing without quotes
 * @param functionOnly may name a function or a type, but no table or column
 * @param columnOnly may name a table or a column, but no function or type
 * @param needAs label an output column only after {@code AS}
 * @param commands begin a statement that is not a query
 * @param values are functions that need no parentheses
 * @param quotes what the marks are called that make a name of any word
 */
public record Keywords(
        Set<String> reserved,
        Set<String> functionOnly,
        Set<String> columnOnly,
        Set<String> needAs,
        Set<String> commands,
        Set<String> values,
        String quotes) {
    /** Whether a name needs quotes in at least one position. */
    public boolean isRestricted(String word) {
        return reserved.contains(word) || functionOnly.contains(word) || columnOnly.contains(word);
    }
}
