package dev.ambit.sql;

import dev.ambit.sql.parse.Grammar;
import dev.ambit.sql.syntax.Token;
import java.util.ArrayList;
import java.util.List;

/**
 * The model's own SQL, made ready for a JDBC driver.
 *
 * @param names what each {@code ?} in {@code jdbcSql} stands for
 */
public record NamedParameters(String jdbcSql, List<String> names) {

    /** Turns each {@code :name} outside strings and comments into {@code ?}. */
    public static NamedParameters parse(Grammar grammar, String sql) {
        List<Token> tokens = grammar.tokens(sql, false);
        StringBuilder text = new StringBuilder();
        List<String> names = new ArrayList<>();
        int copied = 0;
        for (int i = 0; i + 1 < tokens.size(); i++) {
            Token token = tokens.get(i);
            Token next = tokens.get(i + 1);
            if (token.isSymbol(":") && next.type() == Token.Type.WORD && next.start() == token.end()) {
                text.append(sql, copied, token.start()).append('?');
                names.add(next.text());
                copied = next.end();
            } else if (token.type() == Token.Type.OPERATOR) {
                text.append(sql, copied, token.start()).append(token.text().replace("?", "??"));
                copied = token.end();
            }
        }
        return new NamedParameters(text.append(sql, copied, sql.length()).toString(), List.copyOf(names));
    }
}
