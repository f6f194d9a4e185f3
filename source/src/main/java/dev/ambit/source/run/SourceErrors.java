package dev.ambit.source.run;

import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Throwables;
import dev.ambit.error.AmbitException;
import dev.ambit.error.SqlState;
import java.sql.SQLException;
import java.sql.SQLTransientConnectionException;
import javax.net.ssl.SSLHandshakeException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Turns the driver's errors into what a caller may see: no address, account, secret or SQL of ours. */
public final class SourceErrors {
    private static final Logger LOG = LoggerFactory.getLogger(SourceErrors.class);

    private SourceErrors() {}

    /**
     * A failure to reach or read {@code what}. Its details are logged, and not attached as a cause, where a caller
     * could read them.
     */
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
        if (state.startsWith("08") && Throwables.getCausalChain(e).stream().anyMatch(SourceErrors::isAboutTls)) {
            cause = "its server has no TLS, or no certificate that is trusted for its name";
        } else if (state.startsWith("28") || state.equals("08004")) {
            cause = "it refused the model's account or password";
        } else if (state.equals("3D000")) {
            cause = "the database in its URL does not exist, or is closed to the account";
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

    public static boolean isAboutConnection(String state) {
        // 08P01, a protocol violation, is also what a malformed parameter gives.
        return (state.startsWith("08") && !state.equals("08P01"))
                || state.startsWith("28")
                || state.startsWith("57P")
                || state.equals("25P03")
                || state.equals("3D000")
                || state.equals(SqlState.TOO_MANY_CONNECTIONS);
    }

    public static String stateOf(SQLException e) {
        return requireNonNullElse(e.getSQLState(), SqlState.CONNECTION_FAILURE);
    }

    /** The drivers tell of most such faults only in words. */
    private static boolean isAboutTls(Throwable cause) {
        return cause instanceof SSLHandshakeException
                || String.valueOf(cause.getMessage())
                        .matches("(?s).*(not support SSL|ssl not enabled|SSL hostname|Self signed).*");
    }
}
