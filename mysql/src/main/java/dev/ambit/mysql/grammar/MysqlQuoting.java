package dev.ambit.mysql.grammar;

import com.google.common.base.Ascii;
import java.util.regex.Pattern;

/** Writes names and strings so that the server reads back exactly what they hold. */
public final class MysqlQuoting {
    private static final Pattern PLAIN = Pattern.compile("[A-Za-z_][A-Za-z0-9_]*");

    private MysqlQuoting() {}

    public static String identifier(String name) {
        return '`' + name.replace("`", "``") + '`';
    }

    public static String identifierIfNeeded(String name) {
        return PLAIN.matcher(name).matches()
                        && !MysqlGrammar.INSTANCE.keywords().isRestricted(Ascii.toLowerCase(name))
                ? name
                : identifier(name);
    }

    public static String string(String value) {
        return "'" + value.replace("\\", "\\\\").replace("'", "''").replace("\0", "\\0") + "'";
    }
}
