package dev.ambit.server.settings;

import com.google.common.net.InetAddresses;
import dev.ambit.core.model.Node;
import java.net.InetAddress;
import java.util.function.Predicate;
import org.eclipse.jetty.util.InetAddressSet;
import org.jspecify.annotations.Nullable;

/**
 * What stands between clients and the server.
 *
 * @param publicUrl the server's as clients know it, without a slash at its end
 * @param isTrusted whether the {@code X-Forwarded} headers of a proxy at this address are believed
 */
public record ProxySettings(@Nullable String publicUrl, Predicate<InetAddress> isTrusted) {
    static ProxySettings read(Node server) {
        InetAddressSet trusted = new InetAddressSet();
        for (Node proxy : server.items("trustedProxies")) {
            try {
                // Jetty would look a host's name up.
                InetAddresses.forString(proxy.text().replaceFirst("/\\d+$", ""));
                trusted.add(proxy.text());
            } catch (IllegalArgumentException e) {
                throw proxy.error("neither an IP address nor a range such as 10.0.0.0/8");
            }
        }
        return new ProxySettings(
                server.optional("publicUrl")
                        .map(url -> url.httpUrl().toString().replaceFirst("/+$", ""))
                        .orElse(null),
                trusted);
    }
}
