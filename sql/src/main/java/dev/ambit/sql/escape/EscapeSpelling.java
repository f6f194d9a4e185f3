package dev.ambit.sql.escape;

import dev.ambit.sql.parse.Lexer;
import java.util.Map;
import java.util.Optional;

/**
 * How a dialect spells JDBC's escapes. In a template, {@code #1} stands for the first argument, and each argument stands
 * once.
 */
public interface EscapeSpelling {
    /** The dialect's lexer, but a brace is punctuation to it. */
    Lexer lexer(String sql);

    /** The template for the escape with this keyword, such as {@code ts}. Its argument is all that follows the keyword. */
    default Optional<String> clause(String keyword) {
        return Optional.ofNullable(
                switch (keyword) {
                    case "d" -> "DATE #1";
                    case "t" -> "TIME #1";
                    case "ts" -> "TIMESTAMP #1";
                    case "oj" -> "#1";
                    case "escape" -> "ESCAPE #1";
                    case "limit" -> "LIMIT #1";
                    default -> null;
                });
    }

    /**
     * A function's templates, by their number of arguments; none if the dialect's function of that name is meant.
     *
     * @param name with any argument that is one of JDBC's keywords, as in {@code timestampadd:sql_tsi_day}
     */
    Map<Integer, String> function(String name);
}
