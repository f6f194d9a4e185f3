package dev.ambit.core.directory;

import static java.util.Objects.requireNonNullElse;

import com.google.common.collect.Maps;
import dev.ambit.core.Accounts;
import dev.ambit.core.User;
import dev.ambit.core.model.Account;
import dev.ambit.core.model.Claims;
import dev.ambit.core.model.DirectoryModel;
import dev.ambit.policy.Attribute;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Makes one account of a token's claims and of what the directory knows. What the token gives, the directory does not. */
record ClaimedAccounts(Accounts directory, DirectoryModel model) {
    /** The label under which the directory may give the name of a user whom the token knows by id. */
    static final String USERNAME = "username";

    /** Empty if there is a directory of accounts, and the user is unknown or disabled there. */
    Optional<Account> of(User.Claimed user) {
        Claims claims = user.claims();
        Optional<Account> known = model.account() == null
                ? Optional.of(new Account(claims.id(), Map.of(), List.of(), Map.of(), Map.of()))
                : directory.account(user.name(), claims);
        return known.map(account -> {
            Map<String, Attribute> attributes = new HashMap<>(account.attributes());
            attributes.putAll(claims.attributes());
            return new Account(
                    account.id(),
                    claims.roles() == null
                            ? account.roles()
                            : Maps.filterKeys(model.scopesOfRoles(), claims.roles()::contains),
                    requireNonNullElse(claims.departments(), account.departments()),
                    attributes,
                    account.roleDepartments());
        });
    }

    static String nameOf(User.Claimed user, Account account) {
        return account.attributes().get(USERNAME) instanceof Attribute.Text name ? name.value() : user.name();
    }
}
