package dev.ambit.core.engine;

import dev.ambit.algebra.Notice;
import dev.ambit.core.Answer;
import dev.ambit.core.audit.Outcome;
import dev.ambit.source.value.ResultColumn;
import java.lang.ref.Cleaner;
import java.lang.ref.Reference;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An {@link Execution} as its reader holds it, so that the garbage collector can tell when the reader has gone. */
final class StreamedAnswer implements Answer {
    static final Cleaner CLEANER = Cleaner.create();

    private final Execution execution;
    private final List<ResultColumn> columns;
    private final List<Notice> notices;
    private final Cleaner.Cleanable abandon;

    StreamedAnswer(Execution execution, List<ResultColumn> columns, List<Notice> notices) {
        this.execution = execution;
        this.columns = columns;
        this.notices = notices;
        this.abandon = CLEANER.register(this, () -> execution.close(Outcome.ABANDONED));
    }

    @Override
    public List<ResultColumn> columns() {
        return columns;
    }

    @Override
    public List<Notice> notices() {
        return notices;
    }

    @Override
    public boolean next() {
        try {
            return execution.next();
        } finally {
            Reference.reachabilityFence(this);
        }
    }

    @Override
    public ResultSet row() {
        return execution.row();
    }

    @Override
    public @Nullable String text(int column) throws SQLException {
        return execution.text(column + 1, columns.get(column).type());
    }

    @Override
    public boolean isTruncated() {
        return execution.isTruncated();
    }

    @Override
    public void close() {
        execution.close(Outcome.OK);
        abandon.clean();
    }
}
