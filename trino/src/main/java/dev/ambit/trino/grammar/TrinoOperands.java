package dev.ambit.trino.grammar;

import com.google.common.base.Ascii;
import dev.ambit.error.Position;
import dev.ambit.sql.parse.Parser;
import dev.ambit.sql.parse.PhraseText;
import dev.ambit.sql.parse.TokenReader;
import dev.ambit.sql.syntax.Expr;
import dev.ambit.sql.syntax.Token;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** What Trino's operators apply to, as far as it is Trino's own: names, typed literals, lambdas, fields and elements. */
final class TrinoOperands {
    private static final Set<String> SHARED = Set.of("null", "true", "false", "case", "exists");
    private static final Set<String> CLOCKS =
            Set.of("current_date", "current_time", "current_timestamp", "localtime", "localtimestamp");
    private static final Set<String> OF_THE_SESSION =
            Set.of("current_user", "current_role", "current_catalog", "current_schema", "current_path");
    private static final String[] UNITS = {"year", "month", "day", "hour", "minute", "second"};

    private final Parser parser;
    private final TokenReader tokens;
    private final TrinoForms forms;

    TrinoOperands(Parser parser, TrinoOperators operators) {
        this.parser = parser;
        this.tokens = parser.tokens();
        this.forms = new TrinoForms(parser, operators);
    }

    Expr operand() {
        Expr result = primary();
        while (tokens.at("[") || tokens.at(".")) {
            parser.depth().link();
            Token mark = tokens.take();
            if (mark.is(".")) {
                result = new Expr.Field(result, tokens.accept("*") ? null : tokens.label(), mark.position());
            } else {
                result = new Expr.Subscript(
                        result, List.of(new Expr.Index(null, parser.expression(), false)), mark.position());
                tokens.expect("]");
            }
        }
        if (tokens.at(":", ":")) {
            throw tokens.error("Trino has no ::").withHint("Write CAST(value AS type).");
        }
        return result;
    }

    /** What follows {@code AT TIME ZONE}, as it is to be sent. */
    String zone() {
        return tokens.at("interval") ? interval().pieces().get(0) : string();
    }

    private Expr primary() {
        Token first = tokens.peek();
        Position position = first.position();
        if (atLambda()) {
            return lambda();
        } else if (!first.isLabel() || first.isAnyOf(SHARED) || tokens.at("row", "(") || tokens.at("array", "[")) {
            return parser.operands().operand();
        } else if (first.isAnyOf(OF_THE_SESSION)) {
            return TrinoForms.call(tokens.take().text(), List.of(), position);
        } else if (first.isAnyOf(CLOCKS)) {
            tokens.take();
            String digits = tokens.at("(")
                    ? "(" + tokens.parenthesized(() -> tokens.expect(Token.Type.NUMBER, "a number")) + ")"
                    : "";
            return new PhraseText("clock", position).text(first.text() + digits).build();
        } else if (first.is("interval")
                && tokens.peek(tokens.peek(1).is("-") || tokens.peek(1).is("+") ? 2 : 1)
                                .type()
                        == Token.Type.STRING) {
            return interval();
        } else if (first.type() == Token.Type.WORD
                && tokens.peek(tokens.at("double", "precision") ? 2 : 1).type() == Token.Type.STRING) {
            String type = TypeTree.read(tokens).sql();
            return new PhraseText("literal " + type, position)
                    .text(Ascii.toUpperCase(type) + " " + string())
                    .build();
        }
        return forms.atForm() ? forms.form() : nameOrCall();
    }

    private boolean atLambda() {
        if (!tokens.at("(")) {
            return tokens.peek().isLabel() && tokens.peek(1).is("->");
        }
        int ahead = 1;
        while (tokens.peek(ahead).isLabel() && tokens.peek(ahead + 1).is(",")) {
            ahead += 2;
        }
        ahead += tokens.peek(ahead).isLabel() ? 1 : 0;
        return tokens.peek(ahead).is(")") && tokens.peek(ahead + 1).is("->");
    }

    private Expr lambda() {
        Position position = tokens.position();
        List<String> parameters = tokens.accept("(", ")")
                ? List.of()
                : tokens.at("(") ? tokens.parenthesized(() -> tokens.list(tokens::label)) : List.of(tokens.label());
        tokens.expect("->");
        return new Expr.Lambda(parameters, parser.expression(), position);
    }

    private Expr.Phrase interval() {
        Position position = tokens.take().position();
        String sign = tokens.at("-") || tokens.at("+") ? tokens.take().text() : "";
        String text = "INTERVAL " + sign + string() + " " + unit();
        return new PhraseText("interval", position)
                .text(text + (tokens.accept("to") ? " TO " + unit() : ""))
                .build();
    }

    private String unit() {
        if (!tokens.peek().isAnyOf(Set.of(UNITS))) {
            throw tokens.unexpected("a unit after the quotes, as in INTERVAL '7' DAY");
        }
        return Ascii.toUpperCase(tokens.take().text());
    }

    private String string() {
        return TrinoQuoting.string(tokens.expect(Token.Type.STRING, "a string"));
    }

    private Expr nameOrCall() {
        Position position = tokens.position();
        if (tokens.peek().isAnyOf(TrinoGrammar.INSTANCE.keywords().reserved()) && !tokens.at("grouping", "(")) {
            throw tokens.unexpected("an expression; a reserved word needs double quotes to be a name");
        }
        List<String> parts = new ArrayList<>(List.of(tokens.label()));
        while (tokens.accept(".")) {
            if (tokens.accept("*")) {
                return new Expr.Star(parts, position);
            }
            parts.add(tokens.label());
        }
        return tokens.at("(")
                ? forms.call(
                        parts.stream()
                                .map(part -> part.toLowerCase(Locale.ROOT))
                                .toList(),
                        position)
                : parser.operands().name(parts, position);
    }
}
