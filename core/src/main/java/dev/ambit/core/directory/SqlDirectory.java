package dev.ambit.core.directory;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.google.common.collect.Sets;
import dev.ambit.core.Accounts;
import dev.ambit.core.model.Account;
import dev.ambit.core.model.Claims;
import dev.ambit.core.model.DirectoryModel;
import dev.ambit.core.model.Model;
import dev.ambit.core.model.SourceModel;
import dev.ambit.error.AmbitException;
import dev.ambit.error.SqlState;
import dev.ambit.policy.Attribute;
import dev.ambit.policy.DepartmentTree;
import dev.ambit.policy.Scope;
import dev.ambit.source.Database;
import dev.ambit.source.SourceKind;
import dev.ambit.source.run.ConnectionPool;
import dev.ambit.source.run.Lease;
import dev.ambit.source.run.SessionSettings;
import dev.ambit.source.run.SourceErrors;
import dev.ambit.sql.parse.Grammar;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The directory that the model's queries make. It has connections of its own, so open results cannot starve it. */
public final class SqlDirectory implements Accounts, AutoCloseable {
    private static final int POOL_SIZE = 2;

    private final Grammar grammar;
    private final @Nullable DirectoryQuery account;
    private final @Nullable DirectoryQuery roles;
    private final @Nullable DirectoryQuery departments;
    private final @Nullable DirectoryQuery tree;
    private final @Nullable DirectoryQuery password;
    private final @Nullable DirectoryQuery roleDepartments;
    private final @Nullable DirectoryQuery users;
    private final @Nullable ConnectionPool connections;
    private final List<String> attributeNames = new ArrayList<>();

    private SqlDirectory(DirectoryModel model, SourceKind kind, Supplier<ConnectionPool> connect) {
        this.grammar = kind.dialect().grammar();
        Set<String> ofUser = Sets.union(Set.of("username"), model.claims().parameters());
        Set<String> ofAccount = Sets.union(Set.of("id"), ofUser);
        account = parse("account", model.account(), 1, ofUser);
        roles = parse("roles", model.roles(), 2, ofAccount);
        departments = parse("departments", model.departments(), 1, ofAccount);
        tree = parse("tree", model.tree(), 2, Set.of());
        password = parse("password", model.password(), 1, Set.of("username"));
        roleDepartments = parse("roleDepartments", model.roleDepartments(), 2, ofAccount);
        users = parse("users", model.users(), 1, Set.of());
        connections = queries().isEmpty() ? null : connect.get();
    }

    /** Checks the queries, which run on {@code source} unless the directory names a source of its own. */
    public static SqlDirectory open(Model model, Database source) {
        SourceModel own = model.directory().source();
        Database database = own == null ? source : own.connect();
        SourceModel used = requireNonNullElse(own, model.source());
        SessionSettings session =
                new SessionSettings(List.of(used.schema()), model.limits().timeout());
        SqlDirectory directory =
                new SqlDirectory(model.directory(), used.kind(), () -> database.pool(session, POOL_SIZE));
        try {
            directory.check();
            return directory;
        } catch (RuntimeException e) {
            directory.close();
            throw e;
        }
    }

    @Override
    public Optional<Account> account(String username, Claims claims) {
        // A source's text may be unable to hold a zero byte, so no account has one.
        if (account == null || username.indexOf('\0') >= 0) {
            return Optional.empty();
        }
        try (Lease lease = lease()) {
            Map<String, Attribute> given = new HashMap<>(claims.asParameters());
            given.put("username", new Attribute.Text(username));
            List<Account> found = new ArrayList<>();
            account.run(lease, pool().values(), given, row -> found.add(identity(row)));
            if (found.isEmpty()) {
                return Optional.empty();
            } else if (found.size() > 1) {
                throw unusable("has several accounts", username);
            }
            Account identity = found.get(0);
            if (identity.id() == null) {
                throw unusable("has no id", username);
            }
            // A query that takes the token's id may turn it into the directory's, as "sys_user:3" into 3.
            if (claims.id() != null && !account.takes("id") && !claims.id().equals(identity.id())) {
                throw unusable("has another id than the token", username);
            }
            // Or one tenant's user would get the roles of their namesake in another.
            List<String> differing = attributeNames.stream()
                    .filter(name -> claims.attributes().containsKey(name)
                            && !claims.attributes()
                                    .get(name)
                                    .equals(identity.attributes().get(name)))
                    .toList();
            if (!differing.isEmpty()) {
                throw unusable("has another " + String.join(" and ", differing) + " than the token", username);
            }
            identity.attributes().forEach(given::putIfAbsent);
            if (!claims.equals(Claims.NONE)
                    && identity.attributes().get(ClaimedAccounts.USERNAME) instanceof Attribute.Text name) {
                given.put("username", name);
            }
            given.put("id", new Attribute.Text(identity.id()));
            return Optional.of(complete(identity, given, claims, lease));
        } catch (SQLException e) {
            // A claim that does not fit its column's type is no outage.
            if (!claims.equals(Claims.NONE) && SourceErrors.stateOf(e).startsWith("22")) {
                throw unusable("cannot use the token's claims (" + e.getMessage() + ")", username);
            }
            throw unreadable(e);
        }
    }

