package dev.ambit.pgwire.session;

import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Ascii;
import dev.ambit.error.AmbitException;
import dev.ambit.error.SqlState;
import dev.ambit.postgres.grammar.PostgresGrammar;
import dev.ambit.postgres.system.Type;
import dev.ambit.postgres.system.Types;
import dev.ambit.postgres.value.Arguments;
import dev.ambit.sql.parse.Parser;
import dev.ambit.sql.syntax.Expr;
import dev.ambit.sql.syntax.Token;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Reads {@code PREPARE}, {@code EXECUTE} and {@code EXPLAIN}, from after their first word. */
record PlanCommandParser(Words words) {
    /** They choose among details that Ambit's plan does not have. */
    private static final Set<String> IDLE_OPTIONS =
            Set.of("buffers", "costs", "generic_plan", "memory", "settings", "summary", "timing", "verbose", "wal");

    /** A parameter is sent with its type only if that is a common one. Any other is cast where it stands. */
    Command prepare() {
        String name = words.name();
        List<String> spelled =
                words.accept("(") ? words.listToClose(() -> words.upTo(",", ")").sql()) : List.of();
        List<Integer> types = spelled.stream().map(this::oidOf).toList();
        words.expect("as");
        Map<String, String> casts = new HashMap<>();
        for (int i = 0; i < types.size(); i++) {
            if (types.get(i) == 0 && !spelled.get(i).strip().equalsIgnoreCase("unknown")) {
                casts.put(Integer.toString(i + 1), "CAST($" + (i + 1) + " AS " + spelled.get(i) + ")");
            }
        }
        return new Command.Prepare(name, types, words.restWith(casts));
    }

    Command execute() {
        return new Command.Execute(
                words.name(),
                words.accept("(") ? words.listToClose(() -> words.upTo(",", ")").sql()) : List.of());
    }

    Command explain() {
        Map<String, String> options = new HashMap<>();
        if (!words.at("(", "select") && !words.at("(", "(") && words.accept("(")) {
            words.listToClose(() -> options.put(
                    words.name(),
                    words.at(",") || words.at(")")
                            ? "true"
                            : Ascii.toLowerCase(words.take(Token.Type.WORD, Token.Type.STRING, Token.Type.NUMBER))));
        } else {
            while (words.at("analyze") || words.at("analyse") || words.at("verbose")) {
                options.put(words.name(), "true");
            }
        }
        String format = requireNonNullElse(options.remove("format"), "text");
        options.forEach((option, value) -> {
            if (!option.matches("analy[sz]e") && !IDLE_OPTIONS.contains(option)) {
                throw new AmbitException(SqlState.SYNTAX, "unrecognized EXPLAIN option \"" + option + "\"");
            } else if (!IDLE_OPTIONS.contains(option) && !value.matches("false|off|0")) {
                throw new AmbitException(
                        SqlState.UNSUPPORTED,
                        "EXPLAIN ANALYZE is not supported, since its counts would tell of hidden rows");
            }
        });
        if (!format.matches("text|json")) {
            throw new AmbitException(SqlState.UNSUPPORTED, "EXPLAIN has only the formats TEXT and JSON");
        } else if (words.at("execute") || words.at("declare")) {
            throw new AmbitException(SqlState.UNSUPPORTED, "EXPLAIN takes only a query");
        }
        return new Command.Explain(words.rest(), format.equals("json"));
    }

    /** 0 unless it is a common type. */
    private int oidOf(String spelled) {
        if (!(Parser.expressionAt(PostgresGrammar.INSTANCE, words.peek().position(), "NULL::" + spelled)
                        .tree()
                instanceof Expr.Cast cast)) {
            throw words.unexpected();
        }
        String name = (cast.type().array() ? "_" : "") + cast.type().name();
        Type type = Types.BUILT_IN.named(name);
        return type.name().equals(name) && Arguments.isCommon(name) ? type.oid() : 0;
    }
}
