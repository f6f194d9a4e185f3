package dev.ambit.postgres.grammar;

import com.google.common.base.Ascii;
import com.google.common.base.Splitter;
import dev.ambit.error.Position;
import dev.ambit.sql.parse.Parser;
import dev.ambit.sql.parse.PhraseText;
import dev.ambit.sql.parse.TokenReader;
import dev.ambit.sql.syntax.Expr;
import java.util.List;
import java.util.stream.IntStream;

/** Reads a construct and spells it again as it goes. Only keywords that it was told to expect are copied. */
final class PhraseReader {
    private final Parser parser;
    private final PhraseText text;

    PhraseReader(Parser parser, String name, Position position) {
        this.parser = parser;
        this.text = new PhraseText(name, position);
    }

    /** Takes the first of the choices that comes next, if any does. Each is keywords and punctuation, with a blank between them. */
    boolean optional(String... choices) {
        TokenReader tokens = parser.tokens();
        for (String choice : choices) {
            List<String> words = Splitter.on(' ').splitToList(choice);
            if (IntStream.range(0, words.size()).allMatch(i -> tokens.peek(i).is(words.get(i)))) {
                words.forEach(tokens::expect);
                text(choice.equals(")") ? choice : " " + Ascii.toUpperCase(choice) + " ");
                return true;
            }
        }
        return false;
    }

    PhraseReader oneOf(String... choices) {
        if (!optional(choices)) {
            throw parser.tokens().unexpected(Ascii.toUpperCase(String.join(" or ", choices)));
        }
        return this;
    }

    PhraseReader list(Runnable item) {
        do {
            item.run();
        } while (optional(","));
        return this;
    }

    PhraseReader expression() {
        return operand(parser.expression());
    }

    PhraseReader type() {
        text.text(" ").type(parser.expressions.type());
        return this;
    }

    String label() {
        String name = parser.tokens().label();
        text(Quoting.identifier(name));
        return name;
    }

    PhraseReader operand(Expr value) {
        text.operand(value);
        return this;
    }

    /** For a place where the source's grammar takes only some expressions bare. */
    PhraseReader enclosed(Expr value) {
        return text("(").operand(value).text(")");
    }

    PhraseReader text(String own) {
        text.text(own);
        return this;
    }

    PhraseReader columns(List<String> labels) {
        text.columns(labels);
        return this;
    }

    Expr.Phrase build() {
        return text.build();
    }
}
