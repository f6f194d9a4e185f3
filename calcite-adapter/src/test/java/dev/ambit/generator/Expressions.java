package dev.ambit.generator;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Makes expressions from templates, in which {@code <KIND>} stands for any expression of that kind. Each has one right
 * value, whatever the plan.
 */
final class Expressions {
    private static final Pattern HOLE = Pattern.compile("<([A-Z]+)>");

    /** None of these fails on a visible row. The last of each list do on the hidden rows of {@code poisoned.sql}. */
    private static final Map<Kind, List<String>> TEMPLATES = Map.of(
            Kind.INT,
                    List.of(
                            "(<INT> + <INT>)",
                            "(<INT> % 7)",
                            "(<INT> / 2)",
                            "length(<TEXT>)",
                            "strpos(<TEXT>, 'e')",
                            "(<BOOL>)::int",
                            "abs(<INT>)",
                            "(100 / (<INT> - 7777777))",
                            "extract(year FROM <DATE>)::int",
                            "(<DECIMAL> / 1000)::int",
                            "(<JSON> ->> 'rating')::int",
                            "jsonb_array_length(<JSON> -> 'labels')",
                            "coalesce(substring(<TEXT> FROM 'secret-.+'), '1')::int"),
            Kind.TEXT,
                    List.of(
                            "lower(<TEXT>)",
                            "upper(<TEXT>)",
                            "left(<TEXT>, 3)",
                            "(<TEXT> || '/' || <TEXT>)",
                            "(<INT>)::text",
                            "split_part(<TEXT>, '@', 1)",
                            "(<JSON> ->> 'source')",
                            "to_char(<TIME>, 'YYYY-MM')",
                            "replace(<TEXT>, 'e', '')"),
            Kind.DECIMAL,
                    List.of(
                            "(<DECIMAL> * 2)",
                            "(<DECIMAL> + <INT>)",
                            "(<DECIMAL> - <DECIMAL>)",
                            "round(<DECIMAL>, 1)",
                            "(<INT>)::numeric",
                            "extract(month FROM <TIME>)",
                            "(<DECIMAL>)::numeric(14, 2)"),
            Kind.DATE, List.of("(<TIME>)::date", "(<DATE> + 30)", "date_trunc('month', <DATE>)::date"),
            Kind.TIME,
                    List.of(
                            "date_trunc('day', <TIME>)",
                            "date_trunc('week', <TIME>)",
                            "(<TIME> + interval '2 days')",
                            "(<DATE>)::timestamp"),
            Kind.FLOAT, List.of("(<INT>)::float8", "(<FLOAT> * 4)", "round(<DECIMAL>)::float8"),
            Kind.JSON, List.of("<JSON>"),
            Kind.BOOL,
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
                            "(<INT> = ANY (ARRAY[4, 14, <INT>]))",
                            "(<DATE> < <TIME>)",
                            "(<TEXT> IS NULL)",
                            "(<TEXT> LIKE '_ecret-\\')",
                            "(<DECIMAL> > <FLOAT>)"));

    /** These can fail on a visible row, or without any row. */
    private static final List<String> RISKS = List.of(
            "(10 / (<INT> - 4) > 0)",
            "(<INT> = current_date::text::int)",
            "(<INT> <> 7777777 OR current_date::text::int = 1)",
            "(<TEXT> <> 'secret' OR <TEXT> = (current_date::text::int)::text)",
            "(<INT> <> 7777777 OR <INT> = current_date::text::int)");

    private final Choices choices;
    private final Queries queries;
    private boolean risky;

    Expressions(Choices choices, Queries queries) {
        this.choices = choices;
        this.queries = queries;
    }

    boolean tookRisk() {
        return risky;
    }

    String of(Kind kind, Scope scope, int depth) {
        return switch (depth <= 0 ? 0 : choices.below(12)) {
            case 0, 1, 2, 3, 4 -> leaf(kind, scope);
            case 5, 6, 7, 8 -> fill(choices.from(TEMPLATES.get(kind)), scope, depth);
            case 9, 10 ->
                fill(
                        choices.of(
                                        "coalesce(<>, <>)",
                                        "CASE WHEN <BOOL> THEN <> ELSE <> END",
                                        "nullif(<>, <>)",
                                        "greatest(<>, <>)")
                                .replace("<>", "<" + kind + ">"),
                        scope,
                        depth);
            default ->
                queries.hasRoom() && kind != Kind.JSON
                        ? "(" + queries.scalar(kind, scope.forSubquery()) + ")"
                        : leaf(kind, scope);
        };
    }

    String condition(Scope scope, int depth) {
        Kind kind = choices.from(Kind.WEIGHTED);
        int shape = choices.below(queries.hasRoom() ? 14 : 10);
        if (shape == 9 && !risky && choices.oneIn(2)) {
            // One to a query, since the plan decides which of two errors comes first.
            risky = true;
            return fill(choices.from(RISKS), scope, 1);
        }
        return switch (shape) {
            case 0, 1, 2 ->
                "(" + of(kind, scope, depth) + " " + comparison() + " " + choices.from(kind.literals()) + ")";
            case 3, 4 -> "(" + of(kind, scope, depth) + " " + comparison() + " " + of(kind, scope, depth) + ")";
            case 10 -> choices.of("", "NOT ") + "EXISTS (" + queries.query(List.of(kind), scope.forSubquery()) + ")";
            case 11, 12 ->
                "(" + of(kind, scope, depth - 1) + choices.of(" IN (", " NOT IN (", " > ANY (", " <= ALL (")
                        + queries.query(List.of(kind), scope.forSubquery()) + "))";
            case 13 ->
                "(" + leaf(kind, scope) + " " + comparison() + " (" + queries.scalar(kind, scope.forSubquery()) + "))";
            default -> fill(choices.from(TEMPLATES.get(Kind.BOOL)), scope, depth);
        };
    }

    /** An equality of two keys if there are any that match, else of any two whole numbers; null if there are none. */
    String link(List<Column> left, List<Column> right) {
        List<String> likely = new ArrayList<>();
        List<String> possible = new ArrayList<>();
        for (Column one : ofKind(left, Kind.INT)) {
            for (Column other : ofKind(right, Kind.INT)) {
                boolean match = !one.refersTo().isEmpty() && one.refersTo().equals(other.refersTo());
                (match ? likely : possible).add(one.sql() + " = " + other.sql());
            }
        }
        List<String> links = likely.isEmpty() ? possible : likely;
        return links.isEmpty() ? null : choices.from(links);
    }

    String aggregate(Kind kind, Scope rows) {
        String call = switch (kind) {
            case INT -> choices.of("count(*)", "count(<TEXT>)", "max(<INT>)", "min(<INT>)", "count(<DECIMAL>)");
            case DECIMAL -> choices.of("sum(<DECIMAL>)", "max(<DECIMAL>)", "sum((<INT>)::int8)");
            case BOOL -> choices.of("bool_or(<BOOL>)", "every(<BOOL>)");
            default -> choices.of("min", "max") + "(<" + kind + ">)";
        };
        return fill(call + (choices.oneIn(6) ? " FILTER (WHERE <BOOL>)" : ""), rows.withoutOuter(), 2);
    }

    /** Rows that tie get the same value, so their order does not matter. */
    String window(Kind kind, Scope scope) {
        String call =
                kind == Kind.INT && choices.oneIn(2) ? choices.of("rank()", "dense_rank()") : aggregate(kind, scope);
        String frame = choices.of(
                "", " GROUPS 1 PRECEDING", " RANGE BETWEEN CURRENT ROW AND UNBOUNDED FOLLOWING EXCLUDE GROUP");
        return call
                + fill(
                        " OVER (" + choices.of("", "PARTITION BY <TEXT> ", "PARTITION BY <INT> ") + "ORDER BY <INT>"
                                + frame + ")",
                        scope,
                        1);
    }

    /** A column, or a function of one. */
    String key(Column column) {
        List<String> functions = TEMPLATES.get(column.kind()).stream()
                .filter(template -> HOLE.matcher(template)
                        .results()
                        .allMatch(hole -> hole.group(1).equals(column.kind().name())))
                .toList();
        return choices.oneIn(3)
                ? HOLE.matcher(choices.from(functions)).replaceAll(Matcher.quoteReplacement(column.sql()))
                : column.sql();
    }

    private String comparison() {
        return choices.of("=", ">", "<>", "<=", "=", ">=", "IS DISTINCT FROM");
    }

    private String leaf(Kind kind, Scope scope) {
        List<Column> columns = ofKind(
                choices.oneIn(5) && !scope.outer().isEmpty()
                        ? scope.outer()
                        : Scope.concat(scope.own(), scope.computed()),
                kind);
        return columns.isEmpty() || choices.oneIn(12)
                ? typed(kind, choices.from(kind.literals()))
                : choices.from(columns).sql();
    }

    /** An untyped literal could make a call ambiguous. */
    private static String typed(Kind kind, String literal) {
        return kind == Kind.TEXT && literal.startsWith("'") ? literal + "::text" : literal;
    }

    private String fill(String template, Scope scope, int depth) {
        return HOLE.matcher(template).replaceAll(hole -> {
            Kind kind = Kind.valueOf(hole.group(1));
            return Matcher.quoteReplacement(
                    kind == Kind.BOOL && depth > 0 ? condition(scope, depth - 1) : of(kind, scope, depth - 1));
        });
    }

    private static List<Column> ofKind(List<Column> columns, Kind kind) {
        return columns.stream().filter(column -> column.kind() == kind).toList();
    }
}
