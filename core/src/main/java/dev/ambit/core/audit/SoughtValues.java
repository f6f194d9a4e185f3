package dev.ambit.core.audit;

import dev.ambit.error.AmbitException;
import dev.ambit.sql.parse.Grammar;
import dev.ambit.sql.syntax.Expr;
import dev.ambit.sql.syntax.Token;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Takes the values that a query looks for with {@code MATCHES} out of what is put on record. They are real phone numbers and the
 * like, which those who read the audit may not see. It goes by the text alone, since a refused query has no plan.
 *
 * @param sql the query, with {@code <left out>} in place of each value
 */
record SoughtValues(String sql, List<String> values) {
    private static final String LEFT_OUT = "<left out>";
    private static final Pattern NAME = Pattern.compile(Expr.Call.MATCHES, Pattern.CASE_INSENSITIVE);

    private static final Pattern PUNCTUATION = Pattern.compile("[^\\p{L}\\p{M}\\p{N}_$]");

    static SoughtValues in(String sql, Grammar grammar) {
        Matcher name = NAME.matcher(sql);
        if (!name.find()) {
            return new SoughtValues(sql, List.of());
        }
        SoughtValues cut = new SoughtValues(sql.substring(0, name.end()) + LEFT_OUT, List.of());
        try {
            List<Token> tokens = grammar.tokens(sql, false);
            // A full-width bracket or comma, or a curly quote, makes one word of the value and what stands before it.
            return tokens.stream()
                            .anyMatch(token -> token.type() == Token.Type.WORD
                                    && PUNCTUATION.matcher(token.text()).find())
                    ? cut
                    : in(sql, tokens);
        } catch (AmbitException unreadable) {
            return cut;
        }
    }

    /** A text that may repeat the values, such as the question that led to the query. */
    String takeFrom(String text) {
        return values.stream()
                .filter(value -> !value.isEmpty())
                .reduce(text, (rest, value) -> rest.replace(value, LEFT_OUT));
    }

    private static SoughtValues in(String sql, List<Token> tokens) {
        StringBuilder kept = new StringBuilder();
        List<String> values = new ArrayList<>();
        int copied = 0;
        int depth = 0;
        for (int i = 1; i < tokens.size(); i++) {
            Token token = tokens.get(i);
            Token before = tokens.get(i - 1);
            if (token.isSymbol("(")
                    && (depth > 0 || (before.isLabel() && before.text().equals(Expr.Call.MATCHES)))) {
                depth++;
            } else if (depth > 0 && token.isSymbol(")")) {
                depth--;
            } else if (depth > 0
                    && (token.type() == Token.Type.STRING
                            || token.type() == Token.Type.NUMBER
                            || (token.isLabel() && before.isSymbol(",")))) {
                kept.append(sql, copied, token.start()).append(LEFT_OUT);
                copied = token.end();
                values.add(token.text());
            }
        }
        return new SoughtValues(kept.append(sql, copied, sql.length()).toString(), values);
    }
}
