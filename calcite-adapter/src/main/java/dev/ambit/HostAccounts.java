package dev.ambit;

import dev.ambit.core.Accounts;
import dev.ambit.core.model.Account;
import dev.ambit.policy.DepartmentTree;
import java.util.List;
import java.util.Optional;

/** A host's {@link Directory} in the engine's terms. */
record HostAccounts(Directory directory) implements Accounts {
    @Override
    public Optional<Account> account(String username) {
        return directory
                .account(username)
                .map(account -> new Account(
                        account.id(),
                        account.roles(),
                        account.departments(),
                        account.attributes(),
                        account.roleDepartments()));
    }

    @Override
    public Optional<List<DepartmentTree.Department>> tree() {
        return directory
                .tree()
                .map(all -> all.stream()
                        .map(each -> new DepartmentTree.Department(each.id(), each.parentId(), each.name()))
                        .toList());
    }
}
