package dev.ambit.core.engine;

import static java.util.Objects.requireNonNullElse;

import com.google.common.collect.Sets;
import dev.ambit.core.Accounts;
import dev.ambit.core.User;
import dev.ambit.core.Users;
import dev.ambit.core.directory.Callers;
import dev.ambit.core.directory.SqlDirectory;
import dev.ambit.core.model.Account;
import dev.ambit.core.model.ClaimMapping;
import dev.ambit.core.model.Model;
import dev.ambit.error.AmbitException;
import dev.ambit.policy.Caller;
import dev.ambit.policy.Policies;
import dev.ambit.source.Database;
import java.time.InstantSource;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The users in the model's file, and then those of its directory or of the host's. */
final class DirectoryUsers implements Users {
    private final Map<String, Account> listed;
    private final @Nullable SqlDirectory ownDirectory;
    private final Callers callers;
    private final ClaimMapping claims;
    private volatile boolean closed;

    DirectoryUsers(Model model, Database source, @Nullable Accounts hostAccounts, Policies policies) {
        this.listed = model.users();
        this.claims = model.directory().claims();
        this.ownDirectory = hostAccounts == null ? SqlDirectory.open(model, source) : null;
        this.callers = new Callers(
                model.users(),
                requireNonNullElse(hostAccounts, ownDirectory),
                model.directory(),
                policies::needTree,
                System::nanoTime,
                InstantSource.system());
    }

    static AmbitException closedError() {
        return new AmbitException("08003", "Ambit has been closed");
    }

    @Override
    public Optional<Caller> find(User user) {
        if (closed) {
            throw closedError();
        }
        return callers.find(user);
    }

    @Override
    public List<String> usernames() {
        return Stream.concat(
                        listed.keySet().stream(),
                        ownDirectory == null ? Stream.empty() : ownDirectory.usernames().stream())
                .distinct()
                .sorted()
                .toList();
    }

    @Override
    public Set<String> attributeNames() {
        Set<String> names = new HashSet<>(ownDirectory == null ? List.of() : ownDirectory.attributeNames());
        listed.values().forEach(account -> names.addAll(account.attributes().keySet()));
        names.addAll(claims.attributes().keySet());
        return names;
    }

    @Override
    public Set<String> uncheckedTenants() {
        return ownDirectory == null || claims.id() != null
                ? Set.of()
                : Sets.filter(claims.tenantNames(), ownDirectory::ignores);
    }

    @Override
    public List<String> departmentNames(Caller caller) {
        return callers.departmentNames(caller);
    }

    @Override
    public Optional<String> passwordHash(String user) {
        return ownDirectory == null ? Optional.empty() : ownDirectory.passwordHash(user);
    }

    /** The first step of closing an engine: with no caller, no query can start. */
    void refuseEverybody() {
        closed = true;
    }

    boolean refusesEverybody() {
        return closed;
    }

    void close() {
        if (ownDirectory != null) {
            ownDirectory.close();
        }
    }
}
