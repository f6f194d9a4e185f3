package dev.ambit.sql;

/** Expressions that Ambit writes by itself, and that dialects spell differently. Operands and results are SQL text. */
public interface Phrases {
    /** A number that is read as a 64-bit integer. */
    String bigInteger(long value);

    /** The date on which a time's day, week, month, quarter or year begins. */
    String startOfPeriod(String unit, String time);

    /** True if the two are equal or both NULL, in a form that the source can join by. */
    String sameOrBothNull(String left, String right);

    /** The beginning of any value's text. */
    String firstCharacters(String value, int count);
}
