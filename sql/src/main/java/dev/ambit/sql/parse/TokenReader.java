package dev.ambit.sql.parse;

import com.google.common.base.Ascii;
import dev.ambit.error.AmbitException;
import dev.ambit.error.Position;
import dev.ambit.error.SqlState;
import dev.ambit.sql.syntax.Token;
import dev.ambit.sql.syntax.TokenRun;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The parser's place among the tokens. They are read on demand, so a refusal does not wait for the rest. */
public final class TokenReader {
    private final Lexer lexer;
    private final Keywords keywords;
    private final @Nullable Position place;
    private final List<Token> read = new ArrayList<>();
    private int index;

    /** Unless {@code place} is null, every token reports it as its position. */
    TokenReader(Lexer lexer, Keywords keywords, @Nullable Position place) {
        this.keywords = keywords;
        this.place = place;
        this.lexer = lexer;
    }

    /** For a text that is no query, such as a type's name in a catalog. */
    public static TokenReader of(Grammar grammar, String text) {
        return new TokenReader(grammar.lexer(text, false), grammar.keywords(), null);
    }

    Keywords keywords() {
        return keywords;
    }

    public Token peek() {
        return peek(0);
    }

    public Token peek(int ahead) {
        while (index + ahead >= read.size()) {
            read.add(read());
        }
        return read.get(index + ahead);
    }

    public Token take() {
        Token token = peek();
        index++;
        return token;
    }

    public Position position() {
        return peek().position();
    }

    int index() {
        return index;
    }

    /** The offset after the last token that was taken. */
    int end() {
        return read.get(index - 1).end();
    }

    /** The tokens from an earlier index up to here, as a view. */
    TokenRun since(int start) {
        return new TokenRun(read, start, index);
    }

    public boolean at(String spelling) {
        return peek().is(spelling);
    }

    public boolean at(String first, String second) {
        return at(first) && peek(1).is(second);
    }

    /** Whether the next token can name a table or a column. */
    public boolean atName() {
        return peek().isLabel() && !peek().isAnyOf(keywords.reserved()) && !peek().isAnyOf(keywords.functionOnly());
    }

    public boolean atFunctionName() {
        return peek().isLabel() && !peek().isAnyOf(keywords.reserved()) && !peek().isAnyOf(keywords.columnOnly());
    }

    public boolean accept(String spelling) {
        boolean found = at(spelling);
        index += found ? 1 : 0;
        return found;
    }

    public boolean accept(String first, String second) {
        boolean found = at(first, second);
        index += found ? 2 : 0;
        return found;
    }

    public void expect(String spelling) {
        if (!accept(spelling)) {
            throw unexpected(spelling.toUpperCase(Locale.ROOT));
        }
    }

    /** Takes whichever of the keywords comes next. */
    public String expectOneOf(String... keywords) {
        for (String keyword : keywords) {
            if (accept(keyword)) {
                return keyword;
            }
        }
        throw unexpected(String.join(" or ", keywords).toUpperCase(Locale.ROOT));
    }

    public String expect(Token.Type type, String description) {
        if (peek().type() != type) {
            throw unexpected(description);
        }
        return take().text();
    }

    public String name() {
        if (!atName()) {
            throw unexpected(peek().isLabel() ? "a name; a reserved word needs " + keywords.quotes() : "a name");
        }
        return take().name();
    }

    public String label() {
        if (!peek().isLabel()) {
            throw unexpected("a name");
        }
        return take().name();
    }

    /** One or more items between commas. */
    public <T> List<T> list(Supplier<T> item) {
        List<T> items = new ArrayList<>();
        do {
            items.add(item.get());
        } while (accept(","));
        return items;
    }

    public <T> T parenthesized(Supplier<T> content) {
        expect("(");
        T result = content.get();
        expect(")");
        return result;
    }

    public AmbitException unexpected(String expected) {
        Token token = peek();
        String where = token.type() == Token.Type.END
                ? "at end of input"
                : "at or near \"" + Ascii.truncate(token.text(), 60, "...") + "\"";
        return error("syntax error " + where).withHint("Expected " + expected + ".");
    }

    public AmbitException error(String message) {
        return new AmbitException(SqlState.SYNTAX, message).at(position());
    }

    public AmbitException unsupported(String feature) {
        return new AmbitException(SqlState.UNSUPPORTED, feature + " is not supported").at(position());
    }

    public AmbitException notReadOnly(String what) {
        return new AmbitException(
                        SqlState.READ_ONLY, what + " is not allowed: Ambit runs one read-only query at a time")
                .at(position())
                .withHint("Send a single SELECT.");
    }

    private Token read() {
        Token token = lexer.next();
        return place == null
                ? token
                : new Token(token.type(), token.text(), token.name(), token.start(), token.end(), place);
    }
}
