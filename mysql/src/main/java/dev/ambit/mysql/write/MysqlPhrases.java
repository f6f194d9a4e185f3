package dev.ambit.mysql.write;

import dev.ambit.sql.Phrases;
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
}
