package dev.ambit.pgwire;

import dev.ambit.error.AmbitException;
import dev.ambit.error.SqlState;
import dev.ambit.internal.engine.Engine;
import dev.ambit.pgwire.protocol.Fatal;
import dev.ambit.server.Site;
import dev.ambit.server.signin.Credentials;
import dev.ambit.server.signin.Identity;
import java.util.Map;

/**
 * A client that has signed in.
 *
 * @param settings those that it asked for as it connected
 */
record Login(
        Site site,
        Identity identity,
        Credentials remembered,
        String address,
        String database,
        Map<String, String> settings) {
    String user() {
        return identity.user();
    }

    /** For the next statement. An expired token, a changed password or a disabled account ends the connection. */
    Engine engine() {
        try {
            site.signIn(remembered, address);
        } catch (AmbitException e) {
            throw e.sqlState().equals(SqlState.BAD_CREDENTIALS) ? new Fatal(e) : e;
        }
        return site.model().engine();
    }
}
