package dev.ambit.postgres.syntax;

import com.google.common.base.Ascii;
import dev.ambit.error.AmbitException;
import dev.ambit.error.Position;
import dev.ambit.error.SqlState;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The parser's place among the tokens. They are read on demand, so a refusal does not wait for the rest. */
final class Tokens {
    private final Lexer lexer;
    private final @Nullable Position place;
    private final List<Token> read = new ArrayList<>();
    private int index;

    /** {@code place} is given to every token in place of its own, unless it is null. */
    Tokens(Lexer lexer, @Nullable Position place) {
        this.place = place;
        this.lexer = lexer;
    }

    Token peek() {
        return peek(0);
    }

    Token peek(int ahead) {
        while (index + ahead >= read.size()) {
            Token token = read();
            if (token.is("uescape")) {
                throw new AmbitException(SqlState.UNSUPPORTED, "UESCAPE is not supported").at(token.position());
            }
            read.add(token);
        }
        return read.get(index + ahead);
    }

    Token take() {
        Token token = peek();
        index++;
        return token;
    }

    Position position() {
        return peek().position();
    }

    int index() {
        return index;
    }

    /** The tokens from an earlier index up to here, as a view. */
    Spelling since(int start) {
        return new Spelling(read, start, index);
    }

    boolean at(String spelling) {
        return peek().is(spelling);
    }

    boolean at(String first, String second) {
        return at(first) && peek(1).is(second);
    }

    boolean accept(String spelling) {
        boolean found = at(spelling);
        index += found ? 1 : 0;
        return found;
    }

    boolean accept(String first, String second) {
        boolean found = at(first, second);
        index += found ? 2 : 0;
        return found;
    }

    void expect(String spelling) {
        if (!accept(spelling)) {
            throw unexpected(spelling.toUpperCase(Locale.ROOT));
        }
    }

    /** Takes whichever of the keywords comes next. */
    String expectOneOf(String... keywords) {
        for (String keyword : keywords) {
            if (accept(keyword)) {
                return keyword;
            }
        }
        throw unexpected(String.join(" or ", keywords).toUpperCase(Locale.ROOT));
    }

    String expect(Token.Type type, String description) {
        if (peek().type() != type) {
            throw unexpected(description);
        }
        return take().text();
    }

    String name() {
        if (!peek().isName()) {
            throw unexpected(peek().isLabel() ? "a name; a reserved word needs double quotes" : "a name");
        }
        return take().text();
    }

    String label() {
        if (!peek().isLabel()) {
            throw unexpected("a name");
        }
        return take().text();
    }

    /** One or more items between commas. */
    <T> List<T> list(Supplier<T> item) {
        List<T> items = new ArrayList<>();
        do {
            items.add(item.get());
        } while (accept(","));
        return items;
    }

    <T> T parenthesized(Supplier<T> content) {
        expect("(");
        T result = content.get();
        expect(")");
        return result;
    }

    AmbitException unexpected(String expected) {
        Token token = peek();
        String where = token.type() == Token.Type.END
                ? "at end of input"
                : "at or near \"" + Ascii.truncate(token.text(), 60, "...") + "\"";
        return error("syntax error " + where).withHint("Expected " + expected + ".");
    }

    AmbitException error(String message) {
        return new AmbitException(SqlState.SYNTAX, message).at(position());
    }

    AmbitException unsupported(String feature) {
        return new AmbitException(SqlState.UNSUPPORTED, feature + " is not supported").at(position());
    }

    AmbitException notReadOnly(String what) {
        return new AmbitException(
                        SqlState.READ_ONLY, what + " is not allowed: Ambit runs one read-only query at a time")
                .at(position())
                .withHint("Send a single SELECT.");
    }

    private Token read() {
        Token token = lexer.next();
        return place == null ? token : new Token(token.type(), token.text(), token.start(), token.end(), place);
    }
}
