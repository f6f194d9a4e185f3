package dev.ambit.sql;

import dev.ambit.sql.syntax.Expr;
import dev.ambit.sql.syntax.Operands;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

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
        DISTINCT_COUNT
    }

    /**
     * One aggregate.
     *
     * @param sql the whole call
     * @param argument {@code 1} for {@code count(*)}
     */
    public record Piece(Kind kind, String sql, String argument, Optional<String> filter) {}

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
