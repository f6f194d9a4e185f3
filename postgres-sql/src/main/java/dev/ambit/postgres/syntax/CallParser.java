package dev.ambit.postgres.syntax;

import dev.ambit.algebra.Literal.Notation;
import dev.ambit.error.Position;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Function calls, and the standard's functions with keywords between their arguments. */
final class CallParser {
    /** Functions that need no parentheses. */
    static final Set<String> VALUE_KEYWORDS = Set.of(
            "current_date",
            "current_time",
            "current_timestamp",
            "localtime",
            "localtimestamp",
            "current_user",
            "current_role",
            "session_user",
            "user",
            "current_catalog",
            "current_schema");

    private static final Set<String> SPECIAL = Set.of(
            "cast",
            "coalesce",
            "greatest",
            "least",
            "nullif",
            "grouping",
            "extract",
            "position",
            "substring",
            "overlay",
            "trim",
            "normalize");

    private final Parser parser;

    CallParser(Parser parser) {
        this.parser = parser;
    }

    /** The call that comes next if it has a grammar of its own; else null. */
    @Nullable
    Expr special() {
        Tokens tokens = parser.tokens;
        Token keyword = tokens.peek();
        if (keyword.isAnyOf(VALUE_KEYWORDS)) {
            tokens.take();
            List<Expr> precision = !tokens.at("(") || (keyword.is("current_schema") && tokens.accept("(", ")"))
                    ? List.of()
                    : List.of(tokens.parenthesized(this::precision));
            return new Expr.Builtin(keyword.text(), precision, keyword.position());
        } else if (!tokens.peek(1).is("(")) {
            return null;
        } else if (keyword.isAnyOf(SPECIAL)) {
            tokens.take();
            return tokens.parenthesized(() -> specialArguments(keyword.text(), keyword.position()));
        } else if (keyword.isAnyOf(Keywords.COLUMN_ONLY) && keyword.text().startsWith("xml")) {
            throw tokens.unsupported(keyword.text().toUpperCase(Locale.ROOT));
        }
        return null;
    }

    Expr call(List<String> name, Position position) {
        Tokens tokens = parser.tokens;
        tokens.expect("(");
        boolean star = tokens.accept("*");
        boolean distinct = !star && !tokens.accept("all") && tokens.accept("distinct");
        List<Expr.Argument> arguments = star || (!distinct && tokens.at(")")) ? List.of() : tokens.list(this::argument);
        List<SortKey> order = arguments.isEmpty() ? List.of() : parser.queries.orderBy();
        tokens.expect(")");
        boolean withinGroup = tokens.accept("within", "group");
        if (withinGroup) {
            if (distinct || !order.isEmpty() || !tokens.at("(", "order")) {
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
        return new Expr.Call(
                name, arguments, new Expr.Aggregation(star, distinct, order, withinGroup, filter), over, position);
    }

    Expr normalForm() {
        Position position = parser.tokens.position();
        String form = parser.tokens.expectOneOf("nfc", "nfd", "nfkc", "nfkd");
        return new Expr.Constant(Notation.STRING, form.toUpperCase(Locale.ROOT), position);
    }

    private Expr precision() {
        Position position = parser.tokens.position();
        return new Expr.Constant(Notation.NUMBER, parser.tokens.expect(Token.Type.NUMBER, "a precision"), position);
    }

    private Expr.Argument argument() {
        Tokens tokens = parser.tokens;
        boolean variadic = tokens.accept("variadic");
        String name = null;
        if (tokens.peek().isLabel()
                && (tokens.peek(1).is("=>") || tokens.peek(1).is(":="))) {
            name = tokens.label();
            tokens.take();
        }
        return new Expr.Argument(name, variadic, parser.expression());
    }

    private Expr specialArguments(String keyword, Position position) {
        Tokens tokens = parser.tokens;
        return switch (keyword) {
            case "cast" -> {
                Expr operand = parser.expression();
                tokens.expect("as");
                yield new Expr.Cast(operand, TypeParser.type(tokens), position);
            }
            case "extract" -> {
                String field = tokens.peek().type() == Token.Type.STRING
                        ? tokens.take().text()
                        : tokens.name();
                tokens.expect("from");
                yield new Expr.Extract(field, parser.expression(), position);
            }
            case "position" -> {
                Expr part = parser.expressions.restricted();
                tokens.expect("in");
                yield Expr.Call.of(keyword, List.of(parser.expressions.restricted(), part), position);
            }
            case "normalize" -> {
                Expr text = parser.expression();
                yield Expr.Call.of(keyword, tokens.accept(",") ? List.of(text, normalForm()) : List.of(text), position);
            }
            case "substring" -> Expr.Call.of(keyword, substringArguments(position), position);
            case "overlay" -> Expr.Call.of(keyword, overlayArguments(), position);
            case "trim" -> trim(position);
            default -> new Expr.Builtin(keyword, parser.expressionList(), position);
        };
    }

    private List<Expr> substringArguments(Position position) {
        Tokens tokens = parser.tokens;
        boolean plain = tokens.peek(1).is("similar");
        List<Expr> arguments = plain ? List.of(parser.operands.operand()) : parser.expressionList();
        if (arguments.size() > 1) {
            return arguments;
        }
        Expr text = arguments.get(0);
        if (tokens.accept("similar")) {
            Expr pattern = parser.expression();
            tokens.expect("escape");
            return List.of(text, pattern, parser.expression());
        } else if (tokens.expectOneOf("from", "for").equals("from")) {
            Expr start = parser.expression();
            return tokens.accept("for") ? List.of(text, start, parser.expression()) : List.of(text, start);
        }
        Expr length = parser.expression();
        if (tokens.accept("from")) {
            return List.of(text, parser.expression(), length);
        }
        Expr wholeLength = new Expr.Cast(length, TypeName.builtIn("int4", List.of(), position), position);
        return List.of(text, new Expr.Constant(Notation.NUMBER, "1", position), wholeLength);
    }

    private List<Expr> overlayArguments() {
        Tokens tokens = parser.tokens;
        List<Expr> arguments = parser.expressionList();
        if (arguments.size() == 1 && tokens.accept("placing")) {
            arguments.add(parser.expression());
            tokens.expect("from");
            arguments.add(parser.expression());
            if (tokens.accept("for")) {
                arguments.add(parser.expression());
            }
        }
        return arguments;
    }

    private Expr trim(Position position) {
        Tokens tokens = parser.tokens;
        String function = "btrim";
        if (!tokens.accept("both") && (tokens.at("leading") || tokens.at("trailing"))) {
            function = tokens.take().is("leading") ? "ltrim" : "rtrim";
        }
        boolean fromFirst = tokens.accept("from");
        List<Expr> arguments = parser.expressionList();
        if (!fromFirst && arguments.size() == 1 && tokens.accept("from")) {
            arguments.addAll(0, parser.expressionList());
        }
        return Expr.Call.of(function, arguments, position);
    }
}
