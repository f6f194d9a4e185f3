package dev.ambit.postgres.grammar;

import java.util.Collection;
import java.util.StringJoiner;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Writes names and values so that PostgreSQL reads them as names and values, whatever they hold. */
public final class Quoting {
    private static final Pattern PLAIN_NAME = Pattern.compile("[a-z_][a-z0-9_]*");

    private Quoting() {}

    public static String identifier(String name) {
        return '"' + name.replace("\"", "\"\"") + '"';
    }

    /** A name as a person would type it: in quotes only if it needs them. */
    public static String identifierIfNeeded(String name) {
        return PLAIN_NAME.matcher(name).matches() && !PostgresKeywords.ALL.isRestricted(name) ? name : identifier(name);
    }

    /** A string literal that means the same with {@code standard_conforming_strings} on or off. */
    public static String string(String value) {
        String quoted = '\'' + value.replace("'", "''") + '\'';
        return value.indexOf('\\') < 0 ? quoted : 'E' + quoted.replace("\\", "\\\\");
    }

    /** The text of an array value, for a parameter. */
    public static String array(Collection<? extends @Nullable String> elements) {
        StringJoiner text = new StringJoiner(",", "{", "}");
        for (String element : elements) {
            text.add(
                    element == null
                            ? "NULL"
                            : '"' + element.replace("\\", "\\\\").replace("\"", "\\\"") + '"');
        }
        return text.toString();
    }
}
