package dev.ambit.core;

import dev.ambit.core.model.Account;
import dev.ambit.core.model.Claims;
import dev.ambit.policy.DepartmentTree;
import java.util.List;
import java.util.Optional;

/** Where users and departments are looked up: by the model's own queries, or by a host. Thread-safe. */
public interface Accounts {
    /** Empty for a user who is unknown or disabled. {@code claims} help to find the account; they are not added to it. */
    Optional<Account> account(String username, Claims claims);

    /** Every department; empty if there is no tree. */
    Optional<List<DepartmentTree.Department>> tree();
}
