package dev.ambit.sql.parse;

import dev.ambit.sql.syntax.Token;
import java.util.ArrayList;
import java.util.List;

/** The parts of parsing in which dialects differ. */
public interface Grammar {
    /** With {@code questionMarks}, {@code ?} is a parameter and {@code ??} an operator, as in a JDBC prepared statement. */
    Lexer lexer(String sql, boolean questionMarks);

    Keywords keywords();

    /** Reads the expressions of the text that this parser is reading. */
    ExpressionGrammar expressions(Parser parser);

    /** The same for its clauses. */
    default ClauseGrammar clauses(Parser parser) {
        return parser::tokens;
    }

    /** All tokens, the last of which is {@link Token.Type#END}. */
    default List<Token> tokens(String sql, boolean questionMarks) {
        Lexer lexer = lexer(sql, questionMarks);
        List<Token> tokens = new ArrayList<>();
        do {
            tokens.add(lexer.next());
        } while (tokens.get(tokens.size() - 1).type() != Token.Type.END);
        return tokens;
    }
}
