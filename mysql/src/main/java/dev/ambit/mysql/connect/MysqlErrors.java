package dev.ambit.mysql.connect;

import com.google.common.base.Ascii;
import com.google.common.base.Throwables;
import dev.ambit.error.SqlState;
import dev.ambit.mysql.value.PolicyMarks;
import dev.ambit.source.run.ErrorReader;
import dev.ambit.source.run.ErrorTable;
import dev.ambit.source.run.SourceErrors;
import java.sql.SQLException;
import java.sql.SQLTransientConnectionException;
import java.util.List;
import java.util.Optional;

/** Tells what the server's errors mean, by {@code errors.txt}. */
public final class MysqlErrors implements ErrorReader {
    public static final MysqlErrors INSTANCE = new MysqlErrors();

    private static final int LONGEST = 1000;

    private static final ErrorTable KNOWN = ErrorTable.read(MysqlErrors.class);

    /** The server cut a result short, and only warned of it. */
    static final class Cut extends SQLException {
        Cut(String reason) {
            super(reason, SqlState.SIZE_LIMIT);
        }
    }

    /** A result that must be read whole does not fit in memory. */
    static final class TooLarge extends SQLException {
        TooLarge() {
            super("the rows are too large", SqlState.SIZE_LIMIT);
        }
    }

    private MysqlErrors() {}

    @Override
    public Optional<Complaint> complaint(SQLException e) {
        String state = SourceErrors.stateOf(e);
        if (e instanceof PolicyMarks.Misfit misfit) {
            return Optional.of(new Complaint(state, "a value is not a number", null, 0, misfit.parameter()));
        } else if (e instanceof Cut) {
            return Optional.of(new Complaint(state, wordsOf(e), null, 0, 0));
        } else if (e.getErrorCode() <= 0 || SourceErrors.isAboutConnection(state)) {
            return Optional.empty();
        }
        ErrorTable.Meaning known = KNOWN.find(e.getErrorCode())
                .orElseGet(() -> new ErrorTable.Meaning(
                        ErrorTable.ITS_OWN, "the server refused the query with its error " + e.getErrorCode(), null));
        return Optional.of(new Complaint(
                known.sqlState().equals(ErrorTable.ITS_OWN) ? state : known.sqlState(),
                known.keepsWords() ? wordsOf(e) : known.message(),
                known.hint(),
                0,
                0));
    }

    /** For whoever holds the model. */
    @Override
    public Optional<Complaint> wholeComplaint(SQLException e) {
        return complaint(e).map(known -> new Complaint(known.sqlState(), wordsOf(e), null, 0, known.parameter()));
    }

    @Override
    public boolean isTooLarge(SQLException e) {
        return e instanceof TooLarge;
    }

    /** A failure to connect, under the SQLSTATE by which {@link SourceErrors} knows its cause. */
    static SQLException ofConnecting(SQLException e) {
        List<SQLException> causes = Throwables.getCausalChain(e).stream()
                .filter(SQLException.class::isInstance)
                .map(SQLException.class::cast)
                .toList();
        SQLException root = causes.get(causes.size() - 1);
        String state = switch (root.getErrorCode()) {
            case 1045, 1130, 1698 -> "28000";
            case 1044, 1049 -> "3D000";
            case 1227 -> SqlState.FORBIDDEN;
            case 1040, 1203, 1226 -> SqlState.TOO_MANY_CONNECTIONS;
            default -> "08001";
        };
        return e instanceof SQLTransientConnectionException && e.getCause() == null
                ? e
                : new SQLException(e.getMessage(), state, e);
    }

    /** Without the number of the connection, which the driver puts first. */
    private static String wordsOf(SQLException e) {
        return Ascii.truncate(String.valueOf(e.getMessage()).replaceFirst("^\\(conn=-?\\d+\\) ", ""), LONGEST, "...");
    }
}
