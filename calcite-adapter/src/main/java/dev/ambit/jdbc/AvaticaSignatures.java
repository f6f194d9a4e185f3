package dev.ambit.jdbc;

import dev.ambit.core.Answer;
import dev.ambit.source.value.ResultColumn;
import dev.ambit.source.value.ValueType;
import java.sql.ResultSetMetaData;
import java.sql.Types;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.apache.calcite.avatica.AvaticaParameter;
import org.apache.calcite.avatica.ColumnMetaData;
import org.apache.calcite.avatica.Meta;

/** Avatica's descriptions of statements and their columns. */
final class AvaticaSignatures {
    /** The source gives a parameter its type only when the query runs. */
    private static final AvaticaParameter PARAMETER =
            new AvaticaParameter(false, 0, 0, Types.OTHER, "unknown", Object.class.getName(), "?");

    /** Carries a running query through Avatica to the result set that is made for it. */
    static final class OfAnswer extends Meta.Signature {
        private final Answer answer;

        OfAnswer(String sql, Answer answer) {
            super(
                    describe(answer.columns()),
                    sql,
                    List.of(),
                    Map.of(),
                    Meta.CursorFactory.LIST,
                    Meta.StatementType.SELECT);
            this.answer = answer;
        }

        Answer answer() {
            return answer;
        }
    }

    private AvaticaSignatures() {}

    static Meta.Signature prepared(String sql, int parameters) {
        return of(sql, List.of(), Collections.nCopies(parameters, PARAMETER));
    }

    static Meta.Signature described(String sql, List<ResultColumn> columns) {
        return of(sql, describe(columns), List.of());
    }

    private static Meta.Signature of(String sql, List<ColumnMetaData> columns, List<AvaticaParameter> parameters) {
        return new Meta.Signature(
                columns, sql, parameters, Map.of(), Meta.CursorFactory.LIST, Meta.StatementType.SELECT);
    }

    private static List<ColumnMetaData> describe(List<ResultColumn> columns) {
        List<ColumnMetaData> described = new ArrayList<>(columns.size());
        for (ResultColumn column : columns) {
            ValueType type = column.type();
            described.add(new ColumnMetaData(
                    described.size(),
                    /* autoIncrement= */ false,
                    /* caseSensitive= */ type.javaClass() == String.class,
                    /* searchable= */ true,
                    /* currency= */ false,
                    ResultSetMetaData.columnNullableUnknown,
                    /* signed= */ type.isNumber(),
                    column.displaySize(),
                    column.label(),
                    column.label(),
                    /* schemaName= */ "",
                    column.precision(),
                    column.scale(),
                    /* tableName= */ "",
                    /* catalogName= */ "",
                    ColumnMetaData.scalar(type.jdbcType(), column.typeName(), ColumnMetaData.Rep.OBJECT),
                    /* readOnly= */ true,
                    /* writable= */ false,
                    /* definitelyWritable= */ false,
                    type.javaClass().getName()));
        }
        return described;
    }
}
