package dev.ambit.core;

import dev.ambit.algebra.Notice;
import dev.ambit.source.value.ResultColumn;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A query's rows as they arrive. Its connection goes back after the last row, on an error, on {@link #close()}, or when
 * the garbage collector finds it dropped.
 */
public interface Answer extends AutoCloseable {
    List<ResultColumn> columns();

    List<Notice> notices();

    /** False only after the whole answer, or as much as was asked for: after a failure it throws again. */
    boolean next();

    /** The driver's current row, for its getters. It leads to the connection, so it must never reach a caller. */
    ResultSet row();

    /** The text of one of the current row's values, which are counted from 0. */
    @Nullable
    String text(int column) throws SQLException;

    /** Whether there were more rows than were asked for; known once {@link #next()} is false. */
    boolean isTruncated();

    @Override
    void close();
}
