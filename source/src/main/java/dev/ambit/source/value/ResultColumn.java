package dev.ambit.source.value;

import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/**
 * One column of an answer. It does not say which table it came from, as the source's description would.
 *
 * @param typeName the type's short name in the source
 */
public record ResultColumn(String label, String typeName, ValueType type, int precision, int scale, int displaySize) {
    /** The source's types under the plan's labels. */
    public static List<ResultColumn> of(List<String> labels, ResultSetMetaData source, ValueCodec values)
            throws SQLException {
        List<ResultColumn> columns = new ArrayList<>(labels.size());
        for (int i = 1; i <= labels.size(); i++) {
            DataType type = values.type(source, i);
            columns.add(new ResultColumn(
                    labels.get(i - 1),
                    type.name(),
                    type.valueType(),
                    source.getPrecision(i),
                    source.getScale(i),
                    source.getColumnDisplaySize(i)));
        }
        return Collections.unmodifiableList(columns);
    }
}
