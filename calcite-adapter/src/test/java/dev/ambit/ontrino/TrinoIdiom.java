package dev.ambit.ontrino;

import dev.ambit.ledger.Idiom;
import dev.ambit.ledger.Stuff;
import java.util.List;

/** Trino's SQL, with its lambdas, arrays, maps and rows. */
final class TrinoIdiom implements Idiom {
    @Override
    public List<String> forms(Stuff stuff) {
        return switch (stuff) {
            case WHOLE ->
                List.of(
                        "(W + W)",
                        "(L + 1)",
                        "(L * 2)",
                        "(18 / U)",
                        "(W / 2)",
                        "(W % 3)",
                        "(- W)",
                        "length(T)",
                        "IF(C, W, W)",
                        "coalesce(L, W)",
                        "year(Y)",
                        "date_diff('day', Y, Y)",
                        "CASE WHEN C THEN W END",
                        "coalesce(TRY_CAST(T AS integer), 0)",
                        "abs(L)",
                        "S",
                        "json_size(json_parse(J), '$')",
                        "strpos(T, 'a')",
                        "nullif(W, 2)",
                        "CAST(F AS bigint)",
                        "sequence(1, 9)[U]",
                        "TRY(10 / (U - 1))",
                        "cardinality(filter(ARRAY[W, W], x -> x > 3))",
                        "reduce(ARRAY[L, W], BIGINT '1', (s, x) -> s + x, s -> s)",
                        "CAST(ROW(W, T) AS ROW(a bigint, b varchar)).a",
                        "map(ARRAY[1, 2, 9, 3], ARRAY[W, 2, 3, 4])[U]",
                        "CAST(L AS integer)",
                        "CAST(IF(T LIKE 'secret%', 'secret', '1') AS integer)");
            case DECIMAL ->
                List.of(
                        "(D * 2)",
                        "(D + W)",
                        "round(D, 1)",
                        "coalesce(D, 0.00)",
                        "(D / U)",
                        "CAST(L AS decimal(12, 2))");
            case TEXT ->
                List.of(
                        "concat(T, '-', CAST(W AS varchar))",
                        "substr(T, 1, 2)",
                        "reverse(T)",
                        "IF(C, T, 'no')",
                        "coalesce(T, 'none')",
                        "substring(T FROM 2)",
                        "trim(LEADING 'a' FROM T)",
                        "(T || T)",
                        "lower(T)",
                        "array_join(transform(split(T, 'a'), x -> upper(x)), '/')",
                        "regexp_replace(T, P, '')");
            case DAY ->
                List.of(
                        "(Y + INTERVAL '1' MONTH)",
                        "date_add('day', W, Y)",
                        "last_day_of_month(Y)",
                        "coalesce(Y, Y)",
                        "date_trunc('month', Y)",
                        "(DATE '2024-03-01' - INTERVAL '40' DAY)");
            default -> List.of();
        };
    }

    @Override
    public List<String> safeTests() {
        return List.of(
                "W > #",
                "W = #",
                "W <= W",
                "W BETWEEN 2 AND 20",
                "W IN (1, 2, #, #)",
                "W IS NOT DISTINCT FROM W",
                "T LIKE '%a%'",
                "T = 'ash'",
                "T > 'b'",
                "Y >= DATE '2024-01-01'",
                "Y < Y",
                "D > 0",
                "L IS NULL",
                "K = 'mid'",
                "W NOT IN (3, #)",
                "Y > date('2024-02-01') - INTERVAL '7' DAY",
                "F * 10 > 1");
    }

    @Override
    public List<String> failingTests() {
        return List.of(
                "L + 1 > 0",
                "10 / U > 0",
                "10 % U < 9",
                "CAST(F AS integer) > 0",
                "json_parse(J) IS NOT NULL",
                "regexp_like(T, P)",
                "S > 0",
                "CAST(IF(T LIKE 'secret%', 'secret', '1') AS integer) > 0",
                "L >= DECIMAL '0.000000000000000000000000001'",
                "any_match(ARRAY[U, 1], x -> 2 / x > 0)",
                "- L - 2 < 9",
                "json_value(J, 'lax $.k' ERROR ON ERROR) IS NULL");
    }

    @Override
    public List<String> junctions() {
        return List.of(
                "(C AND C)", "(C OR C)", "(NOT C)", "(C) IS DISTINCT FROM TRUE", "coalesce(C, C)", "IF(C, C, FALSE)");
    }

    /** Its message names no value, so it does not matter which node meets one first. */
    @Override
    public String riskyTest() {
        return "10 / (W - #) > 0";
    }

    @Override
    public String risk() {
        return "22012";
    }

    @Override
    public List<String> joins() {
        return List.of(" JOIN ", " LEFT JOIN ", " JOIN ", " RIGHT JOIN ", " FULL JOIN ");
    }

    @Override
    public List<String> quantifiers() {
        return List.of(" IN", " NOT IN");
    }

    @Override
    public List<String> laterals() {
        return List.of(
                " CROSS JOIN UNNEST(ARRAY[W, W])",
                " CROSS JOIN UNNEST(sequence(1, 2 / U + 1))",
                " CROSS JOIN LATERAL (SELECT W)");
    }

    @Override
    public String asWhole(String number) {
        return number;
    }

    @Override
    public String average(String number) {
        return "CAST(avg(" + number + ") AS decimal(18, 3))";
    }

    @Override
    public String lengthOfList(String number) {
        return "length(array_join(array_agg(DISTINCT " + number + " + 1 ORDER BY " + number
                + " + 1 DESC) FILTER (WHERE " + number + " <> 3), '+'))";
    }

    @Override
    public String rollup(String keys) {
        return "ROLLUP (" + keys + ")";
    }

    @Override
    public String limitWithOffset() {
        return " OFFSET 1 LIMIT 7";
    }

    @Override
    public boolean groupsByAlias() {
        return false;
    }

    @Override
    public boolean joinsOnSubqueries() {
        return false;
    }
}
