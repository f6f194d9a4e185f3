package dev.ambit.trino.grammar;

import com.google.common.collect.Sets;
import dev.ambit.sql.TextTable;
import dev.ambit.sql.parse.ClauseGrammar;
import dev.ambit.sql.parse.ExpressionGrammar;
import dev.ambit.sql.parse.Grammar;
import dev.ambit.sql.parse.Keywords;
import dev.ambit.sql.parse.Lexer;
import dev.ambit.sql.parse.Parser;
import java.util.Set;

/** Trino's grammar. */
public final class TrinoGrammar implements Grammar {
    public static final TrinoGrammar INSTANCE = new TrinoGrammar();

    private static final Set<String> RESERVED = TextTable.words(TrinoGrammar.class, "reserved.txt");

    /** These may name a column, but begin a clause where an alias could stand. */
    private static final Set<String> NO_ALIASES =
            Set.of("fetch", "limit", "match_recognize", "offset", "tablesample", "window");

    private static final Keywords KEYWORDS = new Keywords(
            RESERVED,
            NO_ALIASES,
            Set.of(),
            Sets.union(RESERVED, NO_ALIASES).immutableCopy(),
            Set.of(
                    "alter",
                    "analyze",
                    "call",
                    "comment",
                    "commit",
                    "create",
                    "deallocate",
                    "delete",
                    "deny",
                    "desc",
                    "describe",
                    "drop",
                    "execute",
                    "explain",
                    "grant",
                    "insert",
                    "merge",
                    "prepare",
                    "refresh",
                    "reset",
                    "revoke",
                    "rollback",
                    "set",
                    "show",
                    "start",
                    "truncate",
                    "update",
                    "use"),
            Set.of(),
            "double quotes");

    private TrinoGrammar() {}

    @Override
    public Lexer lexer(String sql, boolean questionMarks) {
        return new TrinoLexer(sql, false);
    }

    /** For JDBC's escapes. */
    public Lexer lexerWithBraces(String sql) {
        return new TrinoLexer(sql, true);
    }

    @Override
    public Keywords keywords() {
        return KEYWORDS;
    }

    @Override
    public ExpressionGrammar expressions(Parser parser) {
        return new TrinoOperators(parser);
    }

    @Override
    public ClauseGrammar clauses(Parser parser) {
        return new TrinoClauseGrammar(parser.tokens());
    }
}
