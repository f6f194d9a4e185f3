package dev.ambit.server;

import dev.ambit.core.Origin;
import dev.ambit.error.AmbitException;
import dev.ambit.error.SqlState;
import dev.ambit.server.settings.TokenSettings;
import dev.ambit.server.signin.Authenticator;
import dev.ambit.server.signin.Credentials;
import dev.ambit.server.signin.Identity;
import io.javalin.http.Context;
import io.javalin.http.Header;
import io.micrometer.core.instrument.MeterRegistry;
import java.io.IOException;
import java.util.Optional;

/** What a server gives its entrances. */
public record ServerContext(
        LiveModel model, MeterRegistry meters, Address address, Departures departures, FailedSignIns failures) {
    /** See {@link Authenticator#signIn}. A failure is counted and audited. */
    public Identity signIn(Credentials credentials, String entrance, Origin.Remote remote) {
        try {
            return model.current().authenticator().signIn(credentials, remote.address());
        } catch (AmbitException e) {
            failures.note(credentials, entrance, remote, e);
            throw e;
        }
    }

    /** By the request's headers, or else by the cookie that {@code server.tokens} names. */
    public Identity signIn(Context request, String entrance) {
        TokenSettings tokens = model.settings().tokens();
        Credentials credentials = credentialsInHeaders(request)
                .or(() -> Optional.ofNullable(tokens)
                        .map(TokenSettings::cookie)
                        .map(request::cookie)
                        .map(value -> Credentials.Token.of(value.replaceFirst("^Bearer(\\+|%20)", ""))))
                .orElseThrow(() -> new AmbitException(SqlState.BAD_CREDENTIALS, "sign in with a password or a token"));
        return signIn(credentials, entrance, remote(request));
    }

    public Optional<Credentials> credentialsInHeaders(Context request) {
        return Credentials.ofHeader(request.header(Header.AUTHORIZATION))
                .or(() -> Optional.ofNullable(model.settings().tokens())
                        .map(tokens -> request.header(tokens.header()))
                        .map(Credentials.Token::of));
    }

    public Origin.Remote remote(Context request) {
        return Remotes.of(request, model.settings().proxies());
    }

    /** The server's URL as the client knows it, without a slash at its end. */
    public String publicUrl(Context request) {
        return Remotes.publicUrl(request, model.settings().proxies());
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
