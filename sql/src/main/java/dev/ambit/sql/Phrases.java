package dev.ambit.sql;

import java.util.List;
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

    /** The same for a value that is known to be a date. */
    default String startOfPeriodOfDate(String unit, String date) {
        return startOfPeriod(unit, date);
    }

    /** Other usual expressions that have one value throughout a day, a week or the like. One that the source lacks does no harm. */
    default List<String> sameThroughout(String unit, String time) {
        return List.of("EXTRACT(" + unit + " FROM " + time + ")", "date_trunc('" + unit + "', " + time + ")");
    }

    /** A value that differs for any two that can be told apart, even if they are equal, as 1.0 and 1.00 are. */
    String exactForm(String value);

    /** A date so many days later; earlier if the number is negative. */
    String plusDays(String date, int days);

    /** The same for months. A day that the month lacks becomes its last. */
    String plusMonths(String date, int months);

    /** A whole number that grows by one with each day. */
    String dayNumber(String date);

    /** A query whose column {@code on_day} has each date from {@code first_day} to {@code last_day} of a table with one row. */
    String everyDay(String table);

    /** A whole number in the type that {@code count} gives, so that it is divided as a count is. */
    default String asCount(String value) {
        return "CAST(" + value + " AS bigint)";
    }

    /** An aggregate that gives the same as {@code avg} once it is divided by the count. */
    default String sumForAverage(String value) {
        return "sum(" + value + ")";
    }

    /** A key of {@code ORDER BY}. */
    default String nullsLast(String value, boolean descending) {
        return value + (descending ? " DESC" : "") + " NULLS LAST";
    }

    /** True if the two are equal or both NULL, in a form that the source can join by. */
    String sameOrBothNull(String left, String right);

    /** True if a text is the given one, character for character. */
    default String sameText(String value, String literal) {
        return value + " = " + literal;
    }

    /** The beginning of any value's text. */
    String firstCharacters(String value, int count);

    /** The aggregate for the earliest of some dates or times, to be stored in a table. */
    default String earliest(String time) {
        return "min(" + time + ")";
    }
}
