package dev.ambit.postgres.grammar;

import dev.ambit.error.Position;
import dev.ambit.sql.parse.Parser;
import dev.ambit.sql.parse.TokenReader;
import dev.ambit.sql.syntax.Expr;
import dev.ambit.sql.syntax.SortKey;
import dev.ambit.sql.syntax.Token;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * Reads {@code JSON_ARRAYAGG} and {@code JSON_OBJECTAGG}. Each becomes a phrase whose first operand is an ordinary call, and whose rest is what
 * stands last inside that call's parentheses.
 */
record JsonAggregateParser(Parser parser) {
    /** From after its opening parenthesis. */
    Expr call(Token keyword) {
        TokenReader tokens = parser.tokens();
        Position position = keyword.position();
        List<Expr.Argument> arguments = new ArrayList<>(List.of(value()));
        if (keyword.is("json_objectagg")) {
            tokens.expectOneOf(":", "value");
            arguments.add(value());
        }
        List<SortKey> order = parser.orderBy();
        PhraseReader tail = new PhraseReader(parser, keyword.text(), position);
        SqlJsonParser.endOfContainer(tail);
        tokens.expect(")");
        Expr.Phrase rest = tail.build();
        Expr call = parser.operands().finishCall(List.of(keyword.text()), arguments, order, position);
        return new Expr.Phrase(
                keyword.text(),
                Stream.concat(Stream.of(""), rest.pieces().stream()).toList(),
                Stream.concat(Stream.of(call), rest.operands().stream()).toList(),
                List.of(),
                position);
    }

    private Expr.Argument value() {
        Expr value = parser.expression();
        Position position = value.position();
        return new Expr.Argument(
                null,
                false,
                parser.tokens().accept("format", "json")
                        ? new Expr.Cast(value, BuiltIns.type("json", List.of(), position), position)
                        : value);
    }
}
