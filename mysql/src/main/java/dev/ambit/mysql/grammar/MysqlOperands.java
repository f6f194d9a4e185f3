package dev.ambit.mysql.grammar;

import com.google.common.base.Ascii;
import dev.ambit.algebra.Literal;
import dev.ambit.error.Position;
import dev.ambit.sql.parse.Parser;
import dev.ambit.sql.parse.PhraseText;
import dev.ambit.sql.parse.TokenReader;
import dev.ambit.sql.syntax.Expr;
import dev.ambit.sql.syntax.Token;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** What MySQL's operators apply to, as far as it is MySQL's own: names, strings, intervals and calls. */
final class MysqlOperands {
    private static final Set<String> SHARED = Set.of("null", "true", "false", "case", "exists");
    private static final Set<String> WITHOUT_PARENTHESES = Set.of(
            "current_date",
            "current_time",
            "current_timestamp",
            "current_user",
            "localtime",
            "localtimestamp",
            "utc_date",
            "utc_time",
            "utc_timestamp");
    private static final Set<String> TYPED_LITERALS = Set.of("date", "time", "timestamp");
    private static final Set<String> INTRODUCERS =
            Set.of("_utf8", "_utf8mb3", "_utf8mb4", "_latin1", "_ascii", "_gbk", "_gb18030", "_binary");

    private final Parser parser;
    private final TokenReader tokens;
    private final MysqlOperators operators;

    MysqlOperands(Parser parser, MysqlOperators operators) {
        this.parser = parser;
        this.tokens = parser.tokens();
        this.operators = operators;
    }

    Expr operand() {
        Token first = tokens.peek();
        Position position = first.position();
        if (first.type() == Token.Type.STRING) {
            return string();
        } else if (!first.isLabel() || first.isAnyOf(SHARED) || tokens.at("row", "(")) {
            return parser.operands().operand();
        } else if (first.is("interval")) {
            return intervalFirst();
        }
        Token second = tokens.peek(1);
        if (second.is("(")) {
            return new KeywordCalls(parser, operators, this).call();
        } else if (first.isAnyOf(WITHOUT_PARENTHESES)) {
            return call(tokens.take().text(), List.of(), position);
        } else if (second.type() == Token.Type.STRING
                && (first.isAnyOf(TYPED_LITERALS) || (first.is("n") && first.end() == second.start()))) {
            String word = tokens.take().text();
            return new PhraseText(word + " literal", position)
                    .text(word.equals("n") ? "N" : Ascii.toUpperCase(word) + " ")
                    .operand(string())
                    .build();
        } else if (first.isAnyOf(INTRODUCERS)
                && (second.type() == Token.Type.STRING || second.type() == Token.Type.BITS)) {
            return new PhraseText(first.is("_binary") ? "binary literal" : "n literal", position)
                    .text(tokens.take().text() + " ")
                    .operand(operand())
                    .build();
        }
        return name();
    }

    /** Reads {@code INTERVAL amount unit}, and moves a time by it. */
    Expr shifted(Expr time, boolean back, Position position) {
        tokens.expect("interval");
        Expr amount = parser.expression();
        return new PhraseText("interval", position)
                .text("(")
                .operand(time)
                .text(back ? " - INTERVAL " : " + INTERVAL ")
                .operand(amount)
                .text(" " + unit() + ")")
                .build();
    }

    String unit() {
        String word =
                tokens.peek().type() == Token.Type.WORD ? tokens.peek().text().replaceFirst("^sql_tsi_", "") : "";
        if (!word.matches(
                "microsecond|week|quarter|year_month|(year|month|day|hour|minute|second)|(day|hour|minute|second)_(hour|minute|second|microsecond)")) {
            throw tokens.unexpected("a unit, such as DAY or MONTH");
        }
        tokens.take();
        return Ascii.toUpperCase(word);
    }

    /** {@code INTERVAL 1 DAY + time}, the offset of a window's frame, or the function {@code INTERVAL(n, a, b)}. */
    private Expr intervalFirst() {
        Position position = tokens.take().position();
        Expr amount = parser.expression();
        if (amount instanceof Expr.Row row) {
            return call("interval", row.items(), position);
        }
        String unit = unit();
        if (tokens.at("preceding") || tokens.at("following")) {
            return new PhraseText("frame offset", position)
                    .text("INTERVAL ")
                    .operand(amount)
                    .text(" " + unit)
                    .build();
        }
        tokens.expect("+");
        return new PhraseText("interval", position)
                .text("(")
                .operand(operators.arithmetic())
                .text(" + INTERVAL ")
                .operand(amount)
                .text(" " + unit + ")")
                .build();
    }

    /** Strings that stand side by side are one. */
    private Expr string() {
        Position position = tokens.position();
        StringBuilder value = new StringBuilder();
        while (tokens.peek().type() == Token.Type.STRING) {
            value.append(tokens.take().text());
        }
        return new Expr.Constant(Literal.Notation.STRING, value.toString(), position);
    }

    private Expr name() {
        Position position = tokens.position();
        if (!tokens.atName() && !tokens.peek(1).is(".")) {
            throw tokens.unexpected("an expression; a reserved word needs backticks to be a name");
        }
        List<String> parts = new ArrayList<>(List.of(tokens.label()));
        while (tokens.accept(".")) {
            if (tokens.accept("*")) {
                return new Expr.Star(parts, position);
            }
            parts.add(tokens.label());
        }
        if (tokens.at("(")) {
            return parser.operands().call(parts, position);
        }
        Expr column = parser.operands().name(parts, position);
        if (!tokens.at("->") && !tokens.at("->>")) {
            return column;
        }
        // The arrows are written as the calls that they stand for, since the column may become a mask's expression.
        boolean unquotes = tokens.take().is("->>");
        Expr value = call(
                "json_extract",
                List.of(
                        column,
                        new Expr.Constant(
                                Literal.Notation.STRING, tokens.expect(Token.Type.STRING, "a JSON path"), position)),
                position);
        return unquotes ? call("json_unquote", List.of(value), position) : value;
    }

    static Expr.Call call(String name, List<Expr> arguments, Position position) {
        return new Expr.Call(
                List.of(name),
                arguments.stream()
                        .map(each -> new Expr.Argument(null, false, each))
                        .toList(),
                Expr.Aggregation.NONE,
                null,
                position);
    }
}
