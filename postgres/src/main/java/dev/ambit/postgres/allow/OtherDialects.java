package dev.ambit.postgres.allow;

import dev.ambit.sql.TextTable;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What to write in place of the functions that people and models bring along from other databases. */
public final class OtherDialects {
    private static final Map<String, String> EQUIVALENTS = read();

    private OtherDialects() {}

    /** A hint, or null if the name is no such function's. */
    public static @Nullable String hintFor(String function) {
        String equivalent = EQUIVALENTS.get(function);
        return equivalent == null ? null : "In PostgreSQL, write " + equivalent + ".";
    }

    private static Map<String, String> read() {
        Map<String, String> equivalents = new HashMap<>();
        for (String line : TextTable.lines(OtherDialects.class, "dialects.txt")) {
            int gap = line.indexOf(' ');
            TextTable.split(line.substring(0, gap), ',')
                    .forEach(name -> equivalents.put(name, line.substring(gap).strip()));
        }
        return equivalents;
    }
}
