package dev.ambit.avatica;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Throwables;
import dev.ambit.core.Refusals;
import dev.ambit.error.AmbitException;
import dev.ambit.error.SqlState;
import dev.ambit.server.ServerContext;
import io.javalin.http.Context;
import io.javalin.http.Header;
import io.javalin.http.HttpStatus;
import java.io.IOException;
import java.sql.SQLException;
import java.util.List;
import org.apache.calcite.avatica.AvaticaSeverity;
import org.apache.calcite.avatica.NoSuchConnectionException;
import org.apache.calcite.avatica.remote.Service;

/** An error as a client gets it: a SQLSTATE and a message. Avatica's own would hold a stack trace and neither. */
public record Failure(String sqlState, String message, int code) {
    private static final String NO_CONNECTION = "08003";

    static Failure of(RuntimeException thrown) {
        if (thrown instanceof NoSuchConnectionException) {
            // On this code a stock client with transparent_reconnection opens its connection again and repeats the
            // call.
            return new Failure(
                    NO_CONNECTION, "you have no such connection", Service.ErrorResponse.MISSING_CONNECTION_ERROR_CODE);
        }
        List<Throwable> causes = Throwables.getCausalChain(thrown);
        AmbitException error = causes.stream()
                .filter(AmbitException.class::isInstance)
                .map(AmbitException.class::cast)
                .findFirst()
                .or(() -> causes.stream()
                        .filter(SQLException.class::isInstance)
                        .map(SQLException.class::cast)
                        .findFirst()
                        .map(Failure::ofDriver))
                .orElseGet(() -> Refusals.of(thrown));
        return new Failure(
                error.sqlState(), requireNonNull(error.getMessage()), Service.ErrorResponse.UNKNOWN_ERROR_CODE);
    }

    /** Never 503, which the stock client repeats without end. It shows the message only with 500. */
    void send(Context request, Encoding encoding, ServerContext server) throws IOException {
        if (sqlState.equals(SqlState.BAD_CREDENTIALS)) {
            request.status(HttpStatus.UNAUTHORIZED);
            request.res().addHeader(Header.WWW_AUTHENTICATE, "Basic realm=\"Ambit\", charset=\"UTF-8\"");
            request.res().addHeader(Header.WWW_AUTHENTICATE, "Bearer realm=\"Ambit\"");
        } else if (sqlState.equals(SqlState.RATE_LIMIT)) {
            request.status(HttpStatus.TOO_MANY_REQUESTS);
        } else if (request.req().getContentLengthLong()
                > server.model().limits().requestBytes()) {
            request.status(HttpStatus.CONTENT_TOO_LARGE);
        } else {
            request.status(HttpStatus.INTERNAL_SERVER_ERROR);
        }
        encoding.send(
                request, new Service.ErrorResponse(List.of(), message, code, sqlState, AvaticaSeverity.ERROR, null));
    }

    private static AmbitException ofDriver(SQLException e) {
        return new AmbitException(
                requireNonNullElse(e.getSQLState(), SqlState.UNSUPPORTED), String.valueOf(e.getMessage()));
    }
}
