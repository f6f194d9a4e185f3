package dev.ambit.agent.web;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.ambit.agent.json.Fields;
import dev.ambit.error.AmbitException;
import dev.ambit.error.SqlState;
import dev.ambit.server.ServerContext;
import dev.ambit.server.signin.Credentials;
import dev.ambit.server.signin.Identity;
import dev.ambit.server.signin.Throttle;
import io.javalin.http.Context;
import io.javalin.http.Cookie;
import io.javalin.http.Header;
import io.javalin.http.HttpStatus;
import io.javalin.http.SameSite;
import java.net.URLDecoder;
import java.security.SecureRandom;
import java.time.Duration;
import java.util.HexFormat;
import org.jspecify.annotations.Nullable;

/** The page's sessions, and the cookie by which a request names one. */
final class Sessions {
    private static final String COOKIE = "ambit_session";

    /** The key of the user whom a page shows, percent-encoded. All tabs share one cookie, which another sign-in replaces. */
    private static final String SHOWN_USER = "Ambit-User";

    private static final Duration LIFE = Duration.ofHours(12);
    private static final int MOST = 100_000;
    private static final int ID_BYTES = 32;

    private final ServerContext server;
    private final SecureRandom random = new SecureRandom();
    private final Throttle signIns = new Throttle();
    private final Cache<String, PageSession> open = Caffeine.newBuilder()
            .maximumSize(MOST)
            .expireAfterWrite(LIFE)
            .executor(Runnable::run)
            .build();

    Sessions(ServerContext server) {
        this.server = server;
    }

    void openByForm(Context request, Fields body) {
        Credentials credentials = body.only("username", "password", "token")
                .optionalText("token")
                .<Credentials>map(Credentials.Token::of)
                .orElseGet(() -> new Credentials.Password(body.text("username"), body.text("password")));
        open(request, credentials, null);
        request.status(HttpStatus.NO_CONTENT);
    }

    /** With a {@code refreshToken}, the session outlives its first token. */
    void open(Context request, Credentials credentials, @Nullable String refreshToken) {
        Identity identity = server.signIn(credentials, PageSession.ENTRANCE, server.remote(request));
        String user = identity.user().key();
        if (!signIns.admits(user, server.model().limits().requestsPerMinute())) {
            throw Api.tooMany("requests");
        }
        byte[] bytes = new byte[ID_BYTES];
        random.nextBytes(bytes);
        String id = HexFormat.of().formatHex(bytes);
        open.invalidate(idOf(request));
        open.put(
                id,
                new PageSession(
                        server,
                        user,
                        server.model().current().authenticator().remember(credentials, identity),
                        refreshToken));
        request.cookie(cookie(request, COOKIE, id, LIFE, SameSite.STRICT));
    }

    void close(Context request) {
        PageSession session = open.getIfPresent(idOf(request));
        if (session != null) {
            requireShown(request, session.userKey());
        }
        open.invalidate(idOf(request));
        request.cookie(cookie(request, COOKIE, "", Duration.ZERO, SameSite.STRICT))
                .status(HttpStatus.NO_CONTENT);
    }

    /** Credentials in a header win over the cookie. */
    Identity identify(Context request) {
        PageSession session = request.header(Header.AUTHORIZATION) == null
                        && server.credentialsInHeaders(request).isEmpty()
                ? open.getIfPresent(idOf(request))
                : null;
        Identity identity = session == null
                ? server.signIn(request, request.path().equals("/mcp") ? "mcp" : PageSession.ENTRANCE)
                : session.identify(server.remote(request));
        requireShown(request, identity.user().key());
        return identity;
    }

    private static void requireShown(Context request, String user) {
        String shown = request.header(SHOWN_USER);
        if (shown != null && !decoded(shown).equals(user)) {
            throw new AmbitException(SqlState.UNKNOWN_CALLER, "another user has signed in since this page was opened")
                    .withHint("Load the page again.");
        }
    }

    private static String decoded(String name) {
        try {
            return URLDecoder.decode(name, UTF_8);
        } catch (IllegalArgumentException e) {
            throw new AmbitException(SqlState.BAD_ARGUMENT, "the header " + SHOWN_USER + " must be percent-encoded");
        }
    }

    private static String idOf(Context request) {
        return requireNonNullElse(request.cookie(COOKIE), "");
    }

    /** The page's own origin tells whether a proxy in front speaks TLS. */
    Cookie cookie(Context request, String name, String value, Duration life, SameSite sameSite) {
        Cookie cookie = new Cookie(name, value, "/", (int) life.toSeconds());
        cookie.setHttpOnly(true);
        cookie.setSameSite(sameSite);
        cookie.setSecure(server.publicUrl(request).startsWith("https:")
                || requireNonNullElse(request.header(Header.ORIGIN), "").startsWith("https:"));
        return cookie;
    }
}
