package dev.ambit.pgwire;

import dev.ambit.core.Engine;
import dev.ambit.core.Origin;
import dev.ambit.core.Standing;
import dev.ambit.error.AmbitException;
import dev.ambit.error.SqlState;
import dev.ambit.pgwire.protocol.Fatal;
import dev.ambit.server.ServerContext;
import dev.ambit.server.signin.Credentials;
import dev.ambit.server.signin.Identity;
import java.util.Map;

/**
 * A client that has signed in.
 *
 * @param settings those that it asked for as it connected
 */
record Login(
        ServerContext server,
        Identity identity,
        Credentials remembered,
        Origin.Remote remote,
        String database,
        Map<String, String> settings) {
    static final String ENTRANCE = "postgres";

    String name() {
        return identity.name();
    }

    /** What the user's limits are counted under. */
    String key() {
        return identity.user().key();
    }

    /** For the next statement. An expired token, a changed password or a disabled account ends the connection. */
    Engine engine() {
        try {
            server.signIn(remembered, ENTRANCE, remote);
        } catch (AmbitException e) {
            throw e.sqlState().equals(SqlState.BAD_CREDENTIALS) ? new Fatal(e) : e;
        }
        return server.model().engine();
    }

    Standing standing() {
        return Standing.of(engine(), identity.user());
    }

    /** For {@code what} a change of the standing has just ended. */
    static AmbitException changed(String what) {
        return new AmbitException(
                        "40001", "the " + what + " has ended, since your access, the model or the schema has changed")
                .withHint("Roll back, and begin again.");
    }
}
