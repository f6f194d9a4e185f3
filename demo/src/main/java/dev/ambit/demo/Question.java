package dev.ambit.demo;

import java.util.List;
import java.util.regex.Pattern;

/** A question in plain words, and the SQL that answers it. */
public record Question(String id, String words, String sql) {
    private static final Pattern ENTRY =
            Pattern.compile("^-- @(\\S+)([^\\n]*)\\n(.*?)(?=^-- @|\\z)", Pattern.MULTILINE | Pattern.DOTALL);

    /** Reads a file in which each query follows a line {@code -- @id words}. */
    public static List<Question> parseAll(String text) {
        return ENTRY.matcher(text)
                .results()
                .map(entry -> new Question(
                        entry.group(1), entry.group(2).strip(), entry.group(3).strip()))
                .toList();
    }
}
