package dev.ambit.mysql.write;

import dev.ambit.sql.Phrases;
import java.util.List;
import java.util.Optional;

/** MySQL's spelling of the expressions that Ambit writes by itself. */
public final class MysqlPhrases implements Phrases {
    @Override
    public Optional<String> bigLimit(long value) {
        return Optional.empty();
    }

    /** A week begins on Monday. */
    @Override
    public String startOfPeriod(String unit, String time) {
        String day = "DATE(" + time + ")";
        return switch (unit) {
            case "day" -> day;
            case "week" -> "(" + day + " - INTERVAL WEEKDAY(" + time + ") DAY)";
            case "month" -> "(" + day + " - INTERVAL (DAYOFMONTH(" + time + ") - 1) DAY)";
            case "quarter" -> "(" + startOfPeriod("year", time) + " + INTERVAL (QUARTER(" + time + ") - 1) QUARTER)";
            default -> "(" + day + " - INTERVAL (DAYOFYEAR(" + time + ") - 1) DAY)";
        };
    }

    /** Its {@code WEEK} begins on Sunday. */
    @Override
    public List<String> sameThroughout(String unit, String time) {
        if (unit.equals("week")) {
            return List.of();
        }
        String format = unit.equals("day") ? "%Y-%m-%d" : unit.equals("month") ? "%Y-%m" : "%Y";
        return List.of(
                "EXTRACT(" + unit + " FROM " + time + ")",
                unit + "(" + time + ")",
                "DATE_FORMAT(" + time + ", '" + format + "')");
    }

    @Override
    public String exactForm(String value) {
        return "SHA2(CONCAT(" + value + "), 256)";
    }

    @Override
    public String plusDays(String date, int days) {
        return "(" + date + " + INTERVAL " + days + " DAY)";
    }

    @Override
    public String plusMonths(String date, int months) {
        return "(" + date + " + INTERVAL " + months + " MONTH)";
    }

    @Override
    public String dayNumber(String date) {
        return "TO_DAYS(" + date + ")";
    }

    /** A recursion would end after 1,000 days, and on MariaDB without a word. So the entries of a JSON array are counted. */
    @Override
    public String everyDay(String table) {
        return "SELECT first_day + INTERVAL (n - 1) DAY AS on_day FROM " + table
                + ", JSON_TABLE(CONCAT('[0', REPEAT(',0', DATEDIFF(last_day, first_day)), ']'), '$[*]' COLUMNS (n FOR ORDINALITY)) counted"
                + " WHERE first_day <= last_day";
    }

    @Override
    public String asCount(String value) {
        return "CAST(" + value + " AS SIGNED)";
    }

    /** NULL sorts as the least value. */
    @Override
    public String nullsLast(String value, boolean descending) {
        return descending ? value + " DESC" : value + " IS NULL, " + value;
    }

    @Override
    public String sameOrBothNull(String left, String right) {
        return left + " <=> " + right;
    }

    @Override
    public String sameText(String value, String literal) {
        return value + " = " + literal + " AND CAST(CONVERT(" + value + " USING utf8mb4) AS BINARY) = " + literal;
    }

    @Override
    public String firstCharacters(String value, int count) {
        return "LEFT(" + value + ", " + count + ")";
    }

    /** MySQL will not store the minimum of a {@code TIMESTAMP} that is NULL throughout. The sum is a {@code DATETIME}. */
    @Override
    public String earliest(String time) {
        return "min(" + plusDays(time, 0) + ")";
    }
}
