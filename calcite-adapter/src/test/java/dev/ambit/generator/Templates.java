package dev.ambit.generator;

import java.util.List;
import java.util.Map;

/** The forms of expressions, in which {@code <KIND>} stands for any expression of that kind. */
final class Templates {
    /** A condition that can fail on a visible row, or without any row. */
    record Risk(String sqlState, String template) {}

    static final List<Risk> RISKS = List.of(
            new Risk("22012", "(10 / (<INT> - 4) > 0)"),
            new Risk("22P02", "(<INT> = current_date::text::int)"),
            new Risk("22P02", "(<INT> <> 7777777 OR current_date::text::int = 1)"),
            new Risk("22P02", "(<INT> IS DISTINCT FROM 7777777 OR current_date::text::int = 1)"),
            new Risk("22P02", "(<TEXT> IS DISTINCT FROM 'secret' OR current_date::text::int = 1)"),
            new Risk("22P02", "(<TEXT> <> 'secret' OR <TEXT> = (current_date::text::int)::text)"),
            new Risk("22P02", "(<INT> <> 7777777 OR <INT> = current_date::text::int)"),
            new Risk("0A000", "(<INT> <> 7777777 OR <FOLDED> LIKE 'a%')"),
            new Risk("42P22", "(<INT> <> 7777777 OR <FOLDED> < <TEXT>)"));

    /** Their value depends on a column's collation. */
    static final List<String> COLLATED = List.of(
            "(<FOLDED> = 'a***@X.COM')",
            "(<FOLDED> IN ('ANN@X.COM', 'ABC****XY', 'CALL **** SOON'))",
            "(<FOLDED> < 'B')",
            "(<FOLDED> = <FOLDED>)");

    /** None of these fails on a visible row. The last of each list do on poisoned ones. */
    private static final Map<ValueKind, List<String>> BY_KIND = Map.of(
            ValueKind.INT,
                    List.of(
                            "(<INT> + <INT>)",
                            "(<INT> % 7)",
                            "(<INT> / 2)",
                            "length(<TEXT>)",
                            "strpos(<TEXT>, 'e')",
                            "(<BOOL>)::int",
                            "abs(<INT>)",
                            "length(<FOLDED>)",
                            "(<DIGITS>)::int",
                            "(100 / (<INT> - 7777777))",
                            "extract(year FROM <DATE>)::int",
                            "(<DECIMAL> / 1000)::int",
                            "(<JSON> ->> 'rating')::int",
                            "jsonb_array_length(<JSON> -> 'labels')",
                            "coalesce(substring(<TEXT> FROM 'secret-.+'), '1')::int"),
            ValueKind.TEXT,
                    List.of(
                            "lower(<TEXT>)",
                            "upper(<TEXT>)",
                            "left(<TEXT>, 3)",
                            "(<TEXT> || '/' || <TEXT>)",
                            "(<INT>)::text",
                            "(<DIGITS> || <STAMP>)",
                            "split_part(<TEXT>, '@', 1)",
                            "(<JSON> ->> 'source')",
                            "to_char(<TIME>, 'YYYY-MM')",
                            "replace(<TEXT>, 'e', '')"),
            ValueKind.DECIMAL,
                    List.of(
                            "(<DECIMAL> * 2)",
                            "(<DECIMAL> + <INT>)",
                            "(<DECIMAL> - <DECIMAL>)",
                            "round(<DECIMAL>, 1)",
                            "(<INT>)::numeric",
                            "extract(month FROM <TIME>)",
                            "(<DECIMAL>)::numeric(14, 2)"),
            ValueKind.DATE, List.of("(<TIME>)::date", "(<DATE> + 30)", "date_trunc('month', <DATE>)::date"),
            ValueKind.TIME,
                    List.of(
                            "date_trunc('day', <TIME>)",
                            "date_trunc('week', <TIME>)",
                            "(<TIME> + interval '2 days')",
                            "(<STAMP>)::timestamp",
                            "(<DATE>)::timestamp"),
            ValueKind.FLOAT, List.of("(<INT>)::float8", "(<FLOAT> * 4)", "round(<DECIMAL>)::float8"),
            ValueKind.BOOL,
                    List.of(
                            "(<BOOL> AND <BOOL>)",
                            "(<BOOL> OR <BOOL>)",
                            "(NOT <BOOL>)",
                            "(<BOOL> IS NOT TRUE)",
                            "(<INT> IN (1, 4, 14, 40))",
                            "(<TEXT> NOT IN ('paid', 'secret'))",
                            "(<INT> BETWEEN 4 AND <INT>)",
                            "(<TEXT> LIKE '%e%')",
                            "(<TEXT> ILIKE 'C%')",
                            "(<TEXT> ~ '^[a-m]')",
                            "(<TEXT> ~ '(?i)^[a-m]')",
                            "(<INT> = ANY (ARRAY[4, 14, <INT>]))",
                            "(<DATE> < <TIME>)",
                            "(<TEXT> IS NULL)",
                            "(<INT> <> 7777777)",
                            "(<DECIMAL> > <INT>)",
                            "(<TEXT> LIKE '_ecret-\\')",
                            "(<DECIMAL> > <FLOAT>)"));

    private Templates() {}

    static List<String> of(ValueKind kind) {
        return BY_KIND.getOrDefault(kind, List.of("<" + kind + ">"));
    }
}
