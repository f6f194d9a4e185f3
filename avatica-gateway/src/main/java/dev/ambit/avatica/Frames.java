package dev.ambit.avatica;

import dev.ambit.error.AmbitException;
import dev.ambit.error.SqlState;
import dev.ambit.server.settings.ServerLimits;
import dev.ambit.source.value.ValueCodec;
import dev.ambit.source.value.ValueType;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.apache.calcite.avatica.AvaticaParameter;
import org.apache.calcite.avatica.Meta;
import org.jspecify.annotations.Nullable;

/** Cuts a result into frames. The latest is kept, since a client that lost it asks again and must not skip its rows. */
final class Frames {
    record First(Meta.Signature signature, Meta.Frame frame) {}

    /** What the stock client asks for when its user has set no fetch size. It would make 100 round trips of one. */
    private static final int STOCK_DEFAULT = 100;

    /** About what a cell costs beyond its text. */
    private static final int CELL_BYTES = 8;

    private final ResultSet rows;
    private final List<WireColumn> columns;
    private final ValueCodec values;
    private final List<ValueType> types;
    private Meta.@Nullable Frame latest;
    private long offset;
    private boolean done;
    private boolean failed;

    Frames(ResultSet rows, ValueCodec values) throws SQLException {
        this.rows = rows;
        this.columns = new ArrayList<>(WireColumn.of(rows.getMetaData(), values));
        this.values = values;
        this.types = columns.stream()
                .map(column -> values.type(column.typeName()).valueType())
                .toList();
    }

    static AmbitException gone() {
        return new AmbitException(SqlState.BAD_CURSOR, "the result is no longer open")
                .withHint("It failed, was closed or lay idle, or this is another server. Run the query again.");
    }

    /** A column with a value that its type cannot carry, such as NaN, becomes text while the client can still be told. */
    First first(String sql, List<AvaticaParameter> parameters, int wanted, ServerLimits limits) throws SQLException {
        List<@Nullable String[]> texts = new ArrayList<>();
        Meta.Frame frame = read(wanted, limits, texts);
        return new First(WireColumn.signature(sql, columns, parameters), frame);
    }

    Meta.Frame at(long asked, int wanted, ServerLimits limits) throws SQLException {
        if (failed) {
            throw gone();
        }
        if (asked == offset) {
            latest = read(wanted, limits, null);
        }
        if (latest == null || asked != latest.offset) {
            throw new AmbitException(SqlState.BAD_CURSOR, "the next frame begins at row " + offset + ", not " + asked);
        }
        return latest;
    }

    /** {@code texts} collects the rows as text, for the first frame only. */
    private Meta.Frame read(int wanted, ServerLimits limits, @Nullable List<@Nullable String[]> texts)
            throws SQLException {
        int most = wanted <= 0 || wanted == STOCK_DEFAULT ? limits.frameRows() : Math.min(wanted, limits.frameRows());
        List<@Nullable Object[]> frame = new ArrayList<>();
        try {
            long bytes = 0;
            while (!done && frame.size() < most && bytes < limits.frameBytes()) {
                done = !rows.next();
                bytes += done ? 0 : readRow(frame, texts);
            }
        } catch (SQLException | RuntimeException e) {
            // The rows read so far are lost, so no later frame may follow.
            failed = true;
            rows.close();
            throw e;
        }
        offset += frame.size();
        return new Meta.Frame(offset - frame.size(), done, Collections.<Object>unmodifiableList(frame));
    }

    /** Gives the row's size. */
    private long readRow(List<@Nullable Object[]> frame, @Nullable List<@Nullable String[]> texts) throws SQLException {
        @Nullable Object[] row = new Object[columns.size()];
        @Nullable String[] text = new String[row.length];
        frame.add(row);
        if (texts != null) {
            texts.add(text);
        }
        long bytes = (long) CELL_BYTES * row.length;
        for (int i = 0; i < row.length; i++) {
            String cell = values.text(rows, i + 1, types.get(i));
            if (cell != null) {
                text[i] = cell;
                bytes += cell.length();
                row[i] = columns.get(i).read(cell, rows, i + 1);
                if (row[i] == null) {
                    turnToText(i, frame, texts);
                }
            }
        }
        return bytes;
    }

    private void turnToText(int column, List<@Nullable Object[]> frame, @Nullable List<@Nullable String[]> texts) {
        if (texts == null) {
            throw new AmbitException(
                            SqlState.UNSUPPORTED,
                            "the column \"" + columns.get(column).label()
                                    + "\" has a value that Avatica cannot carry in its type")
                    .withHint("Cast the column to text.");
        }
        columns.set(column, columns.get(column).asText());
        for (int row = 0; row < frame.size(); row++) {
            frame.get(row)[column] = texts.get(row)[column];
        }
    }
}
