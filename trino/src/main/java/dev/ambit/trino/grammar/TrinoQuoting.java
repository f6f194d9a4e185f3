package dev.ambit.trino.grammar;

import com.google.common.base.Ascii;
import java.util.regex.Pattern;

/** Writes names and strings so that Trino reads back exactly what they hold. */
public final class TrinoQuoting {
    private static final Pattern PLAIN = Pattern.compile("[A-Za-z_][A-Za-z0-9_]*");
    private static final Pattern CONTROL = Pattern.compile("\\p{Cntrl}");

    private TrinoQuoting() {}

    public static String identifier(String name) {
        return '"' + name.replace("\"", "\"\"") + '"';
    }

    public static String identifierIfNeeded(String name) {
        return isPlain(name) && !TrinoGrammar.INSTANCE.keywords().isRestricted(Ascii.toLowerCase(name))
                ? name
                : identifier(name);
    }

    /** It never spans lines, so that a place in a statement can be found by counting them. */
    public static String string(String value) {
        String quoted = "'" + value.replace("'", "''") + "'";
        return CONTROL.matcher(value).find()
                ? "U&"
                        + CONTROL.matcher(quoted.replace("\\", "\\\\"))
                                .replaceAll(each ->
                                        "\\\\%04X".formatted((int) each.group().charAt(0)))
                : quoted;
    }

    static boolean isPlain(String name) {
        return PLAIN.matcher(name).matches();
    }
}
