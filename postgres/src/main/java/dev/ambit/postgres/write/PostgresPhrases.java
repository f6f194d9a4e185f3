package dev.ambit.postgres.write;

import dev.ambit.postgres.grammar.Quoting;
import dev.ambit.sql.Phrases;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** PostgreSQL's spelling of the expressions that Ambit writes by itself. */
public final class PostgresPhrases implements Phrases {
    @Override
    public Optional<String> bigLimit(long value) {
        return Optional.of("CAST(" + value + " AS int8)");
    }

    @Override
    public String startOfPeriod(String unit, String time) {
        return "date_trunc(" + Quoting.string(unit) + ", " + time + ")::date";
    }

    /** Left to itself, PostgreSQL would convert the date to the session's time zone and back, which takes twice as long. */
    @Override
    public String startOfPeriodOfDate(String unit, String date) {
        return startOfPeriod(unit, date + "::timestamp");
    }

    @Override
    public List<String> sameThroughout(String unit, String time) {
        List<String> forms = new ArrayList<>(Phrases.super.sameThroughout(unit, time));
        forms.add("date_trunc('" + unit + "', " + time + "::timestamp)");
        forms.add("date_part('" + unit + "', " + time + ")");
        switch (unit) {
            case "day" -> forms.addAll(List.of(time + "::date", "to_char(" + time + ", 'YYYY-MM-DD')"));
            case "month" -> forms.add("to_char(" + time + ", 'YYYY-MM')");
            case "year" -> forms.add("to_char(" + time + ", 'YYYY')");
            default -> {}
        }
        return forms;
    }

    @Override
    public String exactForm(String value) {
        return "md5(concat(" + value + "))";
    }

    @Override
    public String plusDays(String date, int days) {
        return "(" + date + (days < 0 ? " - " : " + ") + Math.abs(days) + ")";
    }

    @Override
    public String plusMonths(String date, int months) {
        return "(" + date + " + INTERVAL '" + months + " months')::date";
    }

    @Override
    public String dayNumber(String date) {
        return "(" + date + " - DATE '2000-01-01')";
    }

    @Override
    public String everyDay(String table) {
        return "SELECT first_day + n AS on_day FROM " + table + ", generate_series(0, last_day - first_day) n";
    }

    /** Arrays compare NULLs as equal, and unlike {@code IS NOT DISTINCT FROM} they can be joined by hash. */
    @Override
    public String sameOrBothNull(String left, String right) {
        return "ARRAY[" + left + "] = ARRAY[" + right + "]";
    }

    @Override
    public String firstCharacters(String value, int count) {
        return "left(" + value + "::text, " + count + ")";
    }
}
