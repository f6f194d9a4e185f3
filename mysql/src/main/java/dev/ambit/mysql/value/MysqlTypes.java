package dev.ambit.mysql.value;

import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import dev.ambit.algebra.Family;
import dev.ambit.algebra.SourceType;
import dev.ambit.source.value.DataType;
import dev.ambit.source.value.ValueType;
import java.sql.JDBCType;
import java.time.YearMonth;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** MySQL's types, as the binder and as callers know them. A type without a family, such as JSON or bytes, may fail to convert to any other. */
public final class MysqlTypes {
    /** Applications keep booleans in this type, and it is shown as one. */
    public static final String ONE_BIT = "bit(1)";

    public static final SourceType DATE = SourceType.of("date", Family.DATETIME);
    public static final SourceType DATETIME = SourceType.of("datetime", Family.DATETIME);
    public static final SourceType TIME = SourceType.of("time", Family.TIME);
    public static final SourceType DOUBLE = SourceType.of("double", Family.FLOAT);
    public static final SourceType BYTES = SourceType.of("bytes", Family.NONE);
    public static final SourceType JSON = SourceType.of("json", Family.NONE);

    /** A given string that is a valid date, and so can be compared with one. */
    public static final SourceType DATE_TEXT = SourceType.of("date text", Family.TEXT);

    public static final int FEW_WILDCARDS = 100;

    /** A given string with more than {@link #FEW_WILDCARDS} of {@code %}. As a pattern, it could exhaust the server's stack. */
    public static final SourceType WILD_TEXT = SourceType.of("wild text", Family.TEXT);

    /** The collation follows. Two texts that are distinct under one may be equal under another. */
    private static final String STORED_TEXT = "text in ";

    private static final Pattern DATE_FORM = Pattern.compile(
            "([1-9]\\d{3})-(\\d\\d)-(\\d\\d)([ T]([01]\\d|2[0-3]):[0-5]\\d(:[0-5]\\d(\\.\\d{1,6})?)?)?");

    private static final Map<String, Integer> WHOLE_DIGITS =
            Map.of("tinyint", 3, "smallint", 5, "mediumint", 8, "int", 10, "bigint", 20);

    private MysqlTypes() {}

    /** By a name as the catalog or the driver gives it, such as {@code int unsigned}. */
    public static DataType dataType(String given) {
        String name = Ascii.toLowerCase(given).replace("integer", "int").replaceFirst("^boolean$", "tinyint");
        return switch (name.replaceFirst("^(decimal|float|double) unsigned", "$1")) {
            case "tinyint", "tinyint unsigned", "smallint", "year" ->
                new DataType(name, name, ValueType.SMALLINT, JDBCType.SMALLINT);
            case "smallint unsigned", "mediumint", "mediumint unsigned", "int" ->
                new DataType(name, name, ValueType.INTEGER, JDBCType.INTEGER);
            case "int unsigned", "bigint" -> new DataType(name, name, ValueType.BIGINT, JDBCType.BIGINT);
            case ONE_BIT -> new DataType(name, name, ValueType.BOOLEAN, JDBCType.BOOLEAN);
            case "bigint unsigned", "decimal", "bit" -> new DataType(name, name, ValueType.NUMERIC, JDBCType.NUMERIC);
            case "float" -> new DataType(name, name, ValueType.REAL, JDBCType.REAL);
            case "double" -> new DataType(name, name, ValueType.DOUBLE, JDBCType.DOUBLE);
            case "char" -> new DataType(name, name, ValueType.CHAR, JDBCType.CHAR);
            case "varchar", "tinytext", "text", "mediumtext", "longtext" ->
                new DataType(name, name, ValueType.TEXT, JDBCType.VARCHAR);
            case "date" -> new DataType(name, name, ValueType.DATE, JDBCType.DATE);
            case "datetime", "timestamp" -> new DataType(name, name, ValueType.TIMESTAMP, JDBCType.TIMESTAMP);
            case "binary",
                    "varbinary",
                    "tinyblob",
                    "blob",
                    "mediumblob",
                    "longblob",
                    "geometry",
                    "point",
                    "linestring",
                    "polygon" -> new DataType(name, name, ValueType.BYTES, JDBCType.VARBINARY);
            // Among these is TIME, which may be longer than a day.
            default -> new DataType(name, name, ValueType.TEXT, JDBCType.OTHER);
        };
    }

    /** That of a stored column. */
    public static SourceType sourceType(DataType type, int precision, int scale, String collation) {
        String base = type.name().replace(" unsigned", "");
        boolean isUnsigned = !base.equals(type.name());
        Integer digits = WHOLE_DIGITS.get(base);
        if (digits != null) {
            return new Magnitude(Magnitude.Kind.of(true, isUnsigned), digits, 0).type();
        }
        return switch (base) {
            case "year" -> new Magnitude(Magnitude.Kind.UNSIGNED, 4, 0).type();
            case ONE_BIT -> new Magnitude(Magnitude.Kind.UNSIGNED, 1, 0).type();
            case "decimal" -> new Magnitude(Magnitude.Kind.of(false, isUnsigned), precision - scale, scale).type();
            case "float", "double" -> DOUBLE;
            case "char", "varchar", "tinytext", "text", "mediumtext", "longtext", "enum", "set" ->
                SourceType.of(STORED_TEXT + collation, Family.TEXT);
            case "date" -> DATE;
            case "datetime", "timestamp" -> DATETIME;
            case "time" -> TIME;
            case "json" -> JSON;
            default -> type.valueType() == ValueType.BYTES ? BYTES : SourceType.of(base, Family.NONE);
        };
    }

    /** Whether this is a column's text in a character set other than UTF-8. */
    public static boolean isLocalText(SourceType type) {
        return type.name().startsWith(STORED_TEXT) && !type.name().startsWith(STORED_TEXT + "utf8");
    }

    public static SourceType ofString(String value) {
        Matcher date = DATE_FORM.matcher(value);
        if (!date.matches()) {
            return CharMatcher.is('%').countIn(value) > FEW_WILDCARDS ? WILD_TEXT : SourceType.TEXT;
        }
        int month = Integer.parseInt(date.group(2));
        return month >= 1
                        && month <= 12
                        && YearMonth.of(Integer.parseInt(date.group(1)), month)
                                .isValidDay(Integer.parseInt(date.group(3)))
                ? DATE_TEXT
                : SourceType.TEXT;
    }

    /** That of a number as it is spelled. */
    public static SourceType ofNumber(String spelling) {
        if (spelling.contains("e") || spelling.contains("E")) {
            return DOUBLE;
        }
        boolean isNegative = spelling.startsWith("-");
        int point = spelling.indexOf('.');
        int digits = (point < 0 ? spelling.length() : point) - (isNegative ? 1 : 0);
        if (spelling.length() > 40 || (point < 0 && digits > 18)) {
            return SourceType.of(Family.EXACT);
        }
        return point < 0
                ? new Magnitude(isNegative ? Magnitude.Kind.SIGNED : Magnitude.Kind.NATURAL, digits, 0).type()
                : Magnitude.decimal(digits, spelling.length() - point - 1);
    }
}
