package dev.ambit.generator;

import dev.ambit.testkit.random.Choices;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Makes expressions from {@link Templates}. Each has one right value, whatever the plan. */
final class Expressions {
    private static final Pattern HOLE = Pattern.compile("<([A-Z]+)>");

    private final Choices choices;
    private final QueryMaker queries;

    Expressions(Choices choices, QueryMaker queries) {
        this.choices = choices;
        this.queries = queries;
    }

    String of(ValueKind kind, NamesInScope scope, int depth) {
        return switch (depth <= 0 || kind.isOnlyStored() ? 0 : choices.below(12)) {
            case 0, 1, 2, 3, 4 -> leaf(kind, scope);
            case 5, 6, 7, 8 -> fill(choices.from(Templates.of(kind)), scope, depth);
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
                queries.hasRoom() && kind != ValueKind.JSON
                        ? "(" + queries.scalar(kind, scope.forSubquery()) + ")"
                        : leaf(kind, scope);
        };
    }

    String condition(NamesInScope scope, int depth) {
        ValueKind kind = choices.from(ValueKind.WEIGHTED);
        int shape = choices.below(queries.hasRoom() ? 14 : 10);
        if (shape == 9 && choices.oneIn(2)) {
            Templates.Risk risk = choices.from(Templates.RISKS);
            if (queries.takeRisk(risk.sqlState())) {
                return fill(risk.template(), scope, 1);
            }
        }
        return switch (shape) {
            case 0, 1, 2 -> "(" + of(kind, scope, depth) + " " + comparison() + " " + constant(kind) + ")";
            case 3, 4 -> "(" + of(kind, scope, depth) + " " + comparison() + " " + of(kind, scope, depth) + ")";
            case 8 ->
                fill(
                        choices.from(NamesInScope.concat(queries.vocabulary().conditions(), Templates.COLLATED)),
                        scope,
                        1);
            case 10 -> choices.of("", "NOT ") + "EXISTS (" + queries.query(List.of(kind), scope.forSubquery()) + ")";
            case 11, 12 ->
                "(" + of(kind, scope, depth - 1) + choices.of(" IN (", " NOT IN (", " > ANY (", " <= ALL (")
                        + queries.query(List.of(kind), scope.forSubquery()) + "))";
            case 13 ->
                "(" + leaf(kind, scope) + " " + comparison() + " (" + queries.scalar(kind, scope.forSubquery()) + "))";
            default -> fill(choices.from(Templates.of(ValueKind.BOOL)), scope, depth);
        };
    }

    /** An equality of two keys if there are any that match, else of any two whole numbers; null if there are none. */
    String link(List<SeenColumn> left, List<SeenColumn> right) {
        List<String> likely = new ArrayList<>();
        List<String> possible = new ArrayList<>();
        for (SeenColumn one : ofKind(left, ValueKind.INT)) {
            for (SeenColumn other : ofKind(right, ValueKind.INT)) {
                boolean match = !one.refersTo().isEmpty() && one.refersTo().equals(other.refersTo());
                (match ? likely : possible).add(one.sql() + " = " + other.sql());
            }
        }
        List<String> links = likely.isEmpty() ? possible : likely;
        return links.isEmpty() ? null : choices.from(links);
    }

    String aggregate(ValueKind kind, NamesInScope rows) {
        String call = switch (kind) {
            case INT ->
                choices.of(
                        "count(*)",
                        "count(<TEXT>)",
                        "max(<INT>)",
                        "min(<INT>)",
                        "count(<DECIMAL>)",
                        "count(DISTINCT <FOLDED>)");
            case DECIMAL -> choices.of("sum(<DECIMAL>)", "max(<DECIMAL>)", "sum((<INT>)::int8)");
            case BOOL -> choices.of("bool_or(<BOOL>)", "every(<BOOL>)");
            default -> choices.of("min", "max") + "(<" + kind + ">)";
        };
        return fill(call + (choices.oneIn(6) ? " FILTER (WHERE <BOOL>)" : ""), rows.withoutOuter(), 2);
    }

    /** Rows that tie get the same value, so their order does not matter. */
    String window(ValueKind kind, NamesInScope scope) {
        String call = kind == ValueKind.INT && choices.oneIn(2)
                ? choices.of("rank()", "dense_rank()")
                : aggregate(kind, scope).replace("count(DISTINCT ", "count(");
        String frame = choices.of(
                "", " GROUPS 1 PRECEDING", " RANGE BETWEEN CURRENT ROW AND UNBOUNDED FOLLOWING EXCLUDE GROUP");
        return call
                + fill(
                        " OVER (" + choices.of("", "PARTITION BY <TEXT> ", "PARTITION BY <INT> ") + "ORDER BY "
                                + choices.of("<INT>", "<INT> DESC", "<TEXT>", "<FOLDED>") + frame + ")",
                        scope,
                        1);
    }

    /** A column, or a function of one. */
    String key(SeenColumn column) {
        List<String> functions = Templates.of(column.kind()).stream()
                .filter(template -> HOLE.matcher(template)
                        .results()
                        .allMatch(hole -> hole.group(1).equals(column.kind().name())))
                .toList();
        return choices.oneIn(3)
                ? HOLE.matcher(choices.from(functions)).replaceAll(Matcher.quoteReplacement(column.sql()))
                : column.sql();
    }

    private String comparison() {
        return choices.of("=", ">", "<>", "<=", "<>", ">=", "IS DISTINCT FROM");
    }

    private String leaf(ValueKind kind, NamesInScope scope) {
        List<SeenColumn> columns = ofKind(
                choices.oneIn(5) && !scope.outer().isEmpty()
                        ? scope.outer()
                        : NamesInScope.concat(scope.own(), scope.computed()),
                kind);
        return columns.isEmpty() || choices.oneIn(12)
                ? typed(kind, constant(kind))
                : choices.from(columns).sql();
    }

    private String constant(ValueKind kind) {
        List<String> parameters = choices.oneIn(5) ? BoundValue.marks(kind) : List.of();
        return choices.from(parameters.isEmpty() ? kind.literals() : parameters);
    }

    /** An untyped literal could make a call ambiguous. */
    private static String typed(ValueKind kind, String literal) {
        return kind == ValueKind.TEXT && literal.startsWith("'") ? literal + "::text" : literal;
    }

    private String fill(String template, NamesInScope scope, int depth) {
        return HOLE.matcher(template).replaceAll(hole -> {
            ValueKind kind = ValueKind.valueOf(hole.group(1));
            return Matcher.quoteReplacement(
                    kind == ValueKind.BOOL && depth > 0 ? condition(scope, depth - 1) : of(kind, scope, depth - 1));
        });
    }

    private static List<SeenColumn> ofKind(List<SeenColumn> columns, ValueKind kind) {
        return columns.stream().filter(column -> column.kind() == kind).toList();
    }
}
