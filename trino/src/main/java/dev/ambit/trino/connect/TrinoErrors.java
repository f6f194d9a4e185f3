package dev.ambit.trino.connect;

import static java.util.stream.Collectors.joining;

import com.google.common.base.Ascii;
import com.google.common.base.Throwables;
import dev.ambit.source.run.ErrorReader;
import dev.ambit.source.run.ErrorTable;
import dev.ambit.source.run.SourceErrors;
import dev.ambit.source.value.BoundSql;
import dev.ambit.trino.value.ValueMarks;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Tells what Trino's errors mean, by {@code errors.txt}. Its driver gives them a number, and no SQLSTATE. */
public final class TrinoErrors implements ErrorReader {
    public static final TrinoErrors INSTANCE = new TrinoErrors();

    private static final Logger LOG = LoggerFactory.getLogger(TrinoErrors.class);
    private static final ErrorTable KNOWN = ErrorTable.read(TrinoErrors.class);
    private static final int LONGEST = 1000;
    private static final String ON_CORRELATION = "Correlate it by an equality of two plain columns, or write a join.";

    /** The groups are the line, the column and Trino's own words. */
    private static final Pattern FAILED =
            Pattern.compile("(?s)Query failed \\(#\\w+\\): (?:line (\\d+):(\\d+): )?(.*)");

    /** Trino prints some expressions whole, and those may hold a policy. */
    private static final Pattern SENT_TEXT =
            Pattern.compile("\\b[tw][0-9]+\\.|\\bSELECT\\s+[tw][0-9]|\\bFROM\\s+[\"(]");

    /** An error with its SQLSTATE, and its place in the statement as the writer made it. */
    private static final class Placed extends SQLException {
        private final int position;

        Placed(SQLException original, String sqlState, int position) {
            super(original.getMessage(), sqlState, original.getErrorCode(), original);
            this.position = position;
        }
    }

    private TrinoErrors() {}

    /** The driver's error under the SQLSTATE by which the rest of Ambit knows it. {@code sql} is what was sent, from its second line on. */
    public static SQLException translated(SQLException e, String sql) {
        Matcher failed = FAILED.matcher(String.valueOf(e.getMessage()));
        if (e.getSQLState() != null) {
            return e;
        } else if (!failed.matches()) {
            String words =
                    Throwables.getCausalChain(e).stream().map(String::valueOf).collect(joining());
            return new Placed(
                    e,
                    words.matches("(?s).*(Authentication failed|Unauthorized|\\b40[13]\\b).*") ? "28000" : "08001",
                    0);
        }
        int line = failed.group(1) == null ? 0 : Integer.parseInt(failed.group(1)) - 1;
        return new Placed(
                e,
                meaning(e).sqlState(),
                line < 1 ? 0 : ValueMarks.positionOf(sql, line, Integer.parseInt(failed.group(2))));
    }

    /** The columns of a query, which is planned with a limit of no rows. Trino's own {@code DESCRIBE} would send all its text in a header. */
    public static ResultSetMetaData columnsOf(Statement statement, String sql) throws SQLException {
        String spread = ValueMarks.spread(new BoundSql(sql, List.of())).sql();
        try (ResultSet none = statement.executeQuery("/* Ambit */ SELECT * FROM (\n" + spread + "\n) LIMIT 0")) {
            none.next();
            return none.getMetaData();
        }
    }

    @Override
    public Optional<Complaint> complaint(SQLException e) {
        return wholeComplaint(e).map(whole -> {
            ErrorTable.Meaning meaning = meaning(e);
            if (whole.parameter() > 0
                    || (meaning.keepsWords()
                            && !SENT_TEXT.matcher(whole.message()).find())) {
                return whole;
            }
            LOG.info("{}", e.getMessage());
            return new Complaint(
                    whole.sqlState(),
                    meaning.keepsWords() ? "Trino does not accept this expression here" : meaning.message(),
                    meaning.hint(),
                    whole.position(),
                    0);
        });
    }

    @Override
    public Optional<Complaint> wholeComplaint(SQLException e) {
        if (e instanceof ValueMarks.ValueMisfit misfit) {
            return Optional.of(new Complaint(
                    SourceErrors.stateOf(e), String.valueOf(e.getMessage()), null, 0, misfit.parameter()));
        }
        Matcher failed = FAILED.matcher(String.valueOf(e.getMessage()));
        return failed.matches()
                ? Optional.of(new Complaint(
                        meaning(e).sqlState(),
                        Ascii.truncate(failed.group(3), LONGEST, "..."),
                        failed.group(3).contains("correlated subquery is not supported") ? ON_CORRELATION : null,
                        e instanceof Placed placed ? placed.position : 0,
                        0))
                : Optional.empty();
    }

    @Override
    public boolean isTooLarge(SQLException e) {
        return false;
    }

    private static ErrorTable.Meaning meaning(SQLException e) {
        return KNOWN.find(e.getErrorCode())
                .orElseGet(() -> new ErrorTable.Meaning(
                        "58000",
                        "Trino or one of its connectors failed with the error " + e.getErrorCode(),
                        "An administrator finds the cause in Trino's query history."));
    }
}
