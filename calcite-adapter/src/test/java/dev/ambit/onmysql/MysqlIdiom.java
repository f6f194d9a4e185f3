package dev.ambit.onmysql;

import dev.ambit.ledger.Idiom;
import dev.ambit.ledger.Ledger;
import dev.ambit.ledger.Stuff;
import java.util.List;

/** SQL that both MySQL and MariaDB accept. */
final class MysqlIdiom implements Idiom {
    /** Begins a comment that MySQL runs on the copy. */
    private static final String ON_THE_COPY = "/* copy: ";

    @Override
    public List<String> forms(Stuff stuff) {
        return switch (stuff) {
            case WHOLE ->
                List.of(
                        "(W + W)",
                        "(L + 1)",
                        "(L * 2)",
                        "CAST(U - 1 AS SIGNED)",
                        "(W DIV 2)",
                        "(W % 3)",
                        "- W",
                        "CHAR_LENGTH(T)",
                        "IF(C, W, W)",
                        "COALESCE(L, W)",
                        "YEAR(Y)",
                        "DATEDIFF(Y, Y)",
                        "(C)",
                        "CASE WHEN C THEN W END",
                        "CAST(T AS SIGNED)",
                        "ABS(L)",
                        "S",
                        "JSON_LENGTH(J)",
                        "(K + 0 > 1)",
                        "LOCATE('a', T)",
                        "NULLIF(W, 2)",
                        "SIGN(W)");
            case DECIMAL ->
                List.of("(D * 2)", "(D + W)", "ROUND(D, 1)", "ROUND(W / 3, 2)", "IFNULL(D, 0.00)", "ROUND(D / W, 2)");
            case TEXT ->
                List.of(
                        "CONCAT(T, '-', W)",
                        "LEFT(T, 2)",
                        "REVERSE(T)",
                        "IF(C, T, 'no')",
                        "IFNULL(T, 'none')",
                        "SUBSTRING(T FROM 2)",
                        "TRIM(LEADING 'a' FROM T)",
                        "CONCAT_WS('/', T, T)");
            case DAY ->
                List.of("(Y + INTERVAL 1 MONTH)", "DATE_SUB(Y, INTERVAL 3 DAY)", "LAST_DAY(Y)", "COALESCE(Y, Y)");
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
                "W <=> W",
                "T LIKE '%a%'",
                "T = 'ash'",
                "T > 'b'",
                "Y >= '2024-01-01'",
                "Y < Y",
                "D > 0",
                "L IS NULL",
                "K = 'mid'",
                "T",
                "T > 1",
                "W NOT IN (3, #)");
    }

    @Override
    public List<String> failingTests() {
        return List.of(
                "L + 1 > 0",
                "U - 1 >= 0",
                "EXP(F) > 1",
                "F * 10 > 1",
                "JSON_EXTRACT(J, '$.k') IS NOT NULL",
                "JSON_CONTAINS_PATH(J, 'one', '$.l')",
                "T REGEXP P",
                "S > 0");
    }

    @Override
    public List<String> junctions() {
        return List.of("(C AND C)", "(C OR C)", "(NOT C)", "(C XOR C)", "(C) IS NOT TRUE", "(C || C)");
    }

    @Override
    public String riskyTest() {
        return "W + " + Ledger.LARGEST + " > 0";
    }

    @Override
    public String risk() {
        return "22003";
    }

    @Override
    public List<String> joins() {
        return List.of(" JOIN ", " LEFT JOIN ", " JOIN ", " RIGHT JOIN ", " STRAIGHT_JOIN ");
    }

    @Override
    public List<String> quantifiers() {
        return List.of(" IN", " NOT IN", " > ANY", " <= ALL");
    }

    @Override
    public String asWhole(String number) {
        return "CAST(" + number + " AS SIGNED)";
    }

    @Override
    public String average(String number) {
        return "ROUND(AVG(" + number + ") * 100, 3)";
    }

    @Override
    public String lengthOfList(String number) {
        return "CHAR_LENGTH(GROUP_CONCAT(DISTINCT " + number + " ORDER BY " + number + " DESC SEPARATOR '+'))";
    }

    @Override
    public String rollup(String keys) {
        return keys + " WITH ROLLUP";
    }

    @Override
    public String limitWithOffset() {
        return " LIMIT 1, 7";
    }

    @Override
    public boolean groupsByAlias() {
        return true;
    }

    @Override
    public boolean joinsOnSubqueries() {
        return true;
    }

    /** MySQL's own INTERSECT and EXCEPT go wrong in a derived table unless the first operand can be NULL. */
    @Override
    public String firstOperand(String query, int columns) {
        return ON_THE_COPY + "(*/" + query + ON_THE_COPY + "UNION ALL SELECT NULL" + ", NULL".repeat(columns - 1)
                + " FROM DUAL WHERE FALSE)*/";
    }

    @Override
    public String onTheCopy(String sql) {
        return sql.replace(ON_THE_COPY, "/*!80000 ");
    }
}
