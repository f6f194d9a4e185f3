package dev.ambit.sql.syntax;

import dev.ambit.error.Position;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A query: a body, and the clauses that may surround any body. */
public record QueryExpr(@Nullable WithClause with, Body body, List<SortKey> order, Limit limit, Position position) {

    public static QueryExpr of(Body body, Position position) {
        return new QueryExpr(null, body, List.of(), Limit.NONE, position);
    }

    /** What yields the rows. */
    public sealed interface Body {}

    /** {@code SELECT}; {@code groupBy} is null if there is no such clause. */
    public record Select(
            boolean distinct,
            List<Expr> distinctOn,
            List<Item> items,
            List<From> from,
            @Nullable Expr where,
            @Nullable GroupBy groupBy,
            @Nullable Expr having,
            Map<String, Window> windows)
            implements Body {

        /** {@code SELECT * FROM from}. */
        public static Select star(List<From> from, Position position) {
            List<Item> all = List.of(new Item(new Expr.Star(List.of(), position)));
            return new Select(false, List.of(), all, from, null, null, null, Map.of());
        }
    }

    /** One entry of a select list. {@code text} is its value as it was typed, which some dialects take for its label. */
    public record Item(Expr value, @Nullable String alias, String text) {
        public Item(Expr.Star star) {
            this(star, null, "*");
        }
    }

    /** {@code VALUES}. */
    public record ValueRows(List<List<Expr>> rows) implements Body {}

    /** One operator between any number of operands, which associate to the left. */
    public record SetOperation(SetOperator operator, boolean all, List<QueryExpr> operands) implements Body {}

    /** A set operator. */
    public enum SetOperator {
        UNION,
        INTERSECT,
        EXCEPT
    }

    /** {@code LIMIT}, {@code FETCH} and {@code OFFSET}. */
    public record Limit(@Nullable Expr count, @Nullable Expr offset, boolean withTies) {
        public static final Limit NONE = new Limit(null, null, false);
    }
}
