package dev.ambit.server;

import dev.ambit.error.AmbitException;
import dev.ambit.error.SqlState;
import dev.ambit.server.signin.Authenticator;
import dev.ambit.server.signin.Credentials;
import dev.ambit.server.signin.Identity;
import io.javalin.http.Context;
import io.javalin.http.Header;
import io.micrometer.core.instrument.MeterRegistry;
import java.io.IOException;

/** What a server gives its entrances. */
public record ServerContext(LiveModel model, MeterRegistry meters, Address address, Departures departures) {
    /** See {@link Authenticator#signIn}. */
    public Identity signIn(Credentials credentials, String client) {
        try {
            return model.current().authenticator().signIn(credentials, client);
        } catch (AmbitException e) {
            meters.counter("ambit.signin.failures", "sqlstate", e.sqlState()).increment();
            throw e;
        }
    }

    /** By the request's {@code Authorization} header. */
    public Identity signIn(Context request) {
        return signIn(
                Credentials.ofHeader(request.header(Header.AUTHORIZATION))
                        .orElseThrow(() ->
                                new AmbitException(SqlState.BAD_CREDENTIALS, "sign in with a password or a token")),
                request.req().getRemoteAddr());
    }

    /** Reads no more of a request than the limit. */
    public byte[] body(Context request) throws IOException {
        int limit = model.limits().requestBytes();
        byte[] body = request.bodyInputStream().readNBytes(limit + 1);
        if (body.length > limit) {
            throw new AmbitException(SqlState.SIZE_LIMIT, "the request is longer than " + limit + " bytes");
        }
        return body;
    }
}
