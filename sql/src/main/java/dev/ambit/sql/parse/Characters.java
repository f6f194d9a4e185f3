package dev.ambit.sql.parse;

import dev.ambit.error.AmbitException;
import dev.ambit.error.Position;
import dev.ambit.error.SqlState;
import dev.ambit.sql.syntax.Token;
import org.jspecify.annotations.Nullable;

/** The lexer's place in the text, and the line and column of the token that it is reading. */
public final class Characters {
    private final String text;
    private int offset;
    private int tokenStart;
    private int line = 1;
    private int column = 1;

    public Characters(String text) {
        this.text = text;
        // Neither can be sent to a source. With them gone, NUL can stand for the end of the text.
        while (!atEnd()) {
            int point = text.codePointAt(offset);
            if (point == 0 || Character.getType(point) == Character.SURROGATE) {
                startToken();
                throw error("the SQL holds a NUL character or half a surrogate pair");
            }
            offset += Character.charCount(point);
        }
        offset = text.startsWith("\uFEFF") ? 1 : 0;
        tokenStart = offset;
    }

    public boolean atEnd() {
        return offset >= text.length();
    }

    public char peek() {
        return peek(0);
    }

    public char peek(int ahead) {
        return offset + ahead < text.length() ? text.charAt(offset + ahead) : 0;
    }

    public char take() {
        return text.charAt(offset++);
    }

    public void skip(int count) {
        offset += count;
    }

    public int offset() {
        return offset;
    }

    public void backTo(int earlier) {
        offset = earlier;
    }

    public boolean lookingAt(String expected) {
        return text.startsWith(expected, offset);
    }

    public boolean accept(String expected) {
        boolean found = lookingAt(expected);
        offset += found ? expected.length() : 0;
        return found;
    }

    /** Takes all up to and including {@code delimiter}, and returns what stood before it; null if it never comes. */
    @Nullable
    public String takeThrough(String delimiter) {
        int end = text.indexOf(delimiter, offset);
        if (end < 0) {
            return null;
        }
        String taken = text.substring(offset, end);
        offset = end + delimiter.length();
        return taken;
    }

    /** Returns whether it passed a line break. */
    public boolean skipBlanksAndLineComments() {
        boolean lineBreak = false;
        boolean inComment = false;
        for (; !atEnd(); offset++) {
            char c = peek();
            if (c == '\n' || c == '\r') {
                lineBreak = true;
                inComment = false;
            } else if (c == '-' && peek(1) == '-') {
                inComment = true;
            } else if (!inComment && c != ' ' && c != '\t' && c != '\f') {
                break;
            }
        }
        return lineBreak;
    }

    public void startToken() {
        for (; tokenStart < offset; tokenStart++) {
            char c = text.charAt(tokenStart);
            if (c == '\n') {
                line++;
                column = 1;
            } else if (!Character.isLowSurrogate(c)) {
                column++;
            }
        }
    }

    public String tokenText() {
        return text.substring(tokenStart, offset);
    }

    /** Where the token begins. */
    public Position position() {
        return new Position(line, column);
    }

    public Token token(Token.Type type, String value) {
        return token(type, value, value);
    }

    public Token token(Token.Type type, String value, String name) {
        return new Token(type, value, name, tokenStart, offset, position());
    }

    public AmbitException error(String message) {
        return new AmbitException(SqlState.SYNTAX, message).at(position());
    }
}
