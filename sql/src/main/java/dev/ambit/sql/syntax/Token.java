package dev.ambit.sql.syntax;

import dev.ambit.error.Position;
import java.util.Set;

/**
 * One token.
 *
 * @param text a word in lower case, a name or a string decoded, anything else as spelled
 * @param name what a word or a quoted name names, which keeps its case in some dialects
 * @param start the offset of its first character
 * @param end the offset after its last
 */
public record Token(Type type, String text, String name, int start, int end, Position position) {
    /** What a token is. */
    public enum Type {
        /** A keyword, or a name without quotes. */
        WORD,
        QUOTED_NAME,
        STRING,
        BITS,
        NUMBER,
        PARAMETER,
        OPERATOR,
        PUNCTUATION,
        END
    }

    public boolean isSymbol(String symbol) {
        return (type == Type.PUNCTUATION || type == Type.OPERATOR) && text.equals(symbol);
    }

    /** Whether this is the given keyword or symbol. */
    public boolean is(String spelling) {
        return (type == Type.WORD || type == Type.PUNCTUATION || type == Type.OPERATOR) && text.equals(spelling);
    }

    public boolean isAnyOf(Set<String> keywords) {
        return type == Type.WORD && keywords.contains(text);
    }

    /** Whether it can follow {@code AS} or a dot, where even reserved words are names. */
    public boolean isLabel() {
        return type == Type.WORD || type == Type.QUOTED_NAME;
    }
}
