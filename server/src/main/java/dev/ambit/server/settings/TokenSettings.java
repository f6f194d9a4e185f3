package dev.ambit.server.settings;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.ambit.core.model.ClaimPath;
import dev.ambit.core.model.Node;
import java.net.URI;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Which tokens are accepted. A token must pass each check that is present, and at least one is.
 *
 * @param userClaim null if the model leaves it to the default
 * @param claims further claims that a token must have, with these values
 * @param header where a request may carry a token, besides {@code Authorization}
 */
public record TokenSettings(
        @Nullable Keys keys,
        @Nullable TokenEndpoint endpoint,
        @Nullable String issuer,
        @Nullable String audience,
        @Nullable ClaimPath userClaim,
        Map<ClaimPath, String> claims,
        String header,
        @Nullable String cookie) {
    /** RFC 7518 asks for a key as long as the hash. A shorter one can be guessed from any one token. */
    private static final int SHORTEST_SECRET = 32;

    /** What a JWT's signature is checked with. */
    public sealed interface Keys {
        record Published(URI url) implements Keys {}

        record Secret(String text) implements Keys {
            @Override
            public String toString() {
                return "a secret";
            }
        }
    }

    static TokenSettings read(Node tokens) {
        tokens.withKeys(
                "jwksUrl",
                "secret",
                "introspection",
                "userInfo",
                "issuer",
                "audience",
                "userClaim",
                "claims",
                "account",
                "header",
                "cookie");
        Keys keys = keys(tokens);
        TokenEndpoint endpoint = TokenEndpoint.read(tokens);
        if (keys == null && endpoint == null) {
            throw tokens.error("needs either \"jwksUrl\", \"secret\", \"introspection\" or \"userInfo\"");
        }
        Map<ClaimPath, String> claims = new HashMap<>();
        tokens.section("claims").entries().forEach((name, value) -> claims.put(new ClaimPath(name), value.scalar()));
        // A provider signs tokens for other applications with the same keys.
        boolean isShared = keys instanceof Keys.Published;
        return new TokenSettings(
                keys,
                endpoint,
                isShared ? tokens.required("issuer").text() : tokens.text("issuer"),
                isShared ? tokens.required("audience").text() : tokens.text("audience"),
                tokens.optional("userClaim")
                        .map(claim -> new ClaimPath(claim.text()))
                        .orElse(null),
                Map.copyOf(claims),
                requireNonNullElse(tokens.text("header"), "satoken"),
                tokens.text("cookie"));
    }

    /** Tokens and secrets are sent to such a URL, or keys are taken from it. */
    static URI safeUrl(Node node) {
        URI url = node.httpUrl();
        if (!isSafe(url)) {
            throw node.error("must be an https URL, unless it is on this machine");
        }
        return url;
    }

    public static boolean isSafe(URI url) {
        return "https".equals(url.getScheme())
                || Arrays.asList("localhost", "127.0.0.1", "[::1]").contains(url.getHost());
    }

    private static @Nullable Keys keys(Node tokens) {
        Optional<Node> url = tokens.optional("jwksUrl");
        Optional<Node> secret = tokens.optional("secret");
        if (url.isPresent() && secret.isPresent()) {
            throw tokens.error("needs either \"jwksUrl\" or \"secret\", and not both");
        }
        return url.<Keys>map(node -> new Keys.Published(safeUrl(node)))
                .or(() -> secret.map(TokenSettings::secret))
                .orElse(null);
    }

    private static Keys secret(Node secret) {
        if (secret.text().getBytes(UTF_8).length < SHORTEST_SECRET) {
            throw secret.error("must be at least " + SHORTEST_SECRET + " bytes long")
                    .withHint(
                            "If the application's own is shorter, leave it out and have \"userInfo\" check the tokens.");
        }
        return new Keys.Secret(secret.text());
    }
}
