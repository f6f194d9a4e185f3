package dev.ambit.server;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import com.google.common.collect.Lists;
import com.google.common.net.InetAddresses;
import dev.ambit.core.Origin;
import dev.ambit.server.settings.ProxySettings;
import io.javalin.http.Context;
import io.javalin.http.Header;
import java.net.InetAddress;
import java.net.URI;
import java.util.Collections;
import java.util.UUID;
import java.util.regex.Pattern;

/** Says where an HTTP request came from. Any client can write the {@code X-Forwarded} headers, so only a trusted proxy's count. */
final class Remotes {
    private static final String REQUEST_ID = "X-Request-Id";
    private static final Pattern USABLE_ID = Pattern.compile("[\\w.:=/+-]{1,128}");
    private static final Splitter COMMAS = Splitter.on(',').trimResults();

    private Remotes() {}

    /** The request keeps the id that it came with, or gets one. Its response names it. */
    static Origin.Remote of(Context request, ProxySettings proxies) {
        Origin.Remote remote = request.attribute(Remotes.class.getName());
        if (remote == null) {
            String given = request.header(REQUEST_ID);
            remote = new Origin.Remote(
                    InetAddresses.toAddrString(client(request, proxies)),
                    given != null && USABLE_ID.matcher(given).matches()
                            ? given
                            : UUID.randomUUID().toString());
            request.attribute(Remotes.class.getName(), remote);
            request.header(REQUEST_ID, remote.requestId());
        }
        return remote;
    }

    static String publicUrl(Context request, ProxySettings proxies) {
        if (proxies.publicUrl() != null) {
            return proxies.publicUrl();
        }
        boolean isSecure = request.req().isSecure()
                || (proxies.isTrusted().test(peer(request))
                        && "https".equals(request.header(Header.X_FORWARDED_PROTO)));
        return (isSecure ? "https://" : "http://") + URI.create(request.url()).getRawAuthority();
    }

    /** Each proxy appends the address that it was reached from, so the client is the last one that is no trusted proxy. */
    private static InetAddress client(Context request, ProxySettings proxies) {
        InetAddress client = peer(request);
        String forwarded = String.join(",", Collections.list(request.req().getHeaders(Header.X_FORWARDED_FOR)));
        for (String earlier : Lists.reverse(COMMAS.splitToList(forwarded))) {
            if (!proxies.isTrusted().test(client) || !InetAddresses.isInetAddress(earlier)) {
                break;
            }
            client = InetAddresses.forString(earlier);
        }
        return client;
    }

    private static InetAddress peer(Context request) {
        return InetAddresses.forString(
                CharMatcher.anyOf("[]").trimFrom(request.req().getRemoteAddr()));
    }
}
