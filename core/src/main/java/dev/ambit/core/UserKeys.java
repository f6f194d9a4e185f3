package dev.ambit.core;

import static java.util.Objects.requireNonNullElse;

import com.google.common.hash.Hasher;
import com.google.common.hash.Hashing;
import dev.ambit.policy.Attribute;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Computes {@link User#key()}. */
final class UserKeys {
    /** Stands between a name and the digest of the rest. In a name it is doubled, so that no name can pass for both. */
    private static final String SEPARATOR = "\u001f";

    private UserKeys() {}

    static String of(String name) {
        return name.replace(SEPARATOR, SEPARATOR + SEPARATOR);
    }

    /**
     * Any attribute with one value may be the tenant, so all of them count. Roles, departments and lists other than of tenants change while a user stays
     * the same, so they do not.
     */
    static String of(
            String name,
            @Nullable String subject,
            @Nullable String id,
            Map<String, Attribute> attributes,
            Set<String> tenantNames) {
        Hasher digest = Hashing.sha256().newHasher();
        add(digest, requireNonNullElse(subject, ""));
        add(digest, requireNonNullElse(id, ""));
        new TreeMap<>(attributes).forEach((key, attribute) -> {
            if (attribute instanceof Attribute.Text text) {
                add(digest, key);
                add(digest, text.value());
            } else if (tenantNames.contains(key)) {
                Set<String> tenants = new TreeSet<>(((Attribute.Texts) attribute).values());
                add(digest, key + "[" + tenants.size() + "]");
                tenants.forEach(tenant -> add(digest, tenant));
            }
        });
        return of(name) + SEPARATOR + digest.hash();
    }

    private static void add(Hasher digest, String text) {
        digest.putInt(text.length()).putUnencodedChars(text);
    }
}
