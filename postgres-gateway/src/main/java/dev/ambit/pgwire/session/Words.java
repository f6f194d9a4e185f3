package dev.ambit.pgwire.session;

import com.google.common.base.Ascii;
import dev.ambit.error.AmbitException;
import dev.ambit.error.SqlState;
import dev.ambit.sql.syntax.Token;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The tokens of one statement, and how far they have been read. */
final class Words {
    private final String text;
    private final List<Token> tokens;
    private final int start;
    private int next;

    /** The last token is the one that ends the statement, which begins at the offset {@code start} of the client's text. */
    Words(String text, int start, List<Token> tokens) {
        this.text = text;
        this.start = start;
        this.tokens = tokens;
    }

    Token peek() {
        return tokens.get(next);
    }

    String name() {
        return take(Token.Type.WORD, Token.Type.QUOTED_NAME);
    }

    String take(Token.Type... types) {
        if (!Arrays.asList(types).contains(peek().type())) {
            throw unexpected();
        }
        return tokens.get(next++).text();
    }

    /** Whether these keywords or symbols come next. */
    boolean at(String... words) {
        return next + words.length < tokens.size()
                && IntStream.range(0, words.length)
                        .allMatch(i -> tokens.get(next + i).is(words[i]));
    }

    boolean accept(String... words) {
        boolean found = at(words);
        next += found ? words.length : 0;
        return found;
    }

    void expect(String... words) {
        if (!accept(words)) {
            throw unexpected();
        }
    }

    /** One or more items between commas, and then a closing parenthesis. */
    <T> List<T> listToClose(Supplier<T> item) {
        List<T> items = new ArrayList<>();
        do {
            items.add(item.get());
        } while (accept(","));
        expect(")");
        return items;
    }

    /** How many tokens are left. */
    int left() {
        return tokens.size() - 1 - next;
    }

    Command.Select whole() {
        next = 0;
        return select(tokens.size() - 1);
    }

    Command.Select rest() {
        if (left() == 0) {
            throw unexpected();
        }
        return select(tokens.size() - 1);
    }

    /** The rest, with other text in the place of some parameters, which go by their numbers. */
    Command.Select restWith(Map<String, String> replacements) {
        List<Token> own = tokens.subList(next, tokens.size());
        Command.Select query = rest();
        if (replacements.isEmpty()) {
            return query;
        }
        StringBuilder sql = new StringBuilder();
        int copied = query.place().start();
        for (Token token : own) {
            if (token.type() == Token.Type.PARAMETER && replacements.containsKey(token.text())) {
                sql.append(text, copied, token.start()).append(replacements.get(token.text()));
                copied = token.end();
            }
        }
        return new Command.Select(
                sql.append(text, copied, peek().start()).toString(), Script.Place.NOWHERE, query.assignments());
    }

    /** All up to the next of these symbols that stands outside any further parentheses or brackets. */
    Command.Select upTo(String... symbols) {
        int end = next;
        for (int depth = 0;
                end < tokens.size() - 1 && (depth > 0 || Stream.of(symbols).noneMatch(tokens.get(end)::isSymbol));
                end++) {
            depth += SettingCalls.nesting(tokens.get(end));
        }
        if (end == next) {
            throw unexpected();
        }
        return select(end);
    }

    AmbitException unexpected() {
        return new AmbitException(
                        SqlState.SYNTAX,
                        "syntax error "
                                + (left() == 0
                                        ? "at end of input"
                                        : "at or near \"" + Ascii.truncate(peek().text(), 60, "...") + "\""))
                .at(peek().position());
    }

    private Command.Select select(int end) {
        int from = next == 0 ? start : tokens.get(next - 1).end();
        List<Token> own = tokens.subList(next, end + 1);
        next = end;
        return new Command.Select(
                text.substring(from, peek().start()), new Script.Place(text, from), SettingCalls.in(own));
    }
}
