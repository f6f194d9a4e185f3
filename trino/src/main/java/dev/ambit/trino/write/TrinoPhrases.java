package dev.ambit.trino.write;

import dev.ambit.sql.Phrases;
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
    public String sameOrBothNull(String left, String right) {
        return left + " IS NOT DISTINCT FROM " + right;
    }

    @Override
    public String firstCharacters(String value, int count) {
        return "substr(CAST(" + value + " AS varchar), 1, " + count + ")";
    }
}
