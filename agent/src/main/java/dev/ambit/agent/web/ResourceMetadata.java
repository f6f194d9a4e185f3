package dev.ambit.agent.web;

import com.google.common.collect.ImmutableMap;
import dev.ambit.server.ServerContext;
import dev.ambit.server.settings.TokenSettings;
import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import io.javalin.http.Header;
import io.javalin.http.HttpStatus;
import java.util.List;
import java.util.Optional;

/** Tells a client that has no token where to get one, by RFC 9728. That is how remote MCP clients find the identity provider. */
final class ResourceMetadata {
    private static final String PATH = "/.well-known/oauth-protected-resource";
    private static final String MCP = "/mcp";

    private ResourceMetadata() {}

    static void addTo(RoutesConfig routes, ServerContext server) {
        for (String resource : List.of("", MCP)) {
            routes.get(
                    PATH + resource,
                    request -> provider(server)
                            .ifPresentOrElse(
                                    issuer -> Api.send(
                                            request.header(Header.ACCESS_CONTROL_ALLOW_ORIGIN, "*"),
                                            ImmutableMap.of(
                                                    "resource",
                                                    server.publicUrl(request) + resource,
                                                    "resource_name",
                                                    "Ambit",
                                                    "authorization_servers",
                                                    List.of(issuer),
                                                    "bearer_methods_supported",
                                                    List.of("header"))),
                                    () -> request.status(HttpStatus.NOT_FOUND)
                                            .result("This server takes no tokens from an identity provider.\n")));
        }
    }

    /** The {@code WWW-Authenticate} header of a refusal. */
    static String challenge(ServerContext server, Context request) {
        String metadata = server.publicUrl(request) + PATH + (request.path().equals(MCP) ? MCP : "");
        return "Bearer realm=\"Ambit\""
                + (provider(server).isPresent() ? ", resource_metadata=\"" + metadata + "\"" : "");
    }

    private static Optional<String> provider(ServerContext server) {
        return Optional.ofNullable(server.model().settings().tokens())
                .map(TokenSettings::issuer)
                .filter(issuer -> issuer.matches("https?://.+"));
    }
}
