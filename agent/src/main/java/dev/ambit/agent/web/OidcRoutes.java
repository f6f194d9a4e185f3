package dev.ambit.agent.web;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.ambit.error.AmbitException;
import dev.ambit.error.SqlState;
import dev.ambit.server.ServerContext;
import dev.ambit.server.signin.OidcProvider;
import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import io.javalin.http.Cookie;
import io.javalin.http.HttpStatus;
import io.javalin.http.SameSite;
import java.net.URI;
import java.time.Duration;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The page's sign-in at an identity provider. The tokens stay on the server, and the browser gets an ordinary session. */
final class OidcRoutes {
    /** Ties the provider's answer to the browser that asked, so that nobody can be signed in as somebody else. */
    private static final String COOKIE = "ambit_sign_in";

    private static final Pattern ATTEMPT = Pattern.compile("([\\w-]{43})\\.([\\w-]{43})\\.([\\w-]{43})");
    private static final Duration LONGEST = Duration.ofMinutes(15);
    private static final String CALLBACK = "/auth/callback";

    private final ServerContext server;
    private final Sessions sessions;

    private OidcRoutes(ServerContext server, Sessions sessions) {
        this.server = server;
        this.sessions = sessions;
    }

    static void addTo(RoutesConfig routes, ServerContext server, Sessions sessions) {
        OidcRoutes oidc = new OidcRoutes(server, sessions);
        routes.get("/auth/sign-in", request -> inWords(request, oidc::begin));
        routes.get(CALLBACK, request -> inWords(request, oidc::finish));
    }

    private void begin(Context request) {
        OidcProvider.Attempt attempt = OidcProvider.Attempt.fresh();
        URI url = provider().signInUrl(attempt, callback(request));
        request.cookie(
                cookie(request, String.join(".", attempt.state(), attempt.nonce(), attempt.verifier()), LONGEST));
        request.redirect(url.toString(), HttpStatus.SEE_OTHER);
    }

    private void finish(Context request) {
        OidcProvider provider = provider();
        Matcher kept = ATTEMPT.matcher(requireNonNullElse(request.cookie(COOKIE), ""));
        if (!kept.matches() || !kept.group(1).equals(request.queryParam("state"))) {
            throw new AmbitException(
                    SqlState.BAD_CREDENTIALS, "this sign-in was not begun in this browser, or took too long");
        }
        request.cookie(cookie(request, "", Duration.ZERO));
        String code = requireNonNullElse(request.queryParam("code"), "");
        if (code.isBlank()) {
            throw new AmbitException(
                    SqlState.BAD_CREDENTIALS,
                    "the identity provider refused the sign-in: " + request.queryParam("error"));
        }
        OidcProvider.Grant grant = provider.redeem(
                code,
                new OidcProvider.Attempt(kept.group(1), kept.group(2), kept.group(3)),
                callback(request),
                server.remote(request).address());
        sessions.open(request, grant.token(), grant.refreshToken());
        request.redirect(server.publicUrl(request) + "/", HttpStatus.SEE_OTHER);
    }

    private OidcProvider provider() {
        return server.model().current().authenticator().provider();
    }

    private URI callback(Context request) {
        return URI.create(server.publicUrl(request) + CALLBACK);
    }

    /** A strict cookie would not come back with the provider's redirect. */
    private Cookie cookie(Context request, String value, Duration life) {
        return sessions.cookie(request, COOKIE, value, life, SameSite.LAX);
    }

    /** A person reads these routes' errors, in the browser. */
    private static void inWords(Context request, Consumer<Context> route) {
        try {
            route.accept(request);
        } catch (AmbitException e) {
            request.status(Api.status(e.sqlState()))
                    .contentType("text/plain; charset=utf-8")
                    .result(("You are not signed in: " + e.reason() + ".\n").getBytes(UTF_8));
        }
    }
}
