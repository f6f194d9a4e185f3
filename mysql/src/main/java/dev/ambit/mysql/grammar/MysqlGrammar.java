package dev.ambit.mysql.grammar;

import com.google.common.collect.Sets;
import dev.ambit.sql.TextTable;
import dev.ambit.sql.parse.ClauseGrammar;
import dev.ambit.sql.parse.ExpressionGrammar;
import dev.ambit.sql.parse.Grammar;
import dev.ambit.sql.parse.Keywords;
import dev.ambit.sql.parse.Lexer;
import dev.ambit.sql.parse.Parser;
import java.util.Set;

/** MySQL's grammar under its default {@code sql_mode}, which Ambit pins. */
public final class MysqlGrammar implements Grammar {
    public static final MysqlGrammar INSTANCE = new MysqlGrammar();

    private static final Set<String> RESERVED = TextTable.words(MysqlGrammar.class, "reserved.txt");

    /** MariaDB takes FULL for an alias, and would answer {@code a FULL JOIN b} with an inner join. */
    private static final Set<String> NO_ALIASES = Set.of("full", "offset");

    private static final Keywords KEYWORDS = new Keywords(
            RESERVED,
            NO_ALIASES,
            Set.of(),
            Sets.union(RESERVED, NO_ALIASES).immutableCopy(),
            Set.of(
                    "alter",
                    "analyze",
                    "begin",
                    "call",
                    "change",
                    "check",
                    "commit",
                    "create",
                    "deallocate",
                    "delete",
                    "desc",
                    "describe",
                    "do",
                    "drop",
                    "execute",
                    "explain",
                    "flush",
                    "grant",
                    "handler",
                    "insert",
                    "install",
                    "kill",
                    "load",
                    "lock",
                    "optimize",
                    "prepare",
                    "purge",
                    "rename",
                    "repair",
                    "replace",
                    "reset",
                    "revoke",
                    "rollback",
                    "savepoint",
                    "set",
                    "show",
                    "shutdown",
                    "start",
                    "truncate",
                    "unlock",
                    "update",
                    "use",
                    "xa"),
            Set.of(),
            "backticks");

    private MysqlGrammar() {}

    @Override
    public Lexer lexer(String sql, boolean questionMarks) {
        return new MysqlLexer(sql, false);
    }

    /** For JDBC's escapes. */
    public Lexer lexerWithBraces(String sql) {
        return new MysqlLexer(sql, true);
    }

    @Override
    public Keywords keywords() {
        return KEYWORDS;
    }

    @Override
    public ExpressionGrammar expressions(Parser parser) {
        return new MysqlOperators(parser);
    }

    @Override
    public ClauseGrammar clauses(Parser parser) {
        return new MysqlClauseGrammar(parser.tokens());
    }
}
