package dev.ambit.pgwire.session;

import dev.ambit.error.AmbitException;
import dev.ambit.error.SqlState;
import dev.ambit.sql.syntax.Token;
import java.util.ArrayList;
import java.util.List;

/**
 * Finds a query's calls of {@code set_config}, which the gateway carries out by itself. It can do so only where a call is sure to run: as a
 * whole output of the outermost {@code SELECT}.
 */
final class SettingCalls {
    /** Those of {@code set_config('name', 'value', false)}. */
    private static final int TOKENS = 8;

    private SettingCalls() {}

    /** The last token is the one after the query. */
    static List<Command.Assignment> in(List<Token> tokens) {
        List<Command.Assignment> all = new ArrayList<>();
        int depth = 0;
        boolean amongOutputs = tokens.get(0).is("select");
        for (int i = 0; i < tokens.size() - 1; i++) {
            Token token = tokens.get(i);
            depth += nesting(token);
            amongOutputs &= depth > 0 || !token.is("from");
            if (token.isLabel()
                    && token.text().equals("set_config")
                    && tokens.get(i + 1).is("(")) {
                if (!amongOutputs || depth > 0 || !isPlainOutput(tokens, i)) {
                    throw new AmbitException(
                                    SqlState.UNSUPPORTED,
                                    "set_config is supported only as a whole output, with plain values")
                            .at(token.position())
                            .withHint("Write SELECT set_config('name', 'value', false), or use SET.");
                }
                all.add(new Command.Assignment(
                        tokens.get(i + 2).text(),
                        tokens.get(i + 4),
                        tokens.get(i + 6).is("true")));
            }
        }
        return all;
    }

    static int nesting(Token token) {
        return token.is("(") || token.is("[") ? 1 : token.is(")") || token.is("]") ? -1 : 0;
    }

    private static boolean isPlainOutput(List<Token> tokens, int at) {
        if (at + TOKENS >= tokens.size()) {
            return false;
        }
        Token before = tokens.get(at > 2 && tokens.get(at - 1).is(".") ? at - 3 : at - 1);
        List<Token> call = tokens.subList(at, at + TOKENS);
        return (before.is("select") || before.is(","))
                && call.get(2).type() == Token.Type.STRING
                && call.get(3).is(",")
                && (call.get(4).type() == Token.Type.STRING || call.get(4).type() == Token.Type.PARAMETER)
                && call.get(5).is(",")
                && (call.get(6).is("true") || call.get(6).is("false"))
                && call.get(7).is(")");
    }
}
