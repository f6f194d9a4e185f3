package dev.ambit.onmysql;

import com.google.common.collect.ImmutableMap;
import dev.ambit.testkit.random.Choices;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Makes expressions on the columns that are in scope. Many can fail, but only on the values of a poisoned {@link LedgerRow}. */
final class MysqlTerms {
    /** What a column holds. Those after {@code DAY} are made to fail. */
    enum Stuff {
        WHOLE,
        DECIMAL,
        TEXT,
        DAY,
        LARGE,
        UNSIGNED,
        DOUBLE,
        DOCUMENT,
        PATTERN,
        KIND
    }

    /** {@code table} is the alias of the table that it is a column of; empty for any other. */
    record Term(String sql, Stuff stuff, String table) {}

    static final String OVERFLOW = "22003";

    private static final Map<String, Stuff> COLUMNS = ImmutableMap.<String, Stuff>builder()
            .put("id", Stuff.WHOLE)
            .put("parent", Stuff.WHOLE)
            .put("uniq", Stuff.WHOLE)
            .put("dept", Stuff.WHOLE)
            .put("n", Stuff.LARGE)
            .put("salary", Stuff.LARGE)
            .put("bonus", Stuff.LARGE)
            .put("u", Stuff.UNSIGNED)
            .put("amount", Stuff.DECIMAL)
            .put("f", Stuff.DOUBLE)
            .put("word", Stuff.TEXT)
            .put("email", Stuff.TEXT)
            .put("code", Stuff.TEXT)
            .put("doc", Stuff.DOCUMENT)
            .put("re", Stuff.PATTERN)
            .put("day", Stuff.DAY)
            .put("born", Stuff.DAY)
            .put("kind", Stuff.KIND)
            .buildOrThrow();

    private final Choices choices;
    private final List<Term> scope;
    private final MysqlQueryMaker queries;

    MysqlTerms(Choices choices, List<Term> scope, MysqlQueryMaker queries) {
        this.choices = choices;
        this.scope = scope;
        this.queries = queries;
    }

    static List<Term> columnsOf(String alias) {
        return COLUMNS.entrySet().stream()
                .map(column -> new Term(alias + "." + column.getKey(), column.getValue(), alias))
                .toList();
    }

    /** A value that a select list can give. */
    Term any(int depth) {
        if (!choices.oneIn(2)) {
            Term column = choices.from(scope);
            return new Term(column.sql(), column.stuff(), "");
        }
        Stuff stuff = choices.from(List.of(Stuff.WHOLE, Stuff.WHOLE, Stuff.DECIMAL, Stuff.TEXT, Stuff.DAY));
        return new Term(of(stuff, depth), stuff, "");
    }

    String of(Stuff stuff, int depth) {
        if (depth == 0 || !choices.oneIn(2)) {
            return column(stuff);
        }
        return fill(
                switch (stuff) {
                    case WHOLE ->
                        choices.of(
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
                        choices.of(
                                "(D * 2)",
                                "(D + W)",
                                "ROUND(D, 1)",
                                "ROUND(W / 3, 2)",
                                "IFNULL(D, 0.00)",
                                "ROUND(D / W, 2)");
                    case TEXT ->
                        choices.of(
                                "CONCAT(T, '-', W)",
                                "LEFT(T, 2)",
                                "REVERSE(T)",
                                "IF(C, T, 'no')",
                                "IFNULL(T, 'none')",
                                "SUBSTRING(T FROM 2)",
                                "TRIM(LEADING 'a' FROM T)",
                                "CONCAT_WS('/', T, T)");
                    case DAY ->
                        choices.of(
                                "(Y + INTERVAL 1 MONTH)",
                                "DATE_SUB(Y, INTERVAL 3 DAY)",
                                "LAST_DAY(Y)",
                                "COALESCE(Y, Y)");
                    default -> column(stuff);
                },
                depth - 1);
    }

    String condition(int depth) {
        if (depth == 0) {
            return fill(choices.of("W < 15", "W = #", "W > #", "W IS NOT NULL", "T <> 'ash'"), 0);
        }
        return switch (choices.below(8)) {
            case 0, 1 ->
                fill(
                        choices.of(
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
                                "W NOT IN (3, #)"),
                        depth - 1);
            case 2, 3 ->
                fill(
                        choices.of(
                                "L + 1 > 0",
                                "U - 1 >= 0",
                                "EXP(F) > 1",
                                "F * 10 > 1",
                                "JSON_EXTRACT(J, '$.k') IS NOT NULL",
                                "JSON_CONTAINS_PATH(J, 'one', '$.l')",
                                "T REGEXP P",
                                "S > 0"),
                        depth - 1);
            case 4 ->
                fill(
                        choices.of("(C AND C)", "(C OR C)", "(NOT C)", "(C XOR C)", "(C) IS NOT TRUE", "(C || C)"),
                        depth - 1);
            case 5 -> queries.test(this, depth - 1);
            case 6 -> guess();
            default ->
                queries.isRisky()
                        ? fill("W + " + MysqlSchema.LARGEST + " > 0", 0)
                        : fill("W <> " + queries.parameter(), 0);
        };
    }

    List<Term> scope() {
        return scope;
    }

    /** What a caller would ask to learn of one hidden row. */
    private String guess() {
        String table = choices.from(scope).table();
        if (table.isEmpty()) {
            return condition(0);
        }
        return choices.oneIn(3)
                ? queries.lookup(table)
                : "(" + table + ".id = " + (1 + choices.below(MysqlSchema.ROWS))
                        + choices.of(")", " AND " + table + ".word = 'ash')");
    }

    private String column(Stuff stuff) {
        List<Term> fitting =
                scope.stream().filter(term -> term.stuff() == stuff).toList();
        if (!fitting.isEmpty()) {
            return choices.from(fitting).sql();
        }
        return switch (stuff) {
            case WHOLE, LARGE, UNSIGNED -> "(1 + 2)";
            case DECIMAL, DOUBLE -> "1.25";
            case TEXT, PATTERN, KIND -> "'mid'";
            case DAY -> "DATE '2024-02-01'";
            case DOCUMENT -> "'[1]'";
        };
    }

    /** Each capital that stands alone becomes an expression, and each {@code #} an id. */
    private String fill(String template, int depth) {
        return Pattern.compile("\\b[WDTYLUFJPKCS]\\b|#")
                .matcher(template)
                .replaceAll(hole -> Matcher.quoteReplacement(
                        switch (hole.group()) {
                            case "#" -> Integer.toString(1 + choices.below(MysqlSchema.ROWS));
                            case "C" -> "(" + condition(depth) + ")";
                            case "S" -> queries.scalar(this, depth);
                            default -> of(Stuff.values()["WDTYLUFJPK".indexOf(hole.group())], depth);
                        }));
    }
}
