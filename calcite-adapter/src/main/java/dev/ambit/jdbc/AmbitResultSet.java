package dev.ambit.jdbc;

import dev.ambit.algebra.Notice;
import dev.ambit.core.Answer;
import dev.ambit.source.value.Values;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.util.List;
import java.util.TimeZone;
import org.apache.calcite.avatica.AvaticaResultSet;
import org.apache.calcite.avatica.AvaticaStatement;
import org.apache.calcite.avatica.QueryState;
import org.jspecify.annotations.Nullable;

/** A query's rows, with its notices as warnings. */
final class AmbitResultSet extends AvaticaResultSet {
    private final Answer answer;
    private final Values values;
    private List<String> notices;

    AmbitResultSet(
            AvaticaStatement statement,
            QueryState state,
            AvaticaSignatures.OfAnswer signature,
            ResultSetMetaData metaData,
            TimeZone timeZone)
            throws SQLException {
        super(statement, state, signature, metaData, timeZone, null);
        this.answer = signature.answer();
        this.values = new Values(
                ((AmbitConnection) statement.getConnection()).engine().values());
        this.notices = Notice.texts(answer.notices());
    }

    @Override
    protected AvaticaResultSet execute() {
        return execute2(new AnswerCursor(answer, values), columnMetaDataList);
    }

    /** Avatica would choose a getter by the column's type, and so fail on a {@code numeric} NaN. */
    @Override
    public @Nullable Object getObject(int column) throws SQLException {
        checkOpen();
        if (column < 1 || column > accessorList.size()) {
            throw new SQLException("the result has no column " + column, "22023");
        }
        return accessorList.get(column - 1).getObject();
    }

    @Override
    public @Nullable SQLWarning getWarnings() throws SQLException {
        checkOpen();
        return SqlErrors.warnings(notices);
    }

    @Override
    public void clearWarnings() {
        notices = List.of();
    }
}
