package dev.ambit.jdbc;

import dev.ambit.error.AmbitException;
import dev.ambit.error.SqlState;
import java.sql.SQLDataException;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.sql.SQLInvalidAuthorizationSpecException;
import java.sql.SQLSyntaxErrorException;
import java.sql.SQLTransientConnectionException;
import java.sql.SQLWarning;
import java.util.List;
import org.apache.calcite.avatica.Meta;
import org.jspecify.annotations.Nullable;

/** Ambit's errors as JDBC's. Avatica wraps what passes through it and drops the SQLSTATE, so they are dug out again. */
final class SqlErrors {
    interface Call<T> {
        T run() throws SQLException;
    }

    /** Carries an error through {@link Meta}, whose methods declare none. */
    static final class Unchecked extends RuntimeException {
        Unchecked(SQLException cause) {
            super(cause);
        }
    }

    private SqlErrors() {}

    static <T> T call(Call<T> call) throws SQLException {
        try {
            return call.run();
        } catch (SQLException | AmbitException | Unchecked e) {
            for (Throwable cause = e; cause != null; cause = cause.getCause()) {
                if (cause instanceof AmbitException error) {
                    throw of(error);
                }
                if (cause instanceof Unchecked && cause.getCause() instanceof SQLException carried) {
                    throw carried;
                }
            }
            throw e;
        }
    }

    /** Its cause is the {@link AmbitException}, which has the position and the hint apart. */
    static SQLException of(AmbitException e) {
        String message = e.getMessage();
        String state = e.sqlState();
        return switch (state.substring(0, 2)) {
            case "08" -> new SQLTransientConnectionException(message, state, e);
            case "0A" -> new SQLFeatureNotSupportedException(message, state, e);
            case "22" -> new SQLDataException(message, state, e);
            case "28" -> new SQLInvalidAuthorizationSpecException(message, state, e);
            case "42" -> new SQLSyntaxErrorException(message, state, e);
            default -> new SQLException(message, state, e);
        };
    }

    static SQLException unsupported(String what) {
        return new SQLFeatureNotSupportedException(what + " is not supported", SqlState.UNSUPPORTED);
    }

    static SQLException notAnUpdate() {
        return new SQLException("a query gives rows and no update count: use executeQuery", "0100E");
    }

    /** A result's notices as a chain of warnings. */
    static @Nullable SQLWarning warnings(List<String> notices) {
        SQLWarning first = null;
        for (String notice : notices) {
            SQLWarning warning = new SQLWarning(notice, "01000");
            if (first == null) {
                first = warning;
            } else {
                first.setNextWarning(warning);
            }
        }
        return first;
    }
}
