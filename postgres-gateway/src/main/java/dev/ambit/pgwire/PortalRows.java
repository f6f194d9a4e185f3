package dev.ambit.pgwire;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ambit.core.Answer;
import dev.ambit.error.AmbitException;
import dev.ambit.error.SqlState;
import dev.ambit.pgwire.protocol.FieldDescription;
import dev.ambit.postgres.system.Types;
import java.sql.SQLException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A result that is being sent. */
sealed interface PortalRows {
    List<FieldDescription> columns();

    boolean next();

    /** The current row's value as PostgreSQL's text, in UTF-8. */
    byte @Nullable [] text(int column);

    default List<String> notices() {
        return List.of();
    }

    default void close() {}

    /** The source's rows, whose bytes are passed on as they came. */
    record OfSource(Answer answer, List<FieldDescription> columns) implements PortalRows {
        @Override
        public boolean next() {
            return answer.next();
        }

        @Override
        public byte @Nullable [] text(int column) {
            try {
                if (columns.get(column).type().name().equals("bytea")) {
                    // For this type alone, the driver's bytes are not those of the text.
                    String text = answer.row().getString(column + 1);
                    return text == null ? null : text.getBytes(UTF_8);
                }
                return answer.row().getBytes(column + 1);
            } catch (SQLException e) {
                throw new AmbitException(SqlState.CANCELLED, "the result was closed while it was read", e);
            }
        }

        @Override
        public List<String> notices() {
            return answer.notices();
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

        Listed(List<String> labels, List<List<String>> rows) {
            this.columns = labels.stream()
                    .map(label -> new FieldDescription(label, Types.BUILT_IN.named("text"), -1))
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