    @Override
    public Optional<List<DepartmentTree.Department>> tree() {
        if (tree == null) {
            return Optional.empty();
        }
        try (Lease lease = lease()) {
            List<DepartmentTree.Department> all = new ArrayList<>();
            tree.run(lease, pool().values(), Map.of(), row -> {
                String id = row.getString(1);
                if (id == null) {
                    throw new AmbitException(
                            SqlState.BAD_MODEL, "the department tree cannot be used: a department has no id");
                }
                String name = row.getMetaData().getColumnCount() > 2 ? row.getString(3) : null;
                all.add(new DepartmentTree.Department(id, row.getString(2), requireNonNullElse(name, id)));
            });
            return Optional.of(all);
        } catch (SQLException e) {
            throw unreadable(e);
        }
    }

    /** Empty if the model's query gives none. */
    public Optional<String> passwordHash(String username) {
        if (password == null || username.indexOf('\0') >= 0) {
            return Optional.empty();
        }
        try (Lease lease = lease()) {
            List<String> found = new ArrayList<>();
            password.run(
                    lease,
                    pool().values(),
                    Map.of("username", new Attribute.Text(username)),
                    row -> found.add(requireNonNullElse(row.getString(1), "")));
            if (found.size() > 1) {
                throw unusable("has several passwords", username);
            }
            return found.stream().findAny();
        } catch (SQLException e) {
            throw unreadable(e);
        }
    }

    /** Whether there is a query for an account, and it neither takes nor gives this attribute. */
    public boolean ignores(String attribute) {
        return account != null && !account.takes(attribute) && !attributeNames.contains(attribute);
    }

    /** The further columns of the query for an account. */
    public List<String> attributeNames() {
        return List.copyOf(attributeNames);
    }

    /** Empty if the model has no query for them. */
    public List<String> usernames() {
        List<String> names = new ArrayList<>();
        if (users != null) {
            try (Lease lease = lease()) {
                users.run(
                        lease,
                        pool().values(),
                        Map.of(),
                        row -> Optional.ofNullable(row.getString(1)).ifPresent(names::add));
            } catch (SQLException e) {
                throw unreadable(e);
            }
        }
        return names;
    }

    @Override
    public void close() {
        if (connections != null) {
            connections.close();
        }
    }

    private static Account identity(ResultSet row) throws SQLException {
        Map<String, Attribute> attributes = new HashMap<>();
        for (int i = 2; i <= row.getMetaData().getColumnCount(); i++) {
            if (row.getString(i) != null) {
                attributes.put(row.getMetaData().getColumnLabel(i), new Attribute.Text(row.getString(i)));
            }
        }
        return new Account(row.getString(1), Map.of(), List.of(), attributes, Map.of());
    }

    /** What the token gives is not asked for. */
    private Account complete(Account identity, Map<String, Attribute> values, Claims claims, Lease lease)
            throws SQLException {
        Map<String, String> scopes = new HashMap<>();
        if (roles != null && claims.roles() == null) {
            roles.run(lease, pool().values(), values, row -> {
                String role = row.getString(1);
                // An outer join gives a user without roles one row of NULLs.
                if (role != null) {
                    scopes.merge(role, Callers.scopeOf(role, row.getString(2)).name(), SqlDirectory::wider);
                }
            });
        }
        Set<String> ids = new LinkedHashSet<>();
        if (departments != null && claims.departments() == null) {
            departments.run(
                    lease,
                    pool().values(),
                    values,
                    row -> Optional.ofNullable(row.getString(1)).ifPresent(ids::add));
        }
        Map<String, List<String>> lists = new HashMap<>();
        if (roleDepartments != null) {
            roleDepartments.run(lease, pool().values(), values, row -> {
                if (row.getString(1) != null && row.getString(2) != null) {
                    lists.computeIfAbsent(row.getString(1), role -> new ArrayList<>())
                            .add(row.getString(2));
                }
            });
        }
        return new Account(identity.id(), scopes, List.copyOf(ids), identity.attributes(), lists);
    }

    private static String wider(String one, String other) {
        return Scope.widest(List.of(Scope.valueOf(one), Scope.valueOf(other))).name();
    }

    private void check() {
        for (DirectoryQuery query : queries()) {
            try (Lease lease = lease()) {
                List<String> labels = query.check(lease, pool().errors(), grammar);
                if (query.equals(account)) {
                    attributeNames.addAll(labels.subList(1, labels.size()));
                }
            } catch (SQLException e) {
                throw unreadable(e);
            }
        }
    }

    private List<DirectoryQuery> queries() {
        return Stream.of(account, roles, departments, tree, password, roleDepartments, users)
                .filter(Objects::nonNull)
                .toList();
    }

    private Lease lease() throws SQLException {
        return pool().lease(null);
    }

    private ConnectionPool pool() {
        return requireNonNull(connections);
    }

    private @Nullable DirectoryQuery parse(String key, @Nullable String text, int columns, Set<String> given) {
        return text == null ? null : DirectoryQuery.parse(grammar, key, text, columns, given);
    }

    private static AmbitException unusable(String why, String username) {
        return new AmbitException(
                SqlState.UNKNOWN_CALLER, "the directory " + why + " for the user \"" + username + "\"");
    }

    private static AmbitException unreadable(SQLException e) {
        return SourceErrors.unavailable("the directory", e);
    }
}
