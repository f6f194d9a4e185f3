package dev.ambit.postgres.syntax;

import dev.ambit.error.Position;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** The clauses of one {@code SELECT}. */
final class SelectParser {
    private static final Set<String> AFTER_ITEMS = Set.of(
            "from",
            "where",
            "group",
            "having",
            "window",
            "union",
            "intersect",
            "except",
            "order",
            "limit",
            "offset",
            "fetch",
            "for",
            "into");

    private final Parser parser;

    SelectParser(Parser parser) {
        this.parser = parser;
    }

    /** Whether a token ends a select list. */
    static boolean endsItems(Token token) {
        return token.type() == Token.Type.END || token.is(")") || token.is(";") || token.isAnyOf(AFTER_ITEMS);
    }

    Query.Select select() {
        Tokens tokens = parser.tokens;
        boolean distinct = !tokens.accept("all") && tokens.accept("distinct");
        List<Expr> distinctOn =
                distinct && tokens.accept("on") ? tokens.parenthesized(parser::expressionList) : List.of();
        List<Query.Item> items = !distinct && endsItems(tokens.peek()) ? List.of() : tokens.list(this::item);
        if (tokens.at("into")) {
            throw tokens.notReadOnly("SELECT INTO");
        }
        List<From> from = tokens.accept("from") ? parser.from.items() : List.of();
        Expr where = tokens.accept("where") ? parser.expression() : null;
        GroupBy groupBy = tokens.accept("group", "by") ? groupBy() : null;
        Expr having = tokens.accept("having") ? parser.expression() : null;
        Map<String, Window> windows = tokens.accept("window") ? parser.windows.namedWindows() : Map.of();
        return new Query.Select(distinct, distinctOn, items, from, where, groupBy, having, windows);
    }

    /** {@code TABLE name}. */
    Query.Select table() {
        Position position = parser.tokens.position();
        return Query.Select.star(List.of(new From.Named(parser.from.tableName(), null, position)), position);
    }

    private Query.Item item() {
        Tokens tokens = parser.tokens;
        if (tokens.at("*")) {
            return new Query.Item(new Expr.Star(List.of(), tokens.take().position()), null);
        }
        // Read here, "t.*," is known to stand for columns, and the binder need not prepare the whole row of t.
        if (tokens.peek().isName()
                && tokens.peek(1).is(".")
                && tokens.peek(2).is("*")
                && (tokens.peek(3).is(",") || endsItems(tokens.peek(3)))) {
            Token table = tokens.take();
            tokens.accept(".", "*");
            return new Query.Item(new Expr.Star(List.of(table.text()), table.position()), null);
        }
        Expr value = parser.expression();
        boolean labelled = tokens.accept("as")
                || (tokens.peek().isLabel() && !tokens.peek().isAnyOf(Keywords.NEED_AS));
        return new Query.Item(value, labelled ? tokens.label() : null);
    }

    private GroupBy groupBy() {
        boolean distinct = !parser.tokens.accept("all") && parser.tokens.accept("distinct");
        return new GroupBy(distinct, parser.tokens.list(this::groupingElement));
    }

    private GroupBy.Element groupingElement() {
        Tokens tokens = parser.tokens;
        if (tokens.accept("(", ")")) {
            return new GroupBy.Keys(List.of());
        } else if (tokens.at("rollup", "(") || tokens.at("cube", "(")) {
            boolean rollup = tokens.take().is("rollup");
            List<GroupBy.Keys> units = tokens.parenthesized(() -> tokens.list(this::keys));
            return rollup ? new GroupBy.Rollup(units) : new GroupBy.Cube(units);
        } else if (tokens.accept("grouping", "sets")) {
            return new GroupBy.Sets(
                    parser.depth.nested(() -> tokens.parenthesized(() -> tokens.list(this::groupingElement))));
        }
        return keys();
    }

    private GroupBy.Keys keys() {
        return new GroupBy.Keys(flattened(parser.expression()).toList());
    }

    /** Here {@code (a, b)} is two keys and not one row. */
    private static Stream<Expr> flattened(Expr key) {
        return key instanceof Expr.Row row && !row.explicit()
                ? row.items().stream().flatMap(SelectParser::flattened)
                : Stream.of(key);
    }
}
