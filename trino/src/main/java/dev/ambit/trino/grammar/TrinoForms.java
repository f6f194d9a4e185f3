package dev.ambit.trino.grammar;

import com.google.common.base.Ascii;
import dev.ambit.error.Position;
import dev.ambit.sql.parse.Parser;
import dev.ambit.sql.parse.PhraseText;
import dev.ambit.sql.parse.TokenReader;
import dev.ambit.sql.syntax.Expr;
import dev.ambit.sql.syntax.SortKey;
import dev.ambit.sql.syntax.Token;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Calls that have keywords among their arguments, or after them. */
public record TrinoForms(Parser parser, TrinoOperators operators) {
    /** The name of a last argument that holds only text, which stands after the others or after the call. */
    public static final String TAIL = "tail";

    private static final Set<String> FORMS =
            Set.of("cast", "try_cast", "extract", "trim", "substring", "position", "normalize", "listagg");

    boolean atForm() {
        TokenReader tokens = parser.tokens();
        return (tokens.peek().isAnyOf(FORMS) || tokens.peek().isAnyOf(JsonForms.NAMES))
                && tokens.peek(1).is("(");
    }

    Expr form() {
        TokenReader tokens = parser.tokens();
        Token name = tokens.take();
        PhraseText call = new PhraseText(name.text(), name.position()).text(name.text() + "(");
        if (name.is("listagg")) {
            return listagg(name.position());
        }
        return tokens.parenthesized(() -> switch (name.text()) {
            case "cast", "try_cast" -> cast(name);
            case "extract" ->
                call.text(word() + " FROM ").operand(after("from")).text(")").build();
            case "position" ->
                call.operand(operators.value())
                        .text(" IN ")
                        .operand(after("in"))
                        .text(")")
                        .build();
            case "normalize" ->
                call.operand(parser.expression())
                        .text(
                                tokens.accept(",")
                                        ? ", " + Ascii.toUpperCase(tokens.expectOneOf("nfc", "nfd", "nfkc", "nfkd"))
                                                + ")"
                                        : ")")
                        .build();
            case "trim" -> trim(call);
            case "substring" -> substring(name.position());
            default -> new JsonForms(parser).arguments(call);
        });
    }

    /** A plain call, whose name has been read. */
    Expr call(List<String> name, Position position) {
        TokenReader tokens = parser.tokens();
        Expr.Call call = (Expr.Call) parser.operands().call(name, position);
        if (call.over() != null || !(tokens.at("ignore", "nulls") || tokens.at("respect", "nulls"))) {
            return call;
        }
        String treatment = " "
                + Ascii.toUpperCase(tokens.take().text() + " " + tokens.take().text());
        tokens.expect("over");
        return new Expr.Call(
                name, withTail(call.arguments(), treatment, position), call.aggregation(), parser.window(), position);
    }

    static Expr.Call call(String name, List<Expr> arguments, Position position) {
        return new Expr.Call(List.of(name), plain(arguments), Expr.Aggregation.NONE, null, position);
    }

    private Expr cast(Token name) {
        Expr value = parser.expression();
        parser.tokens().expect("as");
        String type = TypeTree.read(parser.tokens()).sql();
        return new PhraseText(name.text() + " " + type, name.position())
                .text(Ascii.toUpperCase(name.text()) + "(")
                .operand(value)
                .text(" AS " + type + ")")
                .build();
    }

    private Expr trim(PhraseText call) {
        TokenReader tokens = parser.tokens();
        boolean hasSide = tokens.peek().isAnyOf(Set.of("both", "leading", "trailing"));
        call.text(hasSide ? tokens.take().text() + " " : "");
        if (!tokens.at("from")) {
            call.operand(parser.expression());
        }
        if (hasSide || tokens.at("from")) {
            call.text(" FROM ").operand(after("from"));
        } else if (tokens.at(",")) {
            call.text(", ").operand(after(","));
        }
        return call.text(")").build();
    }

    private Expr substring(Position position) {
        List<Expr> arguments = new ArrayList<>(parser.expressionList());
        if (arguments.size() == 1) {
            arguments.add(after("from"));
            if (parser.tokens().at("for")) {
                arguments.add(after("for"));
            }
        }
        return call("substring", arguments, position);
    }

    private Expr listagg(Position position) {
        TokenReader tokens = parser.tokens();
        tokens.expect("(");
        boolean distinct = !tokens.accept("all") && tokens.accept("distinct");
        Expr value = parser.expression();
        String tail = (tokens.accept(",") ? ", " + string() : "")
                + (tokens.accept("on", "overflow") ? " ON OVERFLOW " + overflow() : "");
        for (String word : List.of(")", "within", "group")) {
            tokens.expect(word);
        }
        List<SortKey> order = tokens.parenthesized(parser::orderBy);
        Expr filter = tokens.accept("filter") ? tokens.parenthesized(() -> after("where")) : null;
        if (order.isEmpty() || tokens.at("over")) {
            throw tokens.error("LISTAGG needs WITHIN GROUP (ORDER BY ...), and takes no OVER");
        }
        return new Expr.Call(
                List.of("listagg"),
                withTail(plain(List.of(value)), tail, position),
                new Expr.Aggregation(false, distinct, order, true, filter),
                null,
                position);
    }

    private String overflow() {
        TokenReader tokens = parser.tokens();
        if (tokens.expectOneOf("error", "truncate").equals("error")) {
            return "ERROR";
        }
        String filler = tokens.peek().type() == Token.Type.STRING ? string() + " " : "";
        return "TRUNCATE " + filler + tokens.expectOneOf("with", "without") + " " + tokens.expectOneOf("count");
    }

    private static List<Expr.Argument> plain(List<Expr> values) {
        return values.stream()
                .map(value -> new Expr.Argument(null, false, value))
                .toList();
    }

    private static List<Expr.Argument> withTail(List<Expr.Argument> arguments, String text, Position position) {
        return Stream.concat(
                        arguments.stream(),
                        Stream.of(new Expr.Argument(
                                null,
                                false,
                                new PhraseText(TAIL, position).text(text).build())))
                .toList();
    }

    private Expr after(String word) {
        parser.tokens().expect(word);
        return parser.expression();
    }

    private String word() {
        if (!TrinoQuoting.isPlain(parser.tokens().peek().text())
                || parser.tokens().peek().type() != Token.Type.WORD) {
            throw parser.tokens().unexpected("a field, such as YEAR or MONTH");
        }
        return parser.tokens().take().text();
    }

    private String string() {
        return TrinoQuoting.string(parser.tokens().expect(Token.Type.STRING, "a string"));
    }
}
