package dev.ambit.postgres;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import com.google.common.collect.ImmutableTable;
import dev.ambit.postgres.grammar.PostgresGrammar;
import dev.ambit.sql.TextTable;
import dev.ambit.sql.escape.EscapeSpelling;
import dev.ambit.sql.parse.Lexer;
import java.util.List;
import java.util.Map;

/** JDBC's escapes in PostgreSQL's SQL. The functions are listed in {@code escapes.txt}. */
final class PostgresEscapes implements EscapeSpelling {
    private static final ImmutableTable<String, Integer, String> FUNCTIONS = readFunctions();

    @Override
    public Lexer lexer(String sql) {
        return PostgresGrammar.lexerWithBraces(sql);
    }

    @Override
    public Map<Integer, String> function(String name) {
        return FUNCTIONS.row(name);
    }

    private static ImmutableTable<String, Integer, String> readFunctions() {
        ImmutableTable.Builder<String, Integer, String> functions = ImmutableTable.builder();
        for (String line : TextTable.lines(PostgresEscapes.class, "escapes.txt")) {
            List<String> parts = Splitter.on(' ').limit(2).splitToList(line);
            functions.put(
                    parts.get(0),
                    CharMatcher.is('#').countIn(parts.get(1)),
                    parts.get(1).strip());
        }
        return functions.buildOrThrow();
    }
}
