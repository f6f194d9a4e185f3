package dev.ambit.mysql.grammar;

import com.google.common.base.Ascii;
import com.google.common.collect.Lists;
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
import java.util.stream.IntStream;

/** Calls, some of which have keywords among their arguments. */
record KeywordCalls(Parser parser, MysqlOperators operators, MysqlOperands operands) {
    private static final Set<String> SPECIAL = Set.of(
            "adddate",
            "cast",
            "char",
            "convert",
            "date_add",
            "date_sub",
            "extract",
            "get_format",
            "group_concat",
            "json_value",
            "mid",
            "position",
            "subdate",
            "substr",
            "substring",
            "timestampadd",
            "timestampdiff",
            "trim");

    Expr call() {
        TokenReader tokens = parser.tokens();
        Token name = tokens.peek();
        Position position = name.position();
        if (name.is("match")) {
            throw tokens.unsupported("MATCH ... AGAINST")
                    .withHint("Its scores depend on hidden rows. Use LIKE or REGEXP.");
        } else if (name.is("default") || name.is("values")) {
            throw tokens.unsupported(Ascii.toUpperCase(name.text()) + "()");
        }
        tokens.take();
        return name.isAnyOf(SPECIAL)
                ? tokens.parenthesized(() -> special(name.text(), position))
                : parser.operands().call(List.of(Ascii.toLowerCase(name.text())), position);
    }

    private Expr special(String name, Position position) {
        TokenReader tokens = parser.tokens();
        PhraseText call = new PhraseText(name, position).text(Ascii.toUpperCase(name) + "(");
        return switch (name) {
            case "cast", "convert" -> conversion(name, position);
            case "date_add", "date_sub", "adddate", "subdate" -> shift(name, position);
            case "trim" -> trim(call);
            case "group_concat" -> groupConcat(position);
            case "extract" ->
                call.text(operands.unit() + " FROM ")
                        .operand(after("from"))
                        .text(")")
                        .build();
            case "position" ->
                call.operand(operators.arithmetic())
                        .text(" IN ")
                        .operand(after("in"))
                        .text(")")
                        .build();
            case "get_format" ->
                call.text(tokens.expectOneOf("date", "time", "datetime", "timestamp") + ", ")
                        .operand(after(","))
                        .text(")")
                        .build();
            case "timestampadd", "timestampdiff" ->
                call.text(operands.unit() + ", ")
                        .operand(after(","))
                        .text(", ")
                        .operand(after(","))
                        .text(")")
                        .build();
            case "json_value" ->
                call.operand(parser.expression())
                        .text(", ")
                        .operand(after(","))
                        .text((tokens.accept("returning") ? " RETURNING " + CastTypes.type(tokens) : "")
                                + JsonTableParser.fallbacks(tokens) + ")")
                        .build();
            case "char" -> characters(call);
            default -> substring(name, position);
        };
    }

    private Expr after(String word) {
        parser.tokens().expect(word);
        return parser.expression();
    }

    private Expr conversion(String name, Position position) {
        TokenReader tokens = parser.tokens();
        Expr value = parser.expression();
        if (name.equals("convert") && tokens.accept("using")) {
            return new PhraseText("convert", position)
                    .text("CONVERT(")
                    .operand(value)
                    .text(" USING " + CastTypes.characterSetOrCollation(tokens) + ")")
                    .build();
        }
        tokens.expect(name.equals("cast") ? "as" : ",");
        String type = CastTypes.type(tokens);
        return new PhraseText("cast " + type, position)
                .text("CAST(")
                .operand(value)
                .text(" AS " + type + ")")
                .build();
    }

    private Expr shift(String name, Position position) {
        Expr time = parser.expression();
        parser.tokens().expect(",");
        return name.startsWith("date_") || parser.tokens().at("interval")
                ? operands.shifted(time, name.contains("sub"), position)
                : MysqlOperands.call(name, List.of(time, parser.expression()), position);
    }

    private Expr trim(PhraseText call) {
        TokenReader tokens = parser.tokens();
        boolean hasSide = tokens.peek().isAnyOf(Set.of("both", "leading", "trailing"));
        call.text(hasSide ? Ascii.toUpperCase(tokens.take().text()) + " " : "");
        if (!hasSide || !tokens.at("from")) {
            call.operand(parser.expression());
        }
        if (hasSide || tokens.at("from")) {
            call.text(" FROM ").operand(after("from"));
        }
        return call.text(")").build();
    }

    private Expr substring(String name, Position position) {
        TokenReader tokens = parser.tokens();
        List<Expr> arguments = new ArrayList<>(parser.expressionList());
        if (arguments.size() == 1) {
            arguments.add(after("from"));
            if (tokens.at("for")) {
                arguments.add(after("for"));
            }
        }
        return MysqlOperands.call(name, arguments, position);
    }

    private Expr characters(PhraseText call) {
        List<Expr> codes = parser.expressionList();
        IntStream.range(0, codes.size())
                .forEach(i -> call.text(i == 0 ? "" : ", ").operand(codes.get(i)));
        return call.text(
                        parser.tokens().accept("using")
                                ? " USING " + CastTypes.characterSetOrCollation(parser.tokens()) + ")"
                                : ")")
                .build();
    }

    /** What follows the order becomes the call's one named argument, as text. */
    private Expr groupConcat(Position position) {
        TokenReader tokens = parser.tokens();
        boolean distinct = tokens.accept("distinct");
        List<Expr.Argument> arguments = new ArrayList<>(
                Lists.transform(parser.expressionList(), value -> new Expr.Argument(null, false, value)));
        List<SortKey> order = parser.orderBy();
        String tail = (tokens.accept("separator")
                        ? " SEPARATOR " + MysqlQuoting.string(tokens.expect(Token.Type.STRING, "a string"))
                        : "")
                + (tokens.accept("limit")
                        ? " LIMIT " + String.join(", ", tokens.list(() -> tokens.expect(Token.Type.NUMBER, "a number")))
                        : "");
        arguments.add(new Expr.Argument(
                "tail", false, new PhraseText("tail", position).text(tail).build()));
        return new Expr.Call(
                List.of("group_concat"),
                arguments,
                new Expr.Aggregation(false, distinct, order, false, null),
                null,
                position);
    }
}
