package dev.ambit;

import dev.ambit.core.Accounts;
import dev.ambit.core.model.Account;
import dev.ambit.core.model.Claims;
import dev.ambit.policy.Attribute;
import dev.ambit.policy.DepartmentTree;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A host's {@link Directory} in the engine's terms. */
record HostAccounts(Directory directory) implements Accounts {
    @Override
    public Optional<Account> account(String username, Claims claims) {
        return directory.account(username).map(HostAccounts::convert);
    }

    static Account convert(Directory.Account account) {
        Map<String, Attribute> attributes = new HashMap<>();
        account.attributes().forEach((name, value) -> attributes.put(name, new Attribute.Text(value)));
        account.listAttributes().forEach((name, values) -> attributes.put(name, new Attribute.Texts(values)));
        return new Account(account.id(), account.roles(), account.departments(), attributes, account.roleDepartments());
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
