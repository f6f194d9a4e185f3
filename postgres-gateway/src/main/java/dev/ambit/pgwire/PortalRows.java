package dev.ambit.pgwire;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ambit.algebra.Notice;
import dev.ambit.core.Answer;
import dev.ambit.error.AmbitException;
import dev.ambit.error.SqlState;
import dev.ambit.pgwire.protocol.FieldDescription;
import dev.ambit.postgres.system.Types;
import java.sql.SQLException;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A result that is being sent. */
interface PortalRows {
    List<FieldDescription> columns();

    boolean next();

    /** The current row's value as PostgreSQL's text, in UTF-8. */
    byte @Nullable [] text(int column);

    /** Passes all that are left, and gives their number. */
    default long skip() {
        long count = 0;
        while (next()) {
            count++;
        }
        return count;
    }

    default List<String> notices() {
        return List.of();
    }

    default boolean mayHoldConnection() {
        return false;
    }

    /** Gets the next row ready, if that may take a fetch from the source. */
    default void prefetch() {}

    default void close() {}

    /** The source's rows, whose bytes are passed on as they came. */
    final class OfSource implements PortalRows {
        private final Answer answer;
        private final List<FieldDescription> columns;
        private final Runnable onFirstRow;
        private final BitSet isBytea = new BitSet();
        private boolean hasBegun;
        private boolean isOnNextRow;

        OfSource(Answer answer, List<FieldDescription> columns, Runnable onFirstRow) {
            this.answer = answer;
            this.columns = columns;
            this.onFirstRow = onFirstRow;
            for (int i = 0; i < columns.size(); i++) {
                isBytea.set(i, columns.get(i).type().name().equals("bytea"));
            }
        }

        @Override
        public List<FieldDescription> columns() {
            return columns;
        }

        @Override
        public boolean next() {
            boolean found = isOnNextRow || answer.next();
            isOnNextRow = false;
            if (found && !hasBegun) {
                hasBegun = true;
                onFirstRow.run();
            }
            return found;
        }

        @Override
        public void prefetch() {
            try {
                isOnNextRow = isOnNextRow || answer.next();
            } catch (AmbitException e) {
                // The answer repeats its error when the client asks for that row.
            }
        }

        @Override
        public boolean mayHoldConnection() {
            return true;
        }

        @Override
        public byte @Nullable [] text(int column) {
            try {
                if (isBytea.get(column)) {
                    // For this type alone, the driver's bytes are not those of the text.
                    String text = answer.row().getString(column + 1);
                    return text == null ? null : text.getBytes(UTF_8);
                }
                return answer.row().getBytes(column + 1);
            } catch (SQLException e) {
                // Another thread has ended the answer. To move on throws its reason, which says more.
                answer.next();
                throw new AmbitException(SqlState.CANCELLED, "the result was closed while it was read", e);
            }
        }

        @Override
        public List<String> notices() {
            return Notice.texts(answer.notices());
        }

        @Override
        public void close() {
            answer.close();
        }
    }

    /** Rows of text that the gateway gives by itself. */
    final class Listed implements PortalRows {
        private final List<FieldDescription> columns;
        private final List<List<String>> rows;
        private int current = -1;

        Listed(List<String> labels, String type, List<List<String>> rows) {
            this.columns = labels.stream()
                    .map(label -> new FieldDescription(label, Types.BUILT_IN.named(type), -1, 0, 0))
                    .toList();
            this.rows = rows;
        }

        @Override
        public List<FieldDescription> columns() {
            return columns;
        }

        @Override
        public boolean next() {
            return ++current < rows.size();
        }

        @Override
        public byte[] text(int column) {
            return rows.get(current).get(column).getBytes(UTF_8);
        }
    }
}
