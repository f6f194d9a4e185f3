package dev.ambit.sql.syntax;

import java.util.List;
import java.util.stream.IntStream;

/** A run of tokens, by which two subqueries can be seen to be the same. */
public final class TokenRun {
    private final List<Token> tokens;
    private final int start;
    private final int end;

    public TokenRun(List<Token> tokens, int start, int end) {
        this.tokens = tokens;
        this.start = start;
        this.end = end;
    }

    public boolean matches(TokenRun other) {
        return end - start == other.end - other.start
                && IntStream.range(0, end - start).allMatch(i -> {
                    Token mine = tokens.get(start + i);
                    Token theirs = other.tokens.get(other.start + i);
                    return mine.type() == theirs.type() && mine.text().equals(theirs.text());
                });
    }
}
