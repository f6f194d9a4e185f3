package dev.ambit.sql.parse;

import dev.ambit.sql.syntax.Token;

/** Splits one text into tokens. */
public interface Lexer {
    /** After the last token, it gives {@link Token.Type#END} each time. */
    Token next();
}
