package dev.ambit.core.directory;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.ambit.core.Accounts;
import dev.ambit.core.model.Account;
import dev.ambit.core.model.DirectoryModel;
import dev.ambit.core.model.Model;
import dev.ambit.core.model.SourceModel;
import dev.ambit.error.AmbitException;
import dev.ambit.error.SqlState;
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
        account = parse("account", model.account(), 1, "username");
        roles = parse("roles", model.roles(), 2, "id", "username");
        departments = parse("departments", model.departments(), 1, "id", "username");
        tree = parse("tree", model.tree(), 2);
        password = parse("password", model.password(), 1, "username");
        roleDepartments = parse("roleDepartments", model.roleDepartments(), 2, "id", "username");
        users = parse("users", model.users(), 1);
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
    public Optional<Account> account(String username) {
        // A source's text may be unable to hold a zero byte, so no account has one.
        if (account == null || username.indexOf('\0') >= 0) {
            return Optional.empty();
        }
        try (Lease lease = lease()) {
            List<Account> found = new ArrayList<>();
            account.run(lease, pool().values(), Map.of("username", username), row -> found.add(identity(row)));
            if (found.size() > 1) {
                throw new AmbitException(
                        SqlState.UNKNOWN_CALLER,
                        "the directory has several accounts for the user \"" + username + "\"");
            }
            return found.isEmpty() ? Optional.empty() : Optional.of(complete(found.get(0), username, lease));
        } catch (SQLException e) {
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

    /** Empty unless the model's query gives exactly one. */
    public Optional<String> passwordHash(String username) {
        if (password == null || username.indexOf('\0') >= 0) {
            return Optional.empty();
        }
        try (Lease lease = lease()) {
            List<String> found = new ArrayList<>();
            password.run(
                    lease,
                    pool().values(),
                    Map.of("username", username),
                    row -> found.add(requireNonNullElse(row.getString(1), "")));
            return found.size() == 1 ? Optional.of(found.get(0)) : Optional.empty();
        } catch (SQLException e) {
            throw unreadable(e);
        }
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
        Map<String, String> attributes = new HashMap<>();
        for (int i = 2; i <= row.getMetaData().getColumnCount(); i++) {
            if (row.getString(i) != null) {
                attributes.put(row.getMetaData().getColumnLabel(i), row.getString(i));
            }
        }
        return new Account(row.getString(1), Map.of(), List.of(), attributes, Map.of());
    }

    private Account complete(Account identity, String username, Lease lease) throws SQLException {
        if (identity.id() == null) {
            throw new AmbitException(
                    SqlState.UNKNOWN_CALLER, "the directory has no id for the user \"" + username + "\"");
        }
        Map<String, String> values = Map.of("id", identity.id(), "username", username);
        Map<String, String> scopes = new HashMap<>();
        requireNonNull(roles).run(lease, pool().values(), values, row -> {
            String role = row.getString(1);
            // An outer join gives a user without roles one row of NULLs.
            if (role != null) {
                scopes.merge(role, Callers.scopeOf(role, row.getString(2)).name(), SqlDirectory::wider);
            }
        });
        Set<String> ids = new LinkedHashSet<>();
        if (departments != null) {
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

    private @Nullable DirectoryQuery parse(String key, @Nullable String text, int columns, String... given) {
        return text == null ? null : DirectoryQuery.parse(grammar, key, text, columns, given);
    }

    private static AmbitException unreadable(SQLException e) {
        return SourceErrors.unavailable("the directory", e);
    }
}
