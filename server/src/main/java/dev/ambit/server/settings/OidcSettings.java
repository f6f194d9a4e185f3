package dev.ambit.server.settings;

import dev.ambit.core.model.Node;
import java.net.URI;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How the page signs in at an OpenID Connect provider.
 *
 * @param clientSecret null for a public client
 * @param usesIdToken whether the ID token stands for the user, where the provider's access tokens are not for Ambit to read
 */
public record OidcSettings(
        URI issuer, String clientId, @Nullable String clientSecret, List<String> scopes, boolean usesIdToken) {
    static OidcSettings read(Node oidc, Node tokens) {
        oidc.withKeys("clientId", "clientSecret", "scopes", "useIdToken");
        return new OidcSettings(
                TokenSettings.safeUrl(tokens.required("issuer")),
                oidc.required("clientId").text(),
                oidc.text("clientSecret"),
                oidc.optional("scopes").map(Node::texts).orElse(List.of("profile")),
                oidc.flag("useIdToken"));
    }

    /** Leaves out the secret. */
    @Override
    public String toString() {
        return clientId + " at " + issuer;
    }
}
