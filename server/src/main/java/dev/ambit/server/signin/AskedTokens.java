package dev.ambit.server.signin;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.google.common.base.Ascii;
import com.google.common.hash.HashCode;
import com.google.common.hash.Hashing;
import com.nimbusds.jose.util.JSONObjectUtils;
import com.nimbusds.oauth2.sdk.TokenIntrospectionRequest;
import com.nimbusds.oauth2.sdk.auth.ClientSecretBasic;
import com.nimbusds.oauth2.sdk.auth.Secret;
import com.nimbusds.oauth2.sdk.http.HTTPRequest;
import com.nimbusds.oauth2.sdk.http.HTTPResponse;
import com.nimbusds.oauth2.sdk.id.ClientID;
import com.nimbusds.oauth2.sdk.token.BearerAccessToken;
import dev.ambit.error.AmbitException;
import dev.ambit.error.SqlState;
import dev.ambit.server.settings.TokenEndpoint;
import io.github.bucket4j.Bucket;
import java.io.IOException;
import java.text.ParseException;
import java.time.Duration;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Asks an endpoint about tokens, and uses each answer for a moment. So signing out there ends access here. Thread-safe. */
final class AskedTokens {
    private static final int TIMEOUT_MILLIS = 5000;
    private static final long MOST_BYTES = 32 << 20;

    /** Only such text can stand in a header as it is. */
    private static final Pattern SENDABLE = Pattern.compile("[!-~]{1,16384}");

    /** What Sa-Token's and RuoYi's answers give as {@code code} when all is well. They send a refusal with the status 200 too. */
    private static final Set<String> SUCCESS = Set.of("0", "200");

    /** {@code claims} is null if the endpoint refused the token. */
    private record Reply(@Nullable Map<String, Object> claims, int length, long since) {}

    private final TokenEndpoint endpoint;
    private final SignInMemory memory;

    /** Replies are kept past their use, to tell a token that was valid from a guess. */
    private final Cache<HashCode, Reply> replies = Caffeine.newBuilder()
            .maximumWeight(MOST_BYTES)
            .<HashCode, Reply>weigher((token, reply) -> 256 + 4 * reply.length())
            .expireAfterAccess(Duration.ofHours(1))
            .executor(Runnable::run)
            .build();

    AskedTokens(TokenEndpoint endpoint, SignInMemory memory) {
        this.endpoint = endpoint;
        this.memory = memory;
    }

    Map<String, Object> claimsOf(String token, String address) {
        if (!SENDABLE.matcher(token).matches()) {
            throw Tokens.refused("it is malformed");
        }
        HashCode key = Hashing.sha256().hashString(token, UTF_8);
        Reply reply = replies.getIfPresent(key);
        if (reply == null
                || System.nanoTime() - reply.since() >= endpoint.cache().toNanos()) {
            reply = reply != null && reply.claims() != null ? ask(token) : askAboutGuess(token, address);
            replies.put(key, reply);
        }
        if (reply.claims() == null) {
            throw Tokens.refused("its issuer does not know it, or its user has signed out");
        }
        return reply.claims();
    }

    /** Anybody can send tokens, and must not be able to flood the endpoint through Ambit. */
    private Reply askAboutGuess(String token, String address) {
        Bucket allowance = memory.wrongTokens.bucket(address, Passwords.MANY_PER_MINUTE);
        if (!allowance.tryConsume(1)) {
            throw Passwords.throttled();
        }
        Reply reply = ask(token);
        if (reply.claims() != null) {
            allowance.addTokens(1);
        }
        return reply;
    }

    private Reply ask(String token) {
        long since = System.nanoTime();
        try {
            HTTPResponse response = send(request(token));
            return new Reply(
                    endpoint instanceof TokenEndpoint.Introspection ? introspected(response) : described(response),
                    requireNonNullElse(response.getBody(), "").length(),
                    since);
        } catch (IOException e) {
            memory.mistakes.log(endpoint + " cannot be asked: " + e.getMessage());
            throw new AmbitException(SqlState.CONNECTION_FAILURE, "the token's issuer cannot be asked");
        }
    }

    /** A redirect is not followed, since it would take the token elsewhere. */
    static HTTPResponse send(HTTPRequest request) throws IOException {
        request.setAccept("application/json");
        request.setConnectTimeout(TIMEOUT_MILLIS);
        request.setReadTimeout(TIMEOUT_MILLIS);
        request.setFollowRedirects(false);
        return request.send();
    }

    private HTTPRequest request(String token) {
        if (endpoint instanceof TokenEndpoint.Introspection provider) {
            return new TokenIntrospectionRequest(
                            provider.url(),
                            new ClientSecretBasic(
                                    new ClientID(provider.clientId()), new Secret(provider.clientSecret())),
                            new BearerAccessToken(token))
                    .toHTTPRequest();
        }
        TokenEndpoint.UserInfo application = (TokenEndpoint.UserInfo) endpoint;
        HTTPRequest request = new HTTPRequest(HTTPRequest.Method.GET, application.url());
        application.headers().forEach(request::setHeader);
        request.setHeader(application.header(), application.prefix() + token);
        return request;
    }

    private static @Nullable Map<String, Object> introspected(HTTPResponse response) throws IOException {
        Map<String, Object> claims = json(response);
        // Some providers call a refresh token active too.
        boolean isRefreshToken = Stream.of("token_type", "token_use", "typ")
                .anyMatch(claim ->
                        Ascii.toLowerCase(String.valueOf(claims.get(claim))).contains("refresh"));
        return Objects.equals(claims.get("active"), true) && !isRefreshToken ? claims : null;
    }

    /** An application may refuse with a redirect to its sign-in page, or with 500 if it does not catch Sa-Token's exception. */
    private @Nullable Map<String, Object> described(HTTPResponse response) throws IOException {
        if (response.getStatusCode() == HTTPResponse.SC_SERVER_ERROR) {
            memory.mistakes.log(endpoint + " answered with the status 500, which counts as a refusal of the token");
        }
        if (Set.of(302, 303, 400, 401, 403, 500).contains(response.getStatusCode())) {
            return null;
        }
        Map<String, Object> claims = json(response);
        return SUCCESS.contains(Objects.toString(claims.get("code"), "0")) ? claims : null;
    }

    private static Map<String, Object> json(HTTPResponse response) throws IOException {
        if (response.getStatusCode() != HTTPResponse.SC_OK) {
            throw new IOException("it answered with the status " + response.getStatusCode());
        }
        try {
            return JSONObjectUtils.parse(response.getBody());
        } catch (ParseException e) {
            throw new IOException("its answer is not a JSON object", e);
        }
    }
}
