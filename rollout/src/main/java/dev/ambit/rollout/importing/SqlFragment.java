package dev.ambit.rollout.importing;

import com.google.common.collect.Maps;
import dev.ambit.sql.Dialect;
import dev.ambit.sql.syntax.Token;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A piece of imported SQL as the source's tokens, so that a name is never mistaken for part of a string or a comment. */
record SqlFragment(String sql, List<Token> tokens) {
    /** {@code text} takes the place of the tokens from {@code from} to just before {@code to}. */
    record Replacement(int from, int to, String text) {}

    static SqlFragment of(String sql, Dialect dialect) {
        List<Token> tokens = dialect.grammar().tokens(sql, false);
        return new SqlFragment(sql, tokens.subList(0, tokens.size() - 1));
    }

    Optional<String> soleName() {
        return tokens.size() == 1 && tokens.get(0).isLabel()
                ? Optional.of(tokens.get(0).name())
                : Optional.empty();
    }

    boolean is(int index, String spelling) {
        return index >= 0 && index < tokens.size() && tokens.get(index).is(spelling);
    }

    /** Whether a name stands here by itself: it is neither called, nor on either side of a dot. */
    boolean isBareName(int index) {
        return tokens.get(index).isLabel() && !is(index - 1, ".") && !is(index + 1, ".") && !is(index + 1, "(");
    }

    /** The index after the parenthesis that closes the one at {@code open}. */
    int afterClosing(int open) {
        int depth = 0;
        for (int i = open; i < tokens.size(); i++) {
            depth += is(i, "(") ? 1 : is(i, ")") ? -1 : 0;
            if (depth == 0) {
                return i + 1;
            }
        }
        throw Members.refusal("a parenthesis is not closed in " + sql);
    }

    SqlFragment part(int from, int to) {
        return new SqlFragment(sql, tokens.subList(from, to));
    }

    /** On one line and without comments, one of which could swallow whatever is put after it. */
    String text() {
        return with(List.of());
    }

    /** The text as an operand of anything. */
    String operand() {
        return tokens.size() == 1 ? text() : "(" + text() + ")";
    }

    String with(List<Replacement> replacements) {
        Map<Integer, Replacement> byStart = Maps.uniqueIndex(replacements, Replacement::from);
        StringBuilder text = new StringBuilder();
        int i = 0;
        while (i < tokens.size()) {
            Token token = tokens.get(i);
            Replacement replacement = byStart.get(i);
            text.append(i > 0 && tokens.get(i - 1).end() < token.start() ? " " : "")
                    .append(replacement == null ? sql.substring(token.start(), token.end()) : replacement.text());
            i = replacement == null ? i + 1 : replacement.to();
        }
        return text.toString();
    }
}
