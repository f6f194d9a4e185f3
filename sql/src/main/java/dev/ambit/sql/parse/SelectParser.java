package dev.ambit.sql.parse;

import dev.ambit.error.Position;
import dev.ambit.sql.syntax.Expr;
import dev.ambit.sql.syntax.From;
import dev.ambit.sql.syntax.GroupBy;
import dev.ambit.sql.syntax.QueryExpr;
import dev.ambit.sql.syntax.Token;
import dev.ambit.sql.syntax.Window;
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

    QueryExpr.Select select() {
        TokenReader tokens = parser.tokens;
        boolean distinct = parser.clauses.isDistinct();
        List<Expr> distinctOn =
                distinct && tokens.accept("on") ? tokens.parenthesized(parser::expressionList) : List.of();
        List<QueryExpr.Item> items = !distinct && parser.clauses.allowsNoOutputs() && endsItems(tokens.peek())
                ? List.of()
                : tokens.list(this::item);
        if (tokens.at("into")) {
            throw tokens.notReadOnly("SELECT INTO");
        }
        List<From> from = tokens.accept("from") && !parser.clauses.acceptNoTable() ? parser.from.items() : List.of();
        Expr where = tokens.accept("where") ? parser.expression() : null;
        GroupBy groupBy = tokens.accept("group", "by") ? groupBy() : null;
        Expr having = tokens.accept("having") ? parser.expression() : null;
        Map<String, Window> windows = tokens.accept("window") ? parser.windows.namedWindows() : Map.of();
        return new QueryExpr.Select(distinct, distinctOn, items, from, where, groupBy, having, windows);
    }

    /** {@code TABLE name}. */
    QueryExpr.Select table() {
        Position position = parser.tokens.position();
        return QueryExpr.Select.star(List.of(parser.from.table(false)), position);
    }

    private QueryExpr.Item item() {
        TokenReader tokens = parser.tokens;
        if (tokens.at("*")) {
            return new QueryExpr.Item(new Expr.Star(List.of(), tokens.take().position()));
        }
        // Read here, "t.*," is known to stand for columns, and the binder need not prepare the whole row of t.
        if (tokens.atName()
                && tokens.peek(1).is(".")
                && tokens.peek(2).is("*")
                && (tokens.peek(3).is(",") || endsItems(tokens.peek(3)))) {
            Token table = tokens.take();
            tokens.accept(".", "*");
            return new QueryExpr.Item(new Expr.Star(List.of(table.name()), table.position()));
        }
        int start = tokens.peek().start();
        Expr value = parser.expression();
        String text = parser.textFrom(start);
        boolean labelled = tokens.accept("as")
                || parser.clauses.atOtherLabel()
                || (tokens.peek().isLabel()
                        && !tokens.peek().isAnyOf(tokens.keywords().needAs()));
        return new QueryExpr.Item(
                value,
                !labelled ? null : parser.clauses.atOtherLabel() ? tokens.take().text() : tokens.label(),
                text);
    }

    private GroupBy groupBy() {
        boolean distinct = !parser.tokens.accept("all") && parser.tokens.accept("distinct");
        return parser.clauses.finishGroupBy(new GroupBy(distinct, parser.tokens.list(this::groupingElement)));
    }

    private GroupBy.Element groupingElement() {
        TokenReader tokens = parser.tokens;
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
