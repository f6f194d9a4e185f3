package dev.ambit.sql;

import static java.util.stream.Collectors.joining;

import dev.ambit.sql.syntax.Expr;
import dev.ambit.sql.syntax.Operands;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A metric's expression, taken apart into aggregates whose meaning Ambit knows. {@code round(sum(amount) / count(*), 2)} has
 * two, and can be worked out for a year from each day's sum and count. A median cannot.
 */
public final class AggregateSplit {
    public enum Kind {
        SUM,
        COUNT,
        MIN,
        MAX,
        AVG,
        DISTINCT_COUNT;

        /** The subtotals from which it is put together. */
        public List<Kind> subtotals() {
            return this == AVG ? List.of(AVG, COUNT) : List.of(this);
        }

        /** The aggregate that gives its own subtotal. */
        public String subtotalOf(String argument, Phrases phrases) {
            return this == AVG
                    ? phrases.sumForAverage(argument)
                    : name().toLowerCase(Locale.ROOT) + "(" + argument + ")";
        }

        /**
         * Its value, from columns that hold its {@link #subtotals()}.
         *
         * @param over a window, or empty in a grouped query
         * @param isWhole whether the aggregate's own type is a whole number's, which a sum of sums would lose
         */
        public String merged(List<String> columns, String over, boolean isWhole, Phrases phrases) {
            String sum = "sum(" + columns.get(0) + ")" + over;
            return switch (this) {
                case COUNT, DISTINCT_COUNT -> phrases.asCount("COALESCE(" + sum + ", 0)");
                case SUM -> isWhole ? phrases.asCount(sum) : sum;
                case MIN, MAX -> subtotalOf(columns.get(0), phrases) + over;
                case AVG -> "(" + sum + " / NULLIF(" + phrases.asCount("sum(" + columns.get(1) + ")" + over) + ", 0))";
            };
        }
    }

    /**
     * One aggregate.
     *
     * @param sql the whole call
     * @param argument {@code 1} for {@code count(*)}
     */
    public record Piece(Kind kind, String sql, String argument, Optional<String> filter) {
        /** Its argument, which is NULL in the rows that fail its own filter or one of these. */
        public String argumentWhere(List<String> conditions) {
            String all = Stream.concat(conditions.stream(), filter.map(sql -> "(" + sql + ")").stream())
                    .collect(joining(" AND "));
            return all.isEmpty() ? argument : "CASE WHEN " + all + " THEN " + argument + " END";
        }
    }

    private final ExpressionText text;
    private final Map<Expr.Call, Piece> pieces = new LinkedHashMap<>();

    private AggregateSplit(ExpressionText text) {
        this.text = text;
    }

    /** Empty if the expression reads a column in any other way. */
    public static Optional<AggregateSplit> of(ExpressionText text) {
        AggregateSplit split = new AggregateSplit(text);
        return split.takeApart(text.tree()) && !split.pieces.isEmpty() ? Optional.of(split) : Optional.empty();
    }

    public List<Piece> pieces() {
        return List.copyOf(pieces.values());
    }

    /** Whether nothing stands around its one aggregate. */
    public boolean isOnePiece() {
        return pieces.containsKey(text.tree());
    }

    /** The expression with this SQL in the place of each piece. */
    public String with(List<String> values) {
        Map<Expr.Call, String> replacements = new HashMap<>();
        pieces.keySet().forEach(call -> replacements.put(call, values.get(replacements.size())));
        return text.with(replacements);
    }

    private boolean takeApart(Expr part) {
        if (part instanceof Expr.Call call) {
            Optional<Kind> kind = kindOf(call);
            if (kind.isPresent()) {
                String argument = call.aggregation().star() ? "1" : text.argumentOf(call);
                pieces.put(call, new Piece(kind.get(), text.textOf(call), argument, text.filterOf(call)));
                return true;
            } else if (!call.aggregation().equals(Expr.Aggregation.NONE)) {
                return false;
            }
        }
        boolean readsRows = part instanceof Expr.Name
                || part instanceof Expr.Star
                || part instanceof Expr.Subquery
                || part instanceof Expr.Lambda;
        return !readsRows && Operands.of(part).stream().allMatch(this::takeApart);
    }

    private static Optional<Kind> kindOf(Expr.Call call) {
        Expr.Aggregation aggregation = call.aggregation();
        if (call.name().size() > 1
                || call.arguments().size() != (aggregation.star() ? 0 : 1)
                || !aggregation.order().isEmpty()) {
            return Optional.empty();
        }
        return switch (call.simpleName().toLowerCase(Locale.ROOT) + (aggregation.distinct() ? " distinct" : "")) {
            case "sum" -> Optional.of(Kind.SUM);
            case "count" -> Optional.of(Kind.COUNT);
            case "min" -> Optional.of(Kind.MIN);
            case "max" -> Optional.of(Kind.MAX);
            case "avg" -> Optional.of(Kind.AVG);
            case "count distinct" -> Optional.of(Kind.DISTINCT_COUNT);
            default -> Optional.empty();
        };
    }
}
