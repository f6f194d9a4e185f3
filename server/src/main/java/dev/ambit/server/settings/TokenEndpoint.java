package dev.ambit.server.settings;

import static java.util.Objects.requireNonNullElse;

import dev.ambit.core.model.Node;
import io.javalin.http.Header;
import java.net.URI;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A URL that says whether a token is valid now, and whose it is. */
public sealed interface TokenEndpoint {
    URI url();

    /** How long its answer about one token is used. */
    Duration cache();

    /** An identity provider's, by RFC 7662. */
    record Introspection(URI url, Duration cache, String clientId, String clientSecret) implements TokenEndpoint {
        @Override
        public String toString() {
            return "server.tokens.introspection";
        }
    }

    /**
     * Any URL that answers a request with a token in a header with JSON about its user.
     *
     * @param prefix what stands before the token in {@code header}
     * @param headers further ones that the application asks for
     */
    record UserInfo(URI url, Duration cache, String header, String prefix, Map<String, String> headers)
            implements TokenEndpoint {
        @Override
        public String toString() {
            return "server.tokens.userInfo";
        }
    }

    static @Nullable TokenEndpoint read(Node tokens) {
        Optional<Node> introspection = tokens.optional("introspection");
        Optional<Node> userInfo = tokens.optional("userInfo");
        if (introspection.isPresent() && userInfo.isPresent()) {
            throw tokens.error("needs either \"introspection\" or \"userInfo\", and not both");
        }
        return introspection
                .map(TokenEndpoint::introspection)
                .or(() -> userInfo.map(TokenEndpoint::userInfo))
                .orElse(null);
    }

    private static TokenEndpoint introspection(Node node) {
        node.withKeys("url", "cacheSeconds", "clientId", "clientSecret", "allowPlaintext");
        return new Introspection(
                url(node),
                cache(node),
                node.required("clientId").text(),
                node.required("clientSecret").text());
    }

    private static TokenEndpoint userInfo(Node node) {
        node.withKeys("url", "cacheSeconds", "header", "prefix", "headers", "allowPlaintext");
        String header = requireNonNullElse(node.text("header"), Header.AUTHORIZATION);
        String prefix = node.optional("prefix")
                .map(Node::anyText)
                .orElse(header.equalsIgnoreCase(Header.AUTHORIZATION) ? "Bearer" : "");
        return new UserInfo(
                url(node),
                cache(node),
                header,
                prefix.isBlank() ? "" : prefix.strip() + " ",
                node.section("headers").map(Node::text));
    }

    private static URI url(Node node) {
        return node.flag("allowPlaintext")
                ? node.required("url").httpUrl()
                : TokenSettings.safeUrl(node.required("url"));
    }

    private static Duration cache(Node node) {
        return Duration.ofSeconds(node.number("cacheSeconds", 5, 0, 300));
    }
}
