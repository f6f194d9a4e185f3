package dev.ambit.internal.source;

import static java.util.Objects.requireNonNullElse;

import dev.ambit.error.AmbitException;
import dev.ambit.error.SqlState;
import dev.ambit.internal.plan.Plan;
import java.sql.SQLException;
import java.sql.SQLTransientConnectionException;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.postgresql.util.PSQLException;
import org.postgresql.util.ServerErrorMessage;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Turns the driver's errors into what a caller may see: no address, account, secret or SQL of ours. */
public final class SourceErrors {
    private static final Logger LOG = LoggerFactory.getLogger(SourceErrors.class);

    private SourceErrors() {}

    /** An error from running {@code plan}. */
    public static AmbitException of(SQLException e, Plan plan) {
        String state = stateOf(e);
        ServerErrorMessage server = serverMessage(e);
        if (isTooLarge(e)) {
            return new AmbitException(SqlState.SIZE_LIMIT, "the result's rows are too large to hold in memory")
                    .withHint("Select fewer rows, or shorten large values with left().");
        }
        if (server != null && !isAboutConnection(state)) {
            return plan.errors().apply(state, server);
        }
        if (state.startsWith("22") || state.startsWith("07")) {
            // The driver could not send one of the caller's own values.
            return new AmbitException(state, String.valueOf(e.getMessage()));
        }
        return unavailable("the source", e);
    }

    /** A failure to reach or read {@code what}. Its details go to the log, and not along as a cause. */
    public static AmbitException unavailable(String what, SQLException e) {
        LOG.warn("Could not read {}", what, e);
        if (e instanceof SQLTransientConnectionException && e.getCause() == null) {
            return new AmbitException(
                            SqlState.TOO_MANY_CONNECTIONS, "no connection to " + what + " became free in time")
                    .withHint("Try again, and close each result when you are done with it.");
        }
        String state = stateOf(e);
        if (state.equals(SqlState.TOO_MANY_CONNECTIONS)) {
            return new AmbitException(state, what + " accepts no more connections").withHint("Try again.");
        }
        String cause;
        if (state.startsWith("28") || state.equals("08004")) {
            cause = "it refused the model's account or password";
        } else if (state.equals("3D000")) {
            cause = "the database in its URL does not exist";
        } else if (state.equals("08001")) {
            cause = "its server cannot be reached";
        } else if (isAboutConnection(state)) {
            cause = "the connection was lost";
        } else if (state.equals(SqlState.FORBIDDEN)) {
            cause = "the model's account lacks a privilege";
        } else {
            cause = "it failed with SQLSTATE " + state;
        }
        return new AmbitException(SqlState.CONNECTION_FAILURE, what + " cannot be read: " + cause);
    }

    /** The server's own words, if it found fault with a statement. */
    public static Optional<String> complaint(SQLException e) {
        return Optional.ofNullable(serverMessage(e))
                .filter(message -> !isAboutConnection(stateOf(e)))
                .map(ServerErrorMessage::getMessage);
    }

    /** Whether a fetch was given up for want of memory: by Ambit, or by the driver at a limit that its URL sets. */
    static boolean isTooLarge(SQLException e) {
        return stateOf(e).equals(ReplyFilter.TOO_LARGE)
                || (serverMessage(e) == null
                        && (stateOf(e).equals("53200")
                                || String.valueOf(e.getMessage()).contains("maxResultBuffer")));
    }

    private static boolean isAboutConnection(String state) {
        // 08P01, a protocol violation, is also what a malformed parameter gives.
        return (state.startsWith("08") && !state.equals("08P01"))
                || state.startsWith("28")
                || state.startsWith("57P")
                || state.equals("25P03")
                || state.equals("3D000")
                || state.equals(SqlState.TOO_MANY_CONNECTIONS);
    }

    private static @Nullable ServerErrorMessage serverMessage(SQLException e) {
        return e instanceof PSQLException driver ? driver.getServerErrorMessage() : null;
    }

    private static String stateOf(SQLException e) {
        return requireNonNullElse(e.getSQLState(), SqlState.CONNECTION_FAILURE);
    }
}
