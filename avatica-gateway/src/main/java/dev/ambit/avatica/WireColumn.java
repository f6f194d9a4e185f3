package dev.ambit.avatica;

import dev.ambit.source.value.ValueCodec;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.calcite.avatica.AvaticaParameter;
import org.apache.calcite.avatica.ColumnMetaData;
import org.apache.calcite.avatica.Meta;
import org.jspecify.annotations.Nullable;

/** A result's column as it travels. An array's {@code type} is that of its elements. */
record WireColumn(
        String label, String typeName, WireType type, boolean isArray, int precision, int scale, int displaySize) {
    /** The client prints as many digits of a second as the precision says. */
    private static final int MILLISECONDS = 3;

    static List<WireColumn> of(ResultSetMetaData source, ValueCodec values) throws SQLException {
        List<WireColumn> columns = new ArrayList<>();
        for (int i = 1; i <= source.getColumnCount(); i++) {
            String name = source.getColumnTypeName(i);
            boolean isArray = name.startsWith("_")
                    && WireType.of(values.type(name.substring(1))).fitsInArrays();
            WireType type = WireType.of(values.type(isArray ? name.substring(1) : name));
            int precision = type == WireType.TIME || type == WireType.TIMESTAMP
                    ? Math.min(source.getScale(i), MILLISECONDS)
                    : source.getPrecision(i);
            columns.add(new WireColumn(
                    source.getColumnLabel(i),
                    name,
                    type,
                    isArray,
                    precision,
                    source.getScale(i),
                    source.getColumnDisplaySize(i)));
        }
        return columns;
    }

    static Meta.Signature signature(String sql, List<WireColumn> columns, List<AvaticaParameter> parameters) {
        return new Meta.Signature(
                IntStream.range(0, columns.size())
                        .mapToObj(i -> columns.get(i).describe(i))
                        .toList(),
                sql,
                parameters,
                Map.of(),
                Meta.CursorFactory.LIST,
                Meta.StatementType.SELECT);
    }

    WireColumn asText() {
        return new WireColumn(label, typeName, WireType.TEXT, false, 0, 0, displaySize);
    }

    /** The current row's value, whose text is given. Null if this type cannot carry it. */
    @Nullable
    Object read(String text, ResultSet row, int column) throws SQLException {
        if (!isArray) {
            return type.read(text);
        }
        // Several dimensions, bounds of its own, or numbers that are not finite.
        if (text.startsWith("{{")
                || text.startsWith("[")
                || (type != WireType.TEXT && (text.contains("NaN") || text.contains("Infinity")))) {
            return null;
        }
        return Arrays.asList((Object[]) row.getArray(column).getArray());
    }

    private ColumnMetaData describe(int ordinal) {
        ColumnMetaData.AvaticaType described = isArray
                ? ColumnMetaData.array(type.asElement(typeName.substring(1)), typeName, ColumnMetaData.Rep.ARRAY)
                : type.asColumn(typeName);
        return new ColumnMetaData(
                ordinal,
                /* autoIncrement= */ false,
                /* caseSensitive= */ type == WireType.TEXT,
                /* searchable= */ true,
                /* currency= */ false,
                ResultSetMetaData.columnNullableUnknown,
                /* signed= */ type.isNumber(),
                displaySize,
                label,
                label,
                /* schemaName= */ "",
                precision,
                scale,
                /* tableName= */ "",
                /* catalogName= */ "",
                described,
                /* readOnly= */ true,
                /* writable= */ false,
                /* definitelyWritable= */ false,
                (isArray ? java.sql.Array.class : type.javaClass()).getName());
    }
}
