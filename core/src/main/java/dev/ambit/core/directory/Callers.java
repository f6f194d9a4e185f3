package dev.ambit.core.directory;

import static java.util.Objects.requireNonNull;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.ambit.core.Accounts;
import dev.ambit.core.User;
import dev.ambit.core.model.Account;
import dev.ambit.core.model.Claims;
import dev.ambit.core.model.DirectoryModel;
import dev.ambit.error.AmbitException;
import dev.ambit.error.SqlState;
import dev.ambit.policy.Caller;
import dev.ambit.policy.DepartmentTree;
import dev.ambit.policy.Scope;
import java.time.Instant;
import java.time.InstantSource;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.LongSupplier;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Says who a user is. Nothing is used for longer than the refresh period after it was read: when the directory cannot
 * be read again, the caller is refused.
 */
public final class Callers {
    private static final Logger LOG = LoggerFactory.getLogger(Callers.class);

    /** Bounds the cache by callers and their departments together. */
    private static final int MOST_CACHED = 1_000_000;

    private static final int WEIGHT_OF_CALLER = 20;

    /** A value, the time at which its oldest part began to be read, and the moment at which a part of it ends, if any does. */
    private record Read<T>(T value, long since, @Nullable Instant end) {}

    private final Map<String, Account> listed;
    private final Accounts directory;
    private final ClaimedAccounts claimed;
    private final Map<String, List<String>> listsOfRoles;
    private final Predicate<Map<String, Scope>> needsTree;
    private final long refreshNanos;
    private final LongSupplier nanoTime;
    private final InstantSource clock;
    private final Cache<User, Read<Caller>> callers = Caffeine.newBuilder()
            .maximumWeight(MOST_CACHED)
            .<User, Read<Caller>>weigher((user, read) ->
                    WEIGHT_OF_CALLER + read.value().seats().andBelow().size())
            .executor(Runnable::run)
            .build();
    private @Nullable Read<DepartmentTree> tree;

    /** A name among {@code listed} is not looked up in {@code directory}. */
    public Callers(
            Map<String, Account> listed,
            Accounts directory,
            DirectoryModel model,
            Predicate<Map<String, Scope>> needsTree,
            LongSupplier nanoTime,
            InstantSource clock) {
        this.clock = clock;
        this.claimed = new ClaimedAccounts(directory, model);
        this.listsOfRoles = model.listsOfRoles();
        this.needsTree = needsTree;
        this.listed = listed;
        this.directory = directory;
        this.refreshNanos = model.refresh().toNanos();
        this.nanoTime = nanoTime;
    }

    /** Empty for a user who is unknown or disabled. */
    public Optional<Caller> find(User user) {
        Read<Caller> known = callers.getIfPresent(user);
        if (known != null && !isStale(known)) {
            return Optional.of(known.value());
        }
        long since = nanoTime.getAsLong();
        return accountOf(user).map(account -> {
            Read<Caller> read = read(
                    user instanceof User.Claimed token ? ClaimedAccounts.nameOf(token, account) : user.name(),
                    account,
                    since);
            callers.put(user, read);
            return read.value();
        });
    }

    /** The names of the departments that a caller's scope reaches, or their ids where there is no tree. */
    public List<String> departmentNames(Caller caller) {
        try {
            return caller.departments().stream().map(tree().value()::nameOf).toList();
        } catch (AmbitException e) {
            return caller.departments();
        }
    }

    static Scope scopeOf(String role, @Nullable String scope) {
        return Optional.ofNullable(scope)
                .flatMap(Scope::ofRole)
                .orElseThrow(() -> new AmbitException(
                                SqlState.UNKNOWN_CALLER, "the role \"" + role + "\" has an unknown scope: " + scope)
                        .withHint("A scope is ALL, DEPT_AND_SUB, DEPT, SELF or CUSTOM."));
    }

    private Optional<Account> accountOf(User user) {
        if (user instanceof User.Resolved resolved) {
            return Optional.of(resolved.account());
        } else if (user instanceof User.Claimed token) {
            return ask(() -> claimed.of(token));
        }
        return Optional.ofNullable(listed.get(user.name()))
                .or(() -> ask(() -> directory.account(user.name(), Claims.NONE)));
    }

    private Read<Caller> read(String username, Account account, long accountSince) {
        long since = accountSince;
        Instant now = clock.instant();
        Map<String, Scope> roles = new HashMap<>();
        account.rolesAt(now).forEach((role, scope) -> roles.put(role, scopeOf(role, scope)));
        List<String> departments = account.departments();
        if (needsTree.test(roles)) {
            Read<DepartmentTree> current = tree();
            departments = current.value().withDescendants(departments);
            since = current.since() - since < 0 ? current.since() : since;
        }
        Map<String, List<String>> lists = new TreeMap<>();
        for (String role : roles.keySet()) {
            List<String> list = Stream.of(listsOfRoles, account.roleDepartments())
                    .flatMap(byRole -> byRole.getOrDefault(role, List.of()).stream())
                    .toList();
            if (!list.isEmpty()) {
                lists.put(role, list);
            }
        }
        Caller.Seats seats = new Caller.Seats(account.departments(), departments, lists);
        return new Read<>(
                new Caller(username, account.id(), roles, seats, account.attributes()),
                since,
                account.nextEndAfter(now).orElse(null));
    }

    private synchronized Read<DepartmentTree> tree() {
        if (tree == null || isStale(tree)) {
            long since = nanoTime.getAsLong();
            List<DepartmentTree.Department> departments = ask(directory::tree)
                    .orElseThrow(() -> new AmbitException(
                                    SqlState.BAD_MODEL,
                                    "the scope DEPT_AND_SUB needs the department tree, and there is none")
                            .withHint("Add directory.tree to the model."));
            tree = new Read<>(new DepartmentTree(departments), since, null);
        }
        return tree;
    }

    private boolean isStale(Read<?> read) {
        return nanoTime.getAsLong() - read.since() >= refreshNanos
                || (read.end() != null && !clock.instant().isBefore(read.end()));
    }

    /** A host's directory may fail in any way, and with any secret in its message. */
    private static <T> T ask(Supplier<T> question) {
        try {
            return requireNonNull(question.get());
        } catch (AmbitException e) {
            throw e;
        } catch (RuntimeException e) {
            LOG.warn("Could not read the directory", e);
            throw new AmbitException(SqlState.CONNECTION_FAILURE, "the directory cannot be read");
        }
    }
}
