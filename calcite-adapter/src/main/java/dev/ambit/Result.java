package dev.ambit;

import static java.util.Objects.requireNonNullElse;

import dev.ambit.algebra.Notice;
import dev.ambit.core.Answer;
import dev.ambit.error.AmbitException;
import dev.ambit.error.SqlState;
import dev.ambit.semantics.join.JoinPath;
import dev.ambit.semantics.metric.MetricSql;
import dev.ambit.source.value.ValueType;
import dev.ambit.source.value.Values;
import java.lang.ref.Reference;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A query's rows, streamed from the source. It holds a connection until the last row is read or it is closed. One
 * thread reads it; any thread may close it, which cancels the query. Columns are counted from 0.
 */
public final class Result implements AutoCloseable {
    /**
     * One column.
     *
     * @param typeName the type's short name in the source, such as {@code int4} or {@code _text} in PostgreSQL
     * @param javaClass the class of what {@link #value(int)} gives
     */
    public record Column(String label, String typeName, Class<?> javaClass) {}

    private interface Getter<T> {
        @Nullable
        T get(ResultSet row, int column, ValueType type) throws SQLException;
    }

    private final Answer answer;
    private final Values values;
    private final MetricSql written;
    private boolean onRow;

    Result(Answer answer, Values values, MetricSql written) {
        this.written = written;
        this.values = values;
        this.answer = answer;
    }

    public List<Column> columns() {
        return answer.columns().stream()
                .map(column -> new Column(
                        column.label(), column.typeName(), column.type().javaClass()))
                .toList();
    }

    /** How the policy shaped this answer: which scope limited its rows, and where masked values went. */
    public List<String> notices() {
        return Notice.texts(written.noticesWith(answer.notices()));
    }

    /** The caller's query, or the one that was written for their {@link MetricQuery}. It holds nothing of the policy. */
    public String sql() {
        return written.sql();
    }

    /** The joins that were found for a {@link MetricQuery}, each as {@code orders to customers via orders.customer_id}. */
    public List<String> paths() {
        return written.paths().stream().map(JoinPath::toString).toList();
    }

    /**
     * Moves to the next row, if there is one.
     *
     * @throws AmbitException if the query fails or passes a limit; a short answer never looks like a whole one
     */
    public boolean next() {
        onRow = false;
        onRow = answer.next();
        return onRow;
    }

    /** Whether a preview left rows out; known once {@link #next()} is false. */
    public boolean isTruncated() {
        return answer.isTruncated();
    }

    /** The value exactly as the source prints it. MySQL's bytes are given as {@code 0x00FF}, and its bits as a number. */
    public @Nullable String text(int column) {
        return read(column, (row, index, type) -> answer.text(column));
    }

    public @Nullable String text(String label) {
        return text(indexOf(label));
    }

    /** The value as JDBC's {@code getObject} gives it; intervals, JSON, UUIDs and enums are text. */
    public @Nullable Object value(int column) {
        return read(column, values::read);
    }

    /** The value as a number class, a {@code java.time} class, a {@code UUID}, a {@code Boolean} or a {@code String}. */
    public <T> @Nullable T value(int column, Class<T> wanted) {
        return read(column, (row, index, type) -> values.read(row, index, type, wanted));
    }

    public <T> @Nullable T value(String label, Class<T> wanted) {
        return value(indexOf(label), wanted);
    }

    @Override
    public void close() {
        answer.close();
    }

    private int indexOf(String label) {
        for (int i = 0; i < answer.columns().size(); i++) {
            if (answer.columns().get(i).label().equals(label)) {
                return i;
            }
        }
        throw new IllegalArgumentException("the result has no column \"" + label + "\"");
    }

    private <T> @Nullable T read(int column, Getter<T> getter) {
        if (!onRow) {
            throw new IllegalStateException("there is no current row: call next() first");
        }
        try {
            return getter.get(
                    answer.row(), column + 1, answer.columns().get(column).type());
        } catch (SQLException e) {
            throw new AmbitException(
                    requireNonNullElse(e.getSQLState(), SqlState.INTERNAL), String.valueOf(e.getMessage()));
        } finally {
            Reference.reachabilityFence(answer);
        }
    }
}
