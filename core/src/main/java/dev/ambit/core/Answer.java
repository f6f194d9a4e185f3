package dev.ambit.core;

import dev.ambit.source.value.ResultColumn;
import java.sql.ResultSet;
import java.util.List;

/**
 * A query's rows as they arrive. Its connection goes back after the last row, on an error, on {@link #close()}, or when
 * the garbage collector finds it dropped.
 */
public interface Answer extends AutoCloseable {
    List<ResultColumn> columns();

    List<String> notices();

    /** False only after the whole answer, or as much as was asked for: after a failure it throws again. */
    boolean next();

    /** The driver's current row, for its getters. It leads to the connection, so it must never reach a caller. */
    ResultSet row();

    /** Whether there were more rows than were asked for; known once {@link #next()} is false. */
    boolean isTruncated();

    @Override
    void close();
}
