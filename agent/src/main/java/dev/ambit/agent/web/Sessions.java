package dev.ambit.agent.web;

import static java.util.Objects.requireNonNullElse;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.ambit.agent.Fields;
import dev.ambit.server.Site;
import dev.ambit.server.signin.Credentials;
import dev.ambit.server.signin.Identity;
import dev.ambit.server.signin.Throttle;
import io.javalin.http.Context;
import io.javalin.http.Cookie;
import io.javalin.http.Header;
import io.javalin.http.HttpStatus;
import io.javalin.http.SameSite;
import java.security.SecureRandom;
import java.time.Duration;
import java.util.HexFormat;

/** The page's cookie sessions. Each request goes through the authenticator all the same, so a session ends with its account. */
final class Sessions {
    private static final String COOKIE = "ambit_session";
    private static final Duration LIFE = Duration.ofHours(12);
    private static final int MOST = 100_000;
    private static final int ID_BYTES = 32;

    private final Site site;
    private final SecureRandom random = new SecureRandom();
    private final Throttle signIns = new Throttle();
    private final Cache<String, Credentials> open = Caffeine.newBuilder()
            .maximumSize(MOST)
            .expireAfterWrite(LIFE)
            .executor(Runnable::run)
            .build();

    Sessions(Site site) {
        this.site = site;
    }

    void open(Context request, Fields body) {
        Credentials credentials = body.only("username", "password", "token")
                .optionalText("token")
                .<Credentials>map(Credentials.Token::new)
                .orElseGet(() -> new Credentials.Password(body.text("username"), body.text("password")));
        Identity identity = site.signIn(credentials, request.req().getRemoteAddr());
        if (!signIns.admits(identity.user(), site.model().limits().requestsPerMinute())) {
            throw Api.tooMany("requests");
        }
        byte[] bytes = new byte[ID_BYTES];
        random.nextBytes(bytes);
        String id = HexFormat.of().formatHex(bytes);
        open.invalidate(idOf(request));
        open.put(id, site.model().current().authenticator().remember(credentials, identity));
        request.cookie(cookie(request, id, LIFE)).status(HttpStatus.NO_CONTENT);
    }

    void close(Context request) {
        open.invalidate(idOf(request));
        request.cookie(cookie(request, "", Duration.ZERO)).status(HttpStatus.NO_CONTENT);
    }

    /** The {@code Authorization} header wins over the cookie. */
    Identity identify(Context request) {
        Credentials session = request.header(Header.AUTHORIZATION) == null ? open.getIfPresent(idOf(request)) : null;
        return session == null
                ? site.signIn(request)
                : site.signIn(session, request.req().getRemoteAddr());
    }

    private static String idOf(Context request) {
        return requireNonNullElse(request.cookie(COOKIE), "");
    }

    /** The page's own origin tells whether a proxy in front speaks TLS. */
    private static Cookie cookie(Context request, String value, Duration life) {
        Cookie cookie = new Cookie(COOKIE, value, "/", (int) life.toSeconds());
        cookie.setHttpOnly(true);
        cookie.setSameSite(SameSite.STRICT);
        cookie.setSecure(request.req().isSecure()
                || requireNonNullElse(request.header(Header.ORIGIN), "").startsWith("https:"));
        return cookie;
    }
}
