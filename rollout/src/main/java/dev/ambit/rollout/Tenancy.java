package dev.ambit.rollout;

import com.google.common.collect.Iterables;
import com.google.common.graph.Traverser;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Which column says whose a row is, where several tenants share a database. */
final class Tenancy {
    private static final String USUAL = "tenant_id";
    private static final Pattern LIKELY = Pattern.compile("tenant(_?(id|code|key|no|uuid)_?)?");
    private static final Pattern SUSPECT = Pattern.compile("(.*_)?" + LIKELY);
    private static final Pattern POSSIBLE = Pattern.compile("(org|organi[sz]ation|company|corp|workspace)_?id");
    private static final Pattern TABLE_OF_TENANTS = Pattern.compile("((sys|system)_)?tenants?");

    private final DraftTables tables;
    private final Set<String> everywhere = new LinkedHashSet<>();
    private final Map<String, String> columns = new HashMap<>();
    private final boolean isNamed;
    private final boolean isInForce;

    /** What is {@code named} takes the place of the guess, but a known application's users keep their own column if they lack that one. */
    Tenancy(DraftTables tables, NamedColumns named, @Nullable KnownDirectory directory) {
        this.tables = tables;
        List<String> all = tables.names().stream()
                .flatMap(name -> tables.get(name).columnNames().stream())
                .distinct()
                .toList();
        named.names().stream().filter(all::contains).forEach(everywhere::add);
        isNamed = !everywhere.isEmpty();
        Optional<String> ofUsers = Optional.ofNullable(directory)
                .map(known -> known.users().table())
                .flatMap(users -> named.in(users, tables.get(users))
                        .or(() -> likeliest(tables.get(users).columnNames(), LIKELY)));
        ofUsers.filter(column -> LIKELY.matcher(DraftTables.snakeCase(column)).matches())
                .or(() -> isNamed || ofUsers.isPresent() ? Optional.empty() : likeliest(all, LIKELY))
                .ifPresent(everywhere::add);
        for (String name : tables.names()) {
            named.in(name, tables.get(name))
                    .or(() -> everywhere.stream()
                            .filter(tables.get(name).columnNames()::contains)
                            .findFirst())
                    .ifPresent(column -> columns.put(name, column));
        }
        addTablesOfTenants();
        isInForce = !columns.isEmpty()
                && (directory == null || ofUsers.isPresent() || !named.names().isEmpty());
    }

    /** Whether callers have a tenant. They have none if only some add-on's tables know of tenants, and the users' table does not. */
    boolean isInForce() {
        return isInForce;
    }

    /** Whether the user has said which column it is, and it was not only guessed. */
    boolean isNamed() {
        return isNamed;
    }

    /** The columns that mean the tenant in any table that has them. */
    Set<String> everywhere() {
        return everywhere;
    }

    @Nullable
    String columnOf(String table) {
        return columns.get(table);
    }

    /** A column that looks like a tenant's, in a table that has none which callers could be held to. */
    Optional<String> strayColumn(String table) {
        return isInForce && columns.containsKey(table)
                ? Optional.empty()
                : likeliest(tables.get(table).columnNames(), SUSPECT);
    }

    /** A column that often means a tenant, but as often something else. */
    Optional<String> possibleColumn(String table) {
        return tables.get(table).columnNames().stream()
                .filter(column ->
                        POSSIBLE.matcher(DraftTables.snakeCase(column)).matches())
                .findFirst();
    }

    /** Whether a table has a tenant column, or its foreign keys lead to one that has. */
    boolean reaches(String table) {
        Iterable<String> reached = Traverser.<String>forGraph(name -> tables.foreignKeys(name).stream()
                        .map(tables::target)
                        .filter(tables::has)
                        .toList())
                .breadthFirst(table);
        return Iterables.any(
                reached, name -> columns.containsKey(name) || strayColumn(name).isPresent());
    }

    /** In the table that lists the tenants, the key is the tenant. */
    private void addTablesOfTenants() {
        Map<String, String> keys = new HashMap<>();
        for (String name : tables.names()) {
            for (DraftTables.Link link : tables.links(name, null)) {
                if (link.column().equals(columns.get(name))) {
                    keys.put(link.table(), link.key());
                }
            }
            List<String> key = tables.get(name).table().primaryKey();
            if (!columns.isEmpty()
                    && key.size() == 1
                    && TABLE_OF_TENANTS.matcher(DraftTables.snakeCase(name)).matches()) {
                keys.putIfAbsent(name, key.get(0));
            }
        }
        keys.forEach(columns::putIfAbsent);
    }

    private static Optional<String> likeliest(List<String> columns, Pattern name) {
        return columns.stream()
                .filter(column -> name.matcher(DraftTables.snakeCase(column)).matches())
                .min(Comparator.comparing(
                        column -> !DraftTables.snakeCase(column).equals(USUAL)));
    }
}
