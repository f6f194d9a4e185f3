package dev.ambit.postgres.grammar;

import dev.ambit.sql.parse.ClauseGrammar;
import dev.ambit.sql.parse.ExpressionGrammar;
import dev.ambit.sql.parse.Grammar;
import dev.ambit.sql.parse.Keywords;
import dev.ambit.sql.parse.Lexer;
import dev.ambit.sql.parse.Parser;
import dev.ambit.sql.parse.TokenReader;

/** PostgreSQL's {@code SELECT}, as its manual has it. */
public final class PostgresGrammar implements Grammar {
    public static final Grammar INSTANCE = new PostgresGrammar();

    private PostgresGrammar() {}

    /** For finding JDBC's escapes. In a query itself, a brace is an error. */
    public static Lexer lexerWithBraces(String sql) {
        return PostgresLexer.withBraces(sql);
    }

    @Override
    public Lexer lexer(String sql, boolean questionMarks) {
        return new PostgresLexer(sql, questionMarks);
    }

    @Override
    public Keywords keywords() {
        return PostgresKeywords.ALL;
    }

    @Override
    public ExpressionGrammar expressions(Parser parser) {
        return new OperatorParser(parser);
    }

    @Override
    public ClauseGrammar clauses(Parser parser) {
        return new ClauseGrammar() {
            @Override
            public TokenReader tokens() {
                return parser.tokens();
            }

            @Override
            public boolean acceptOnly() {
                return tokens().accept("only");
            }
        };
    }
}
