package dev.ambit.core.model;

import dev.ambit.policy.Attribute;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeParseException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;

/** Reads the parts of a model that say who a user is: {@code users}, {@code roles}, {@code directory} and the claims of tokens. */
final class AccountsLoader {
    private static final int DAY_SECONDS = 86_400;

    private final Node root;
    private final Map<String, String> scopes = new HashMap<>();
    private final Map<String, List<String>> lists = new HashMap<>();

    AccountsLoader(Node root) {
        this.root = root;
        root.section("roles").entries().forEach((name, role) -> {
            if (role.withKeys("scope", "departments").entries().isEmpty()) {
                throw role.error("needs \"scope\" or \"departments\"");
            }
            role.optional("scope").ifPresent(scope -> scopes.put(name, scope.oneOf("scope", ModelLoader.SCOPES)));
            role.optional("departments").ifPresent(list -> lists.put(name, ids(list.items())));
        });
    }

    Map<String, Account> users() {
        return root.section("users").map(this::account);
    }

    /** {@code source} reads the directory's own source, if it has one. */
    DirectoryModel directory(Function<Node, SourceModel> source) {
        Node directory = root.section("directory")
                .withKeys(
                        "account",
                        "roles",
                        "departments",
                        "tree",
                        "password",
                        "roleDepartments",
                        "users",
                        "source",
                        "refreshSeconds");
        ClaimMapping claims = root.section("server")
                .section("tokens")
                .optional("account")
                .map(account -> ClaimMapping.read(account, root.section("always")))
                .orElse(ClaimMapping.NONE);
        boolean hasAccounts = Stream.of("account", "roles", "departments", "roleDepartments")
                .anyMatch(key -> directory.text(key) != null);
        return new DirectoryModel(
                hasAccounts ? directory.required("account").text() : null,
                hasAccounts && claims.roles() == null
                        ? directory.required("roles").text()
                        : directory.text("roles"),
                directory.text("departments"),
                directory.text("tree"),
                directory.text("password"),
                directory.text("roleDepartments"),
                directory.text("users"),
                Map.copyOf(lists),
                Map.copyOf(scopes),
                claims,
                directory.optional("source").map(source).orElse(null),
                Duration.ofSeconds(directory.number("refreshSeconds", 10, 0, DAY_SECONDS)));
    }

    private Account account(Node user) {
        user.withKeys("id", "roles", "departments", "attributes", "passwordHash");
        Map<String, String> roles = new HashMap<>();
        Map<String, Instant> ends = new HashMap<>();
        user.section("roles").entries().forEach((name, role) -> {
            roles.put(name, scope(name, role));
            if (role.isObject()) {
                role.optional("until").ifPresent(until -> ends.put(name, end(until)));
            }
        });
        return new Account(
                user.optional("id").map(Node::id).orElse(null),
                roles,
                ids(user.items("departments")),
                user.section("attributes").map(AccountsLoader::attribute),
                Map.of(),
                ends);
    }

    private String scope(String name, Node role) {
        if (!role.isObject()) {
            return role.oneOf("scope", ModelLoader.SCOPES);
        }
        String usual = scopes.get(name);
        return role.withKeys("scope", "until").optional("scope").isEmpty() && usual != null
                ? usual
                : role.required("scope").oneOf("scope", ModelLoader.SCOPES);
    }

    private static Instant end(Node until) {
        try {
            return until.text().contains("T")
                    ? OffsetDateTime.parse(until.text()).toInstant()
                    : LocalDate.parse(until.text())
                            .plusDays(1)
                            .atStartOfDay(ZoneOffset.UTC)
                            .toInstant();
        } catch (DateTimeParseException e) {
            throw until.error("neither a date nor a time with an offset")
                    .withHint("Write 2027-03-31, or 2027-03-31T18:00:00+08:00.");
        }
    }

    private static Attribute attribute(Node value) {
        return value.isList()
                ? new Attribute.Texts(value.items().stream().map(Node::scalar).toList())
                : new Attribute.Text(value.scalar());
    }

    private static List<String> ids(List<Node> ids) {
        return ids.stream().map(Node::id).toList();
    }
}
