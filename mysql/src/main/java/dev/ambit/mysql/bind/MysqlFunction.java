package dev.ambit.mysql.bind;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableMap;
import dev.ambit.algebra.SourceType;
import dev.ambit.mysql.value.Magnitude;
import dev.ambit.mysql.value.MysqlTypes;
import dev.ambit.sql.TextTable;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/** A function that a query may call, as {@code functions.txt} lists it. */
record MysqlFunction(boolean isSafe, boolean isVolatile, SourceType result) {
    private static final Map<String, MysqlFunction> ALL = read();

    /** The refusal of each of these says why, since people and language models try them. */
    private static final Pattern REACHES_OUT = Pattern.compile(
            "sleep|benchmark|load_file|.*_lock|release_all_locks|last_insert_id|row_count|found_rows|connection_id"
                    + "|(current|session|system)_(user|role)|user|database|schema|version|uuid.*|sys_guid|random_bytes|(next|last|set)val|rownum|.*_wait|wait_.*|name_const|charset|collation|coercibility");

    static Optional<MysqlFunction> named(String name) {
        return Optional.ofNullable(ALL.get(name));
    }

    static Map<String, MysqlFunction> all() {
        return ALL;
    }

    static boolean reachesOut(String name) {
        return REACHES_OUT.matcher(name).matches();
    }

    private static Map<String, MysqlFunction> read() {
        Map<String, SourceType> results = Map.ofEntries(
                Map.entry("text", SourceType.TEXT),
                Map.entry("whole", Magnitude.whole(10)),
                Map.entry("natural", new Magnitude(Magnitude.Kind.NATURAL, 10, 0).type()),
                Map.entry("unsigned", new Magnitude(Magnitude.Kind.UNSIGNED, 10, 0).type()),
                Map.entry("long", Magnitude.whole(14)),
                Map.entry("large", Magnitude.whole(19)),
                Map.entry("double", MysqlTypes.DOUBLE),
                Map.entry("date", MysqlTypes.DATE),
                Map.entry("datetime", MysqlTypes.DATETIME),
                Map.entry("time", MysqlTypes.TIME),
                Map.entry("any", SourceType.UNKNOWN));
        ImmutableMap.Builder<String, MysqlFunction> all = ImmutableMap.builder();
        for (String line : TextTable.lines(MysqlFunction.class, "functions.txt")) {
            List<String> words = TextTable.split(line.replace(':', ' '), ' ');
            MysqlFunction function = new MysqlFunction(
                    words.get(0).equals("safe"),
                    words.get(0).equals("volatile"),
                    requireNonNull(results.get(words.get(1))));
            words.stream().skip(2).forEach(name -> all.put(name, function));
        }
        return all.buildOrThrow();
    }
}
