package dev.ambit.core;

import dev.ambit.core.model.Account;
import dev.ambit.core.model.ClaimMapping;
import dev.ambit.core.model.Claims;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Somebody whom an entrance has signed in, as far as the entrance knows them. {@link Users} finds out the rest. */
public sealed interface User {
    String name();

    /**
     * Tells this user from all others, also from one of the same name in another tenant. All that is kept for a user goes by it.
     * Stored conversations hold it, so the way in which it is computed must never change.
     */
    String key();

    /** Known by name alone, which is looked up under {@code users} and then in the directory. */
    record Named(String name) implements User {
        @Override
        public String key() {
            return UserKeys.of(name);
        }
    }

    /**
     * Described by a token's claims, and so never one of those under {@code users}.
     *
     * @param subject the token's {@code sub}, by which its issuer knows the user
     */
    record Claimed(String name, @Nullable String subject, Claims claims) implements User {
        /** Refuses claims that lack one which the model maps. */
        public static Claimed of(String name, Map<String, ?> token, ClaimMapping mapping) {
            return new Claimed(name, Objects.toString(token.get("sub"), null), mapping.apply(token));
        }

        @Override
        public String key() {
            return UserKeys.of(name, subject, claims.id(), claims.attributes(), claims.tenantNames());
        }
    }

    /** With an account that the host has looked up itself. */
    record Resolved(String name, Account account) implements User {
        @Override
        public String key() {
            return UserKeys.of(
                    name,
                    null,
                    account.id(),
                    account.attributes(),
                    account.attributes().keySet());
        }
    }
}
