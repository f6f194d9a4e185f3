package dev.ambit.sql;

import java.util.Optional;

/** Expressions that Ambit writes by itself, and that dialects spell differently. Operands and results are SQL text. */
public interface Phrases {
    /** A number that is read as a 64-bit integer, to be compared with a limit. Empty if a limit cannot be an expression. */
    Optional<String> bigLimit(long value);

    /** The largest limit that a sorted query can have. */
    default long largestLimit() {
        return Long.MAX_VALUE;
    }

    /** The date on which a time's day, week, month, quarter or year begins. */
    String startOfPeriod(String unit, String time);

    /** True if the two are equal or both NULL, in a form that the source can join by. */
    String sameOrBothNull(String left, String right);

    /** True if a text is the given one, character for character. */
    default String sameText(String value, String literal) {
        return value + " = " + literal;
    }

    /** The beginning of any value's text. */
    String firstCharacters(String value, int count);
}
