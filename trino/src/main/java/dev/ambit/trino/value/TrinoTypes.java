package dev.ambit.trino.value;

import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Ascii;
import com.google.common.primitives.Longs;
import dev.ambit.algebra.Family;
import dev.ambit.algebra.SourceType;
import dev.ambit.source.value.DataType;
import dev.ambit.source.value.ValueType;
import dev.ambit.trino.grammar.TypeTree;
import java.sql.JDBCType;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Trino's types, as the binder and as callers know them. */
public final class TrinoTypes {
    public static final SourceType VARCHAR = SourceType.of("varchar", Family.TEXT);
    public static final SourceType DOUBLE = SourceType.of("double", Family.FLOAT);
    public static final SourceType BIGINT = SourceType.of("bigint", Family.EXACT);
    public static final SourceType BYTES = SourceType.of("varbinary", Family.SOLE);

    private static final Pattern TIMESTAMP =
            Pattern.compile("TIMESTAMP '[0-9-]+(?: [0-9:]+(?:\\.([0-9]{0,12}))?)?( [A-Za-z+-].*)?'");

    private TrinoTypes() {}

    /** By its name in Trino. */
    public static SourceType named(String name) {
        return TypeTree.of(name).map(TrinoTypes::of).orElse(SourceType.UNKNOWN);
    }

    public static SourceType of(TypeTree type) {
        return switch (type.base()) {
            case "boolean" -> SourceType.BOOLEAN;
            case "tinyint", "smallint", "integer", "bigint" -> SourceType.of(type.base(), Family.EXACT);
            case "decimal" ->
                new Digits(Digits.Base.DECIMAL, type.size(0, 38) - type.size(1, 0), type.size(1, 0)).type();
            case "real", "double" -> SourceType.of(type.base(), Family.FLOAT);
            case "varchar", "char" -> SourceType.of(type.sql(), Family.TEXT);
            case "date" -> Moment.DATE.type();
            case "timestamp" -> new Moment(Moment.Kind.LOCAL, type.size(0, 3)).type();
            case "timestamp with time zone" -> new Moment(Moment.Kind.ZONED, type.size(0, 3)).type();
            case "time" -> SourceType.of(type.sql(), Family.TIME);
            case "uuid" -> SourceType.of("uuid", Family.UUID);
            case "varbinary", "ipaddress", "time with time zone" -> SourceType.of(type.sql(), Family.SOLE);
            case "interval day to second", "interval year to month" -> SourceType.of(type.base(), Family.INTERVAL);
            default -> SourceType.of(type.sql(), Family.NONE);
        };
    }

    /** The type that a cast must name to give one that holds these values; empty if that is not known. */
    public static Optional<TypeTree> declared(SourceType type) {
        return TypeTree.of(
                Digits.of(type).map(Digits::declared).orElse(type.isSameAs(SourceType.TEXT) ? "varchar" : type.name()));
    }

    /** That of a number as it is spelled. */
    public static SourceType ofNumber(String spelling) {
        String plain = Ascii.toLowerCase(spelling).replaceFirst("^-", "").replace("_", "");
        if (plain.matches("0[xob].*")) {
            return SourceType.of(Family.EXACT);
        } else if (plain.contains("e")) {
            return DOUBLE;
        }
        int point = plain.indexOf('.');
        if (point >= 0) {
            return new Digits(Digits.Base.DECIMAL, point, plain.length() - point - 1).type();
        }
        Long value = Longs.tryParse(plain);
        if (value != null && value == Integer.MAX_VALUE + 1L) {
            // Its type depends on whether the server reads a minus sign as part of it.
            return SourceType.of(Family.EXACT);
        }
        return new Digits(
                        value != null && value <= Integer.MAX_VALUE ? Digits.Base.INTEGER : Digits.Base.BIGINT,
                        plain.length(),
                        0)
                .type();
    }

    /** That of a literal such as {@code DATE '2024-01-31'}. For some types, its text gives the size. */
    public static SourceType ofLiteral(String typeName, String literal) {
        Matcher timestamp = TIMESTAMP.matcher(literal);
        if (timestamp.matches()) {
            return new Moment(
                            timestamp.group(2) == null ? Moment.Kind.LOCAL : Moment.Kind.ZONED,
                            requireNonNullElse(timestamp.group(1), "").length())
                    .type();
        } else if (literal.matches("DECIMAL '-?[0-9]+(\\.[0-9]*)?'")) {
            String number = literal.replaceAll("[^0-9.]", "");
            return ofNumber(number.contains(".") ? number : number + ".");
        } else if (literal.matches("TIME '[0-9:.]+'")) {
            return SourceType.of(Family.TIME);
        }
        return typeName.matches("decimal|time|timestamp")
                ? SourceType.UNKNOWN
                : typeName.equals("char") ? SourceType.of(Family.TEXT) : named(typeName);
    }

    /** By a name as the catalog or the driver gives it. The short name of an array, a map or a row is its whole text. */
    public static DataType dataType(String given) {
        Optional<TypeTree> type = TypeTree.of(given);
        String base = type.map(TypeTree::base).orElse("");
        String name = type.filter(known -> known.parts().isEmpty())
                .map(TypeTree::base)
                .orElse(given);
        return switch (base) {
            case "boolean" -> new DataType(name, name, ValueType.BOOLEAN, JDBCType.BOOLEAN);
            case "tinyint", "smallint" -> new DataType(name, name, ValueType.SMALLINT, JDBCType.SMALLINT);
            case "integer" -> new DataType(name, name, ValueType.INTEGER, JDBCType.INTEGER);
            case "bigint" -> new DataType(name, name, ValueType.BIGINT, JDBCType.BIGINT);
            case "decimal" -> new DataType(name, name, ValueType.NUMERIC, JDBCType.NUMERIC);
            case "real" -> new DataType(name, name, ValueType.REAL, JDBCType.REAL);
            case "double" -> new DataType(name, name, ValueType.DOUBLE, JDBCType.DOUBLE);
            case "char" -> new DataType(name, name, ValueType.CHAR, JDBCType.CHAR);
            case "varchar" -> new DataType(name, name, ValueType.TEXT, JDBCType.VARCHAR);
            case "varbinary" -> new DataType(name, name, ValueType.BYTES, JDBCType.VARBINARY);
            case "date" -> new DataType(name, name, ValueType.DATE, JDBCType.DATE);
            case "time" -> new DataType(name, name, ValueType.TIME, JDBCType.TIME);
            case "time with time zone" -> new DataType(name, name, ValueType.TIME, JDBCType.TIME_WITH_TIMEZONE);
            case "timestamp" -> new DataType(name, name, ValueType.TIMESTAMP, JDBCType.TIMESTAMP);
            case "timestamp with time zone" ->
                new DataType(name, name, ValueType.TIMESTAMP, JDBCType.TIMESTAMP_WITH_TIMEZONE);
            case "array" -> new DataType(name, name, ValueType.ARRAY, JDBCType.ARRAY);
            default -> new DataType(name, name, ValueType.TEXT, JDBCType.OTHER);
        };
    }
}
