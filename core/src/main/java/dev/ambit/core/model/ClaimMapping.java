package dev.ambit.core.model;

import dev.ambit.policy.Attribute;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * {@code server.tokens.account}: which claims of a token give which parts of its user's account.
 *
 * @param tenantNames those of the attributes that keep tenants apart: {@code tenant}, and any that {@code always} names
 */
public record ClaimMapping(
        @Nullable ClaimPath id,
        @Nullable ClaimPath roles,
        @Nullable ClaimPath departments,
        Map<String, ClaimPath> attributes,
        Set<String> tenantNames) {
    /** Tokens then only name their user. */
    public static final ClaimMapping NONE = new ClaimMapping(null, null, null, Map.of(), Set.of());

    static ClaimMapping read(Node account, Node always) {
        account.withKeys("id", "roles", "departments", "attributes");
        if (account.entries().isEmpty()) {
            throw account.error("maps no claim");
        }
        Node attributes = account.section("attributes");
        for (String taken : List.of("id", "username")) {
            if (attributes.optional(taken).isPresent()) {
                throw attributes
                        .required(taken)
                        .error(":" + taken + " is the user's own")
                        .withHint("Give the attribute another name.");
            }
        }
        String conditions = ":tenant "
                + String.join(
                        " ", always.map(rule -> rule.required("where").text()).values());
        Set<String> tenantNames = attributes.entries().keySet().stream()
                .filter(name -> Pattern.compile("(?i):" + Pattern.quote(name) + "\\b")
                        .matcher(conditions)
                        .find())
                .collect(Collectors.toUnmodifiableSet());
        return new ClaimMapping(
                path(account, "id"),
                path(account, "roles"),
                path(account, "departments"),
                attributes.map(claim -> new ClaimPath(claim.text())),
                tenantNames);
    }

    /** Refuses a token that lacks one of the claims. */
    public Claims apply(Map<String, ?> token) {
        Map<String, Attribute> values = new HashMap<>();
        attributes.forEach((name, claim) -> values.put(name, claim.attributeIn(token)));
        return new Claims(
                id == null ? null : id.valueIn(token),
                roles == null ? null : Set.copyOf(roles.valuesIn(token)),
                departments == null ? null : departments.valuesIn(token),
                Map.copyOf(values),
                tenantNames);
    }

    /** The keys of {@link Claims#asParameters()}. */
    public Set<String> parameters() {
        Set<String> names = new TreeSet<>(attributes.keySet());
        if (id != null) {
            names.add("id");
        }
        if (roles != null) {
            names.add("roles");
        }
        if (departments != null) {
            names.add("departments");
        }
        return names;
    }

    private static @Nullable ClaimPath path(Node account, String key) {
        return account.optional(key).map(claim -> new ClaimPath(claim.text())).orElse(null);
    }
}
