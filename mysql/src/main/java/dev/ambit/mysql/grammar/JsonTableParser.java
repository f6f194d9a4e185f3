package dev.ambit.mysql.grammar;

import dev.ambit.sql.parse.Parser;
import dev.ambit.sql.parse.PhraseText;
import dev.ambit.sql.parse.TokenReader;
import dev.ambit.sql.syntax.Expr;
import dev.ambit.sql.syntax.Token;

/** {@code JSON_TABLE(document, '$[*]' COLUMNS (n FOR ORDINALITY, tag varchar(20) PATH '$'))}. */
record JsonTableParser(Parser parser) {
    Expr table() {
        TokenReader tokens = parser.tokens();
        PhraseText table = new PhraseText("json_table", tokens.take().position());
        return tokens.parenthesized(() -> {
            table.text("JSON_TABLE(").operand(parser.expression());
            tokens.expect(",");
            return columns(table.text(", ")).text(")").build();
        });
    }

    /** What to give {@code ON EMPTY} and {@code ON ERROR}, if the query says so. */
    static String fallbacks(TokenReader tokens) {
        StringBuilder text = new StringBuilder();
        while (tokens.at("null") || tokens.at("error") || tokens.at("default")) {
            String kind = tokens.take().text();
            text.append(' ').append(kind).append(kind.equals("default") ? " " + string(tokens) : "");
            tokens.expect("on");
            text.append(" on ").append(tokens.expectOneOf("empty", "error"));
        }
        return text.toString();
    }

    private PhraseText columns(PhraseText table) {
        TokenReader tokens = parser.tokens();
        table.text(string(tokens) + " COLUMNS (");
        tokens.expect("columns");
        tokens.expect("(");
        column(table);
        while (tokens.accept(",")) {
            column(table.text(", "));
        }
        tokens.expect(")");
        return table.text(")");
    }

    private void column(PhraseText table) {
        TokenReader tokens = parser.tokens();
        if (tokens.accept("nested", "path")
                || (tokens.peek(1).type() == Token.Type.STRING && tokens.accept("nested"))) {
            parser.depth().nested(() -> columns(table.text("NESTED PATH ")));
            return;
        }
        table.column(tokens.name());
        if (tokens.accept("for", "ordinality")) {
            table.text(" FOR ORDINALITY");
            return;
        }
        table.text(" " + CastTypes.type(tokens) + (tokens.accept("exists") ? " EXISTS" : ""));
        tokens.expect("path");
        table.text(" PATH " + string(tokens) + fallbacks(tokens));
    }

    private static String string(TokenReader tokens) {
        return MysqlQuoting.string(tokens.expect(Token.Type.STRING, "a string"));
    }
}
