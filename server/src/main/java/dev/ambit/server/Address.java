package dev.ambit.server;

import dev.ambit.error.AmbitException;
import dev.ambit.error.SqlState;
import dev.ambit.server.settings.Tls;
import java.net.InetAddress;
import org.jspecify.annotations.Nullable;

/**
 * Where a server listens.
 *
 * @param port 0 for any free one
 * @param allowPlaintext whether another address than loopback may be served without TLS
 */
public record Address(InetAddress host, int port, boolean allowPlaintext) {
    public static Address loopback(int port) {
        return new Address(InetAddress.getLoopbackAddress(), port, false);
    }

    void requireSafe(@Nullable Tls tls) {
        if (tls == null && !host.isLoopbackAddress() && !allowPlaintext) {
            throw new AmbitException(
                            SqlState.BAD_MODEL, "passwords would reach " + host.getHostAddress() + " unencrypted")
                    .withHint(
                            "Set server.tls in the model, or pass --allow-plaintext if a proxy ends TLS in front of Ambit.");
        }
    }
}
