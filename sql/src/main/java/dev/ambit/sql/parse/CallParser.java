package dev.ambit.sql.parse;

import dev.ambit.error.Position;
import dev.ambit.sql.syntax.Expr;
import dev.ambit.sql.syntax.SortKey;
import dev.ambit.sql.syntax.Window;
import java.util.List;

/** Calls of functions, aggregates and window functions. */
final class CallParser {

    private final Parser parser;

    CallParser(Parser parser) {
        this.parser = parser;
    }

    Expr call(List<String> name, Position position) {
        TokenReader tokens = parser.tokens;
        tokens.expect("(");
        boolean star = tokens.accept("*");
        boolean distinct = !star && !tokens.accept("all") && tokens.accept("distinct");
        List<Expr.Argument> arguments = star || (!distinct && tokens.at(")")) ? List.of() : tokens.list(this::argument);
        List<SortKey> order = arguments.isEmpty() ? List.of() : parser.queries.orderBy();
        tokens.expect(")");
        return finish(name, arguments, new Expr.Aggregation(star, distinct, order, false, null), position);
    }

    /** {@code inside} is what stood in the parentheses. */
    Expr finish(List<String> name, List<Expr.Argument> arguments, Expr.Aggregation inside, Position position) {
        TokenReader tokens = parser.tokens;
        List<SortKey> order = inside.order();
        boolean withinGroup = tokens.accept("within", "group");
        if (withinGroup) {
            if (inside.distinct() || !order.isEmpty() || !tokens.at("(", "order")) {
                throw tokens.error("WITHIN GROUP takes one ORDER BY, and no DISTINCT");
            }
            order = tokens.parenthesized(parser.queries::orderBy);
        }
        Expr filter = null;
        if (tokens.accept("filter", "(")) {
            tokens.expect("where");
            filter = parser.expression();
            tokens.expect(")");
        }
        Window over = tokens.accept("over") ? parser.windows.over() : null;
        return parser.noted(new Expr.Call(
                name,
                arguments,
                new Expr.Aggregation(inside.star(), inside.distinct(), order, withinGroup, filter),
                over,
                position));
    }

    private Expr.Argument argument() {
        TokenReader tokens = parser.tokens;
        boolean variadic = tokens.accept("variadic");
        String name = null;
        if (tokens.peek().isLabel()
                && (tokens.peek(1).is("=>") || tokens.peek(1).is(":="))) {
            name = tokens.label();
            tokens.take();
        }
        return new Expr.Argument(name, variadic, parser.expression());
    }
}
