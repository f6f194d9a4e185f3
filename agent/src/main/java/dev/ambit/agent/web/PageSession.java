package dev.ambit.agent.web;

import dev.ambit.core.Origin;
import dev.ambit.error.AmbitException;
import dev.ambit.error.SqlState;
import dev.ambit.server.ServerContext;
import dev.ambit.server.signin.Credentials;
import dev.ambit.server.signin.Identity;
import dev.ambit.server.signin.OidcProvider;
import org.jspecify.annotations.Nullable;

/** One browser's sign-in. Each request goes through the authenticator all the same, so a session ends with its account or its token. */
final class PageSession {
    static final String ENTRANCE = "http";

    private final ServerContext server;
    private final String userKey;
    private volatile Credentials credentials;
    private @Nullable String refreshToken;

    PageSession(ServerContext server, String userKey, Credentials credentials, @Nullable String refreshToken) {
        this.server = server;
        this.userKey = userKey;
        this.credentials = credentials;
        this.refreshToken = refreshToken;
    }

    String userKey() {
        return userKey;
    }

    Identity identify(Origin.Remote remote) {
        Credentials held = credentials;
        try {
            // An expired token that can be renewed is no failed sign-in.
            return server.model().current().authenticator().signIn(held, remote.address());
        } catch (AmbitException e) {
            return e.sqlState().equals(SqlState.BAD_CREDENTIALS)
                    ? identifyAnew(held, remote)
                    : server.signIn(held, ENTRANCE, remote);
        }
    }

    /** A provider may accept a refresh token only once, so requests that come together share one renewal. */
    private synchronized Identity identifyAnew(Credentials refused, Origin.Remote remote) {
        try {
            if (refreshToken != null && credentials.equals(refused)) {
                OidcProvider.Grant grant =
                        server.model().current().authenticator().provider().renew(refreshToken);
                credentials = grant.token();
                refreshToken = grant.refreshToken();
            }
            return server.signIn(credentials, ENTRANCE, remote);
        } catch (AmbitException e) {
            // The session is over, and must not ask the provider again at every request.
            if (e.sqlState().equals(SqlState.BAD_CREDENTIALS)) {
                refreshToken = null;
            }
            throw e;
        }
    }
}
