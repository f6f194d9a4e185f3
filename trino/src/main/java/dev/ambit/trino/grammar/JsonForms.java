package dev.ambit.trino.grammar;

import com.google.common.base.Ascii;
import dev.ambit.sql.parse.Parser;
import dev.ambit.sql.parse.PhraseText;
import dev.ambit.sql.parse.TokenReader;
import dev.ambit.sql.syntax.Expr;
import dev.ambit.sql.syntax.Token;
import java.util.Set;

/**
 * The arguments of the standard's JSON functions, as in {@code json_value(doc, 'lax $.a' RETURNING int DEFAULT 0 ON EMPTY)}. They are
 * read as a run of known keywords and of expressions. Whether those stand in the right order is left to Trino.
 */
record JsonForms(Parser parser) {
    static final Set<String> NAMES = Set.of("json_exists", "json_value", "json_query", "json_object", "json_array");

    private static final Set<String> GIVE_JSON = Set.of("json_query", "json_object", "json_array");
    private static final Set<String> BEFORE_A_VALUE = Set.of(",", ":", "default", "passing", "value");
    private static final Set<String> KEYWORDS = Set.of(
            "absent",
            "array",
            "conditional",
            "empty",
            "encoding",
            "error",
            "false",
            "format",
            "json",
            "keep",
            "keys",
            "null",
            "object",
            "omit",
            "on",
            "quotes",
            "scalar",
            "string",
            "true",
            "unconditional",
            "unique",
            "unknown",
            "utf8",
            "utf16",
            "utf32",
            "with",
            "without",
            "wrapper");

    Expr arguments(PhraseText call) {
        TokenReader tokens = parser.tokens();
        if (!tokens.at(")") && !tokens.at("returning")) {
            value(call);
        }
        while (!tokens.at(")")) {
            if (BEFORE_A_VALUE.stream().anyMatch(tokens::at)) {
                value(call.text(" " + tokens.take().text() + " "));
            } else if (tokens.accept("returning")) {
                call.text(" returning " + TypeTree.read(tokens).sql());
            } else if (tokens.accept("as")) {
                Token name = tokens.peek();
                tokens.label();
                call.text(" as "
                        + TrinoQuoting.identifier(
                                name.type() == Token.Type.WORD ? Ascii.toUpperCase(name.name()) : name.name()));
            } else if (tokens.peek().isAnyOf(KEYWORDS)) {
                call.text(" " + tokens.take().text());
            } else {
                throw tokens.unexpected(")");
            }
        }
        return call.text(")").build();
    }

    /** Trino takes another such function's result for JSON only where it stands bare, and an anchor may come between. */
    private void value(PhraseText call) {
        TokenReader tokens = parser.tokens();
        if (tokens.at("key")
                && (tokens.peek(1).type() == Token.Type.STRING
                        || (tokens.peek(1).isLabel() && !tokens.peek(1).is("value")))) {
            call.text(tokens.take().text() + " ");
        }
        Expr value = parser.expression();
        boolean isJson = value instanceof Expr.Phrase phrase && GIVE_JSON.contains(phrase.name());
        call.operand(value)
                .text(isJson && !tokens.at("format") && !tokens.at(":") && !tokens.at("value") ? " format json" : "");
    }
}
