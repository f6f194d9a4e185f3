package dev.ambit;

import com.google.common.collect.Maps;
import dev.ambit.core.Accounts;
import dev.ambit.core.model.Account;
import dev.ambit.core.model.Claims;
import dev.ambit.policy.Attribute;
import dev.ambit.policy.DepartmentTree;
import java.util.List;
import java.util.Optional;

/** A host's {@link Directory} in the engine's terms. */
record HostAccounts(Directory directory) implements Accounts {
    @Override
    public Optional<Account> account(String username, Claims claims) {
        return directory
                .account(username)
                .map(account -> new Account(
                        account.id(),
                        account.roles(),
                        account.departments(),
                        Maps.transformValues(account.attributes(), Attribute.Text::new),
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
