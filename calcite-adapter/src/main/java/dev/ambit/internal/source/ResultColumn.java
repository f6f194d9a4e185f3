package dev.ambit.internal.source;

import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/**
 * One column of an answer. It does not say which table it came from, as the source's description would.
 *
 * @param typeName the type's short name in PostgreSQL
 */
public record ResultColumn(String label, String typeName, ValueType type, int precision, int scale, int displaySize) {
    /** The source's types under the plan's labels. */
    public static List<ResultColumn> of(List<String> labels, ResultSetMetaData source) throws SQLException {
        List<ResultColumn> columns = new ArrayList<>(labels.size());
        for (int i = 1; i <= labels.size(); i++) {
            String typeName = shortName(source.getColumnTypeName(i));
            columns.add(new ResultColumn(
                    labels.get(i - 1),
                    typeName,
                    ValueType.of(typeName),
                    source.getPrecision(i),
                    source.getScale(i),
                    source.getColumnDisplaySize(i)));
        }
        return Collections.unmodifiableList(columns);
    }

    /** The driver qualifies a type that is off the search path, and calls an integer with a sequence a serial. */
    static String shortName(String driverName) {
        int dot = driverName.indexOf("\".\"");
        return switch (driverName) {
            case "smallserial" -> "int2";
            case "serial" -> "int4";
            case "bigserial" -> "int8";
            default -> dot < 0 ? driverName : driverName.substring(dot + 3, driverName.length() - 1);
        };
    }
}
