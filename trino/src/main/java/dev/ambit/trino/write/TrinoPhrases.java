package dev.ambit.trino.write;

import dev.ambit.sql.Phrases;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Trino's spelling of the expressions that Ambit writes by itself. */
public final class TrinoPhrases implements Phrases {
    @Override
    public Optional<String> bigLimit(long value) {
        return Optional.empty();
    }

    @Override
    public long largestLimit() {
        return Integer.MAX_VALUE / 2;
    }

    @Override
    public String startOfPeriod(String unit, String time) {
        return "CAST(date_trunc('" + unit + "', " + time + ") AS date)";
    }

    @Override
    public List<String> sameThroughout(String unit, String time) {
        List<String> forms = new ArrayList<>(Phrases.super.sameThroughout(unit, time));
        forms.add(unit + "(" + time + ")");
        return forms;
    }

    @Override
    public String exactForm(String value) {
        return "CAST(" + value + " AS varchar)";
    }

    @Override
    public String plusDays(String date, int days) {
        return "date_add('day', " + days + ", " + date + ")";
    }

    @Override
    public String plusMonths(String date, int months) {
        return "date_add('month', " + months + ", " + date + ")";
    }

    @Override
    public String dayNumber(String date) {
        return "date_diff('day', DATE '2000-01-01', " + date + ")";
    }

    /** A sequence has at most 10,000 entries, so the days are counted in thousands and then one by one. */
    @Override
    public String everyDay(String table) {
        String count = "date_diff('day', first_day, last_day)";
        return "SELECT date_add('day', 1000 * high + low, first_day) AS on_day FROM " + table
                + " CROSS JOIN UNNEST(sequence(0, greatest(" + count + ", 0) / 1000)) highs (high)"
                + " CROSS JOIN UNNEST(sequence(0, 999)) lows (low) WHERE 1000 * high + low <= " + count;
    }

    /** Whole numbers would be divided without a fraction. The average is only there to lend its type. */
    @Override
    public String sumForAverage(String value) {
        return "coalesce(sum(" + value + "), avg(" + value + "))";
    }

    @Override
    public String sameOrBothNull(String left, String right) {
        return left + " IS NOT DISTINCT FROM " + right;
    }

    @Override
    public String firstCharacters(String value, int count) {
        return "substr(CAST(" + value + " AS varchar), 1, " + count + ")";
    }
}
