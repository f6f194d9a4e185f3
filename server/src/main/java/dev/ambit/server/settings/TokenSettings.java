package dev.ambit.server.settings;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.ambit.core.model.Node;
import java.net.URI;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Which bearer tokens are accepted. Exactly one of {@code jwksUrl} and {@code secret} is present.
 *
 * @param claims further claims that a token must have, with these values
 */
public record TokenSettings(
        @Nullable URI jwksUrl,
        @Nullable String secret,
        @Nullable String issuer,
        @Nullable String audience,
        String userClaim,
        Map<String, String> claims) {
    /** RFC 7518 asks for a key as long as the hash. A shorter one can be guessed from any one token. */
    private static final int SHORTEST_SECRET = 32;

    static TokenSettings read(Node tokens) {
        tokens.withKeys("jwksUrl", "secret", "issuer", "audience", "userClaim", "claims");
        boolean byJwks = tokens.optional("jwksUrl").isPresent();
        if (byJwks == tokens.optional("secret").isPresent()) {
            throw tokens.error("needs either \"jwksUrl\" or \"secret\"");
        }
        Map<String, String> claims = new HashMap<>();
        tokens.section("claims").entries().forEach((name, value) -> claims.put(name, value.scalar()));
        // A provider signs tokens for other applications with the same keys.
        return new TokenSettings(
                byJwks ? url(tokens.required("jwksUrl")) : null,
                byJwks ? null : secret(tokens.required("secret")),
                byJwks ? tokens.required("issuer").text() : tokens.text("issuer"),
                byJwks ? tokens.required("audience").text() : tokens.text("audience"),
                requireNonNullElse(tokens.text("userClaim"), "sub"),
                Map.copyOf(claims));
    }

    private static URI url(Node node) {
        URI url = node.httpUrl();
        if (!"https".equals(url.getScheme())
                && !Set.of("localhost", "127.0.0.1", "[::1]").contains(url.getHost())) {
            throw node.error("must be an https URL, unless it is on this machine");
        }
        return url;
    }

    private static String secret(Node secret) {
        if (secret.text().getBytes(UTF_8).length < SHORTEST_SECRET) {
            throw secret.error("must be at least " + SHORTEST_SECRET + " bytes long");
        }
        return secret.text();
    }

    /** Leaves out the secret. */
    @Override
    public String toString() {
        return "TokenSettings " + userClaim;
    }
}
