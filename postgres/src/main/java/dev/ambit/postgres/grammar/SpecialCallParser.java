package dev.ambit.postgres.grammar;

import dev.ambit.algebra.Literal.Notation;
import dev.ambit.error.Position;
import dev.ambit.sql.parse.Parser;
import dev.ambit.sql.parse.TokenReader;
import dev.ambit.sql.syntax.Expr;
import dev.ambit.sql.syntax.Token;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The standard's functions that have keywords between their arguments, or no parentheses. */
final class SpecialCallParser {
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
            "treat",
            "normalize");

    private final Parser parser;
    private final OperatorParser operators;

    SpecialCallParser(Parser parser, OperatorParser operators) {
        this.parser = parser;
        this.operators = operators;
    }

    /** The call that comes next if it has a grammar of its own; else null. */
    @Nullable
    Expr special() {
        TokenReader tokens = parser.tokens();
        Token keyword = tokens.peek();
        if (keyword.isAnyOf(PostgresKeywords.VALUES)) {
            tokens.take();
            List<Expr> precision = !tokens.at("(") || (keyword.is("current_schema") && tokens.accept("(", ")"))
                    ? List.of()
                    : List.of(tokens.parenthesized(this::precision));
            return new Expr.Builtin(keyword.text(), precision, keyword.position());
        } else if (tokens.accept("collation", "for")) {
            Expr operand = tokens.parenthesized(parser::expression);
            return BuiltIns.call("pg_collation_for", List.of(operand), keyword.position());
        } else if (!tokens.peek(1).is("(")) {
            return null;
        } else if (keyword.isAnyOf(SPECIAL)) {
            tokens.take();
            return tokens.parenthesized(() -> specialArguments(keyword.text(), keyword.position()));
        } else if (keyword.isAnyOf(XmlParser.KEYWORDS)) {
            return new XmlParser(parser, operators).phrase();
        }
        return keyword.isAnyOf(SqlJsonParser.KEYWORDS) ? new SqlJsonParser(parser).call() : null;
    }

    Expr normalForm() {
        Position position = parser.tokens().position();
        String template = parser.tokens().expectOneOf("nfc", "nfd", "nfkc", "nfkd");
        return new Expr.Constant(Notation.STRING, template.toUpperCase(Locale.ROOT), position);
    }

    private Expr precision() {
        Position position = parser.tokens().position();
        return new Expr.Constant(Notation.NUMBER, parser.tokens().expect(Token.Type.NUMBER, "a precision"), position);
    }

    private Expr specialArguments(String keyword, Position position) {
        TokenReader tokens = parser.tokens();
        return switch (keyword) {
            case "cast" -> {
                Expr operand = parser.expression();
                tokens.expect("as");
                yield new Expr.Cast(operand, parser.expressions.type(), position);
            }
            case "treat" -> {
                Expr operand = parser.expression();
                tokens.expect("as");
                yield BuiltIns.call(parser.expressions.type().name(), List.of(operand), position);
            }
            case "extract" -> {
                String field = tokens.peek().type() == Token.Type.STRING
                        ? tokens.take().text()
                        : tokens.name();
                tokens.expect("from");
                yield new Expr.Extract(field, parser.expression(), position);
            }
            case "position" -> {
                Expr part = operators.restricted();
                tokens.expect("in");
                yield BuiltIns.call(keyword, List.of(operators.restricted(), part), position);
            }
            case "normalize" -> {
                Expr text = parser.expression();
                yield BuiltIns.call(
                        keyword, tokens.accept(",") ? List.of(text, normalForm()) : List.of(text), position);
            }
            case "substring" -> BuiltIns.call(keyword, substringArguments(position), position);
            case "overlay" -> BuiltIns.call(keyword, overlayArguments(), position);
            case "trim" -> trim(position);
            default -> new Expr.Builtin(keyword, parser.expressionList(), position);
        };
    }

    private List<Expr> substringArguments(Position position) {
        TokenReader tokens = parser.tokens();
        boolean plain = tokens.peek(1).is("similar");
        List<Expr> arguments = plain ? List.of(parser.operands().operand()) : parser.expressionList();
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
        Expr wholeLength = new Expr.Cast(length, BuiltIns.type("int4", List.of(), position), position);
        return List.of(text, new Expr.Constant(Notation.NUMBER, "1", position), wholeLength);
    }

    private List<Expr> overlayArguments() {
        TokenReader tokens = parser.tokens();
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
        TokenReader tokens = parser.tokens();
        String function = "btrim";
        if (!tokens.accept("both") && (tokens.at("leading") || tokens.at("trailing"))) {
            function = tokens.take().is("leading") ? "ltrim" : "rtrim";
        }
        boolean fromFirst = tokens.accept("from");
        List<Expr> arguments = parser.expressionList();
        if (!fromFirst && arguments.size() == 1 && tokens.accept("from")) {
            arguments.addAll(0, parser.expressionList());
        }
        return BuiltIns.call(function, arguments, position);
    }
}
