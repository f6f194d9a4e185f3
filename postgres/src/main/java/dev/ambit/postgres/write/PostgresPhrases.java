package dev.ambit.postgres.write;

import dev.ambit.postgres.grammar.Quoting;
import dev.ambit.sql.Phrases;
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
