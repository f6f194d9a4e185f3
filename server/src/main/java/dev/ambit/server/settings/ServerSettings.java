package dev.ambit.server.settings;

import dev.ambit.core.model.Model;
import dev.ambit.core.model.ModelDocument;
import dev.ambit.core.model.Node;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * How users sign in, and what each may take.
 *
 * @param passwordHashes of the accounts under {@code users}; empty text for one that has none
 * @param serviceAccounts for whom each may act
 */
public record ServerSettings(
        Map<String, String> passwordHashes,
        @Nullable TokenSettings tokens,
        @Nullable OidcSettings oidc,
        ProxySettings proxies,
        Map<String, Predicate<String>> serviceAccounts,
        @Nullable Tls tls,
        ServerLimits limits) {
    /** Spring Security writes the name of the method before the hash. */
    private static final Pattern BCRYPT =
            Pattern.compile("(?:\\{bcrypt})?(\\$2[aby]\\$(?:0[4-9]|1[0-6])\\$[./A-Za-z0-9]{53})");

    /** The bcrypt hash in a stored text, if it is one with a cost from 4 to 16. */
    public static Optional<String> bcryptHash(String stored) {
        Matcher hash = BCRYPT.matcher(stored.strip());
        return hash.matches() ? Optional.of(hash.group(1)) : Optional.empty();
    }

    public static ServerSettings read(ModelDocument document, Model model) {
        Node server = document.root()
                .section("server")
                .withKeys("tokens", "oidc", "publicUrl", "trustedProxies", "serviceAccounts", "tls", "limits");
        Map<String, String> hashes = new HashMap<>();
        document.root()
                .section("users")
                .entries()
                .forEach((name, user) -> hashes.put(
                        name,
                        user.optional("passwordHash").map(ServerSettings::hash).orElse("")));
        Map<String, Predicate<String>> services = new HashMap<>();
        server.section("serviceAccounts")
                .entries()
                .forEach((name, account) ->
                        services.put(name, users(account.withKeys("actsFor").required("actsFor"))));
        return new ServerSettings(
                Map.copyOf(hashes),
                server.optional("tokens").map(TokenSettings::read).orElse(null),
                server.optional("oidc")
                        .map(oidc -> OidcSettings.read(oidc, server.required("tokens")))
                        .orElse(null),
                ProxySettings.read(server),
                Map.copyOf(services),
                server.optional("tls").map(tls -> Tls.read(tls, document)).orElse(null),
                ServerLimits.read(server.section("limits"), model.source().poolSize()));
    }

    private static String hash(Node hash) {
        if (bcryptHash(hash.text()).isEmpty()) {
            throw hash.error("not a bcrypt hash with a cost from 4 to 16")
                    .withHint("Make one with: ambit hash-password");
        }
        return hash.text();
    }

    private static Predicate<String> users(Node actsFor) {
        return actsFor.is("all") ? user -> true : Set.copyOf(actsFor.texts())::contains;
    }

    /** Leaves out the secrets. */
    @Override
    public String toString() {
        return limits.toString();
    }
}
