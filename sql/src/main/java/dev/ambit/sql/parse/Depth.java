package dev.ambit.sql.parse;

import dev.ambit.error.AmbitException;
import dev.ambit.error.SqlState;
import java.util.function.Supplier;

/**
 * Bounds the height of the syntax tree, so that no later pass can overflow the stack. Nesting adds to the height. So
 * does each link of a chain such as {@code a + b + c}: the parser reads it in a loop, but builds {@code (a + b) + c}.
 */
public final class Depth {
    private final int limit;
    private final TokenReader tokens;
    private int level;
    private int deepest;

    Depth(int limit, TokenReader tokens) {
        this.limit = limit;
        this.tokens = tokens;
    }

    /** Parses something one level further down. */
    public <T> T nested(Supplier<T> content) {
        level++;
        T result = chain(content);
        level--;
        return result;
    }

    /** Parses something at this level whose {@link #link}s push only its own parts down. */
    <T> T chain(Supplier<T> content) {
        int deepestBefore = deepest;
        reach(level);
        T result = content.get();
        deepest = Math.max(deepest, deepestBefore);
        return result;
    }

    /** Notes that all of the current chain so far becomes an operand of a new node. */
    public void link() {
        reach(deepest + 1);
    }

    private void reach(int depth) {
        deepest = depth;
        if (depth > limit) {
            throw new AmbitException(SqlState.DEPTH_LIMIT, "the query is nested more than " + limit + " levels deep")
                    .at(tokens.position())
                    .withHint("Split it into common table expressions.");
        }
    }
}
