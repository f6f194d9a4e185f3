package dev.ambit.pgwire.session;

import dev.ambit.error.AmbitException;
import dev.ambit.error.SqlState;
import dev.ambit.sql.syntax.Token;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Reads {@code COPY}, from after its first word. */
record CopyParser(Words words) {
    Command copy() {
        Map<String, List<String>> options = new HashMap<>();
        if (words.accept("binary")) {
            options.put("format", List.of("binary"));
        }
        CopiedTable table = words.accept("(") ? null : table();
        Command.Select query = table == null ? inParentheses() : table.query(null);
        if (!words.accept("to", "stdout")) {
            throw words.at("from") || words.at("to")
                    ? new AmbitException(
                            SqlState.READ_ONLY, "only COPY ... TO STDOUT is allowed: Ambit writes no table and no file")
                    : words.unexpected();
        }
        words.accept("with");
        if (words.accept("(")) {
            words.listToClose(() -> put(options, words.name(), values()));
        } else {
            while (words.left() > 0) {
                olderOption(options);
            }
        }
        return new Command.Copy(query, table, CopyFormat.of(options));
    }

    private Command.Select inParentheses() {
        Command.Select query = words.upTo(")");
        words.expect(")");
        return query;
    }

    private CopiedTable table() {
        List<String> name = new ArrayList<>();
        do {
            name.add(words.name());
        } while (words.accept("."));
        return new CopiedTable(name, words.accept("(") ? words.listToClose(words::name) : List.of());
    }

    private List<String> values() {
        if (words.at(",") || words.at(")")) {
            return List.of("true");
        } else if (words.accept("*")) {
            return CopyFormat.ALL_COLUMNS;
        }
        return words.accept("(")
                ? words.listToClose(words::name)
                : List.of(words.take(Token.Type.WORD, Token.Type.QUOTED_NAME, Token.Type.STRING, Token.Type.NUMBER));
    }

    private void olderOption(Map<String, List<String>> options) {
        if (words.at("csv") || words.at("binary")) {
            put(options, "format", List.of(words.name()));
        } else if (words.accept("header")) {
            put(options, "header", List.of("true"));
        } else if (words.accept("force", "quote", "*")) {
            put(options, "force_quote", CopyFormat.ALL_COLUMNS);
        } else if (words.accept("force", "quote")) {
            List<String> columns = new ArrayList<>();
            do {
                columns.add(words.name());
            } while (words.accept(","));
            put(options, "force_quote", columns);
        } else {
            String name = words.name();
            words.accept("as");
            put(options, name, List.of(words.take(Token.Type.STRING)));
        }
    }

    private static String put(Map<String, List<String>> options, String name, List<String> values) {
        if (options.put(name, values) != null) {
            throw new AmbitException(SqlState.SYNTAX, "conflicting or redundant options");
        }
        return name;
    }
}
