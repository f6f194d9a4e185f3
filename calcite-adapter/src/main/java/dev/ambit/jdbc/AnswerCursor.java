package dev.ambit.jdbc;

import dev.ambit.core.Answer;
import dev.ambit.error.AmbitException;
import dev.ambit.source.value.Values;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Calendar;
import java.util.List;
import org.apache.calcite.avatica.ColumnMetaData;
import org.apache.calcite.avatica.util.ArrayImpl;
import org.apache.calcite.avatica.util.Cursor;

/** An answer as Avatica's cursor. No row is copied. */
final class AnswerCursor implements Cursor {
    private final Answer answer;
    private final Values values;

    AnswerCursor(Answer answer, Values values) {
        this.values = values;
        this.answer = answer;
    }

    @Override
    public List<Accessor> createAccessors(List<ColumnMetaData> columns, Calendar calendar, ArrayImpl.Factory arrays) {
        List<Accessor> accessors = new ArrayList<>(columns.size());
        for (int column = 1; column <= columns.size(); column++) {
            accessors.add(new ColumnAccessor(answer, values, column));
        }
        return accessors;
    }

    @Override
    public boolean next() throws SQLException {
        try {
            return answer.next();
        } catch (AmbitException e) {
            throw SqlErrors.of(e);
        }
    }

    @Override
    public boolean wasNull() throws SQLException {
        return answer.row().wasNull();
    }

    @Override
    public void close() {
        answer.close();
    }
}
