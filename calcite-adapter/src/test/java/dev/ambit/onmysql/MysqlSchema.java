package dev.ambit.onmysql;

import dev.ambit.fixture.ModelDraft;
import dev.ambit.testkit.random.Choices;
import dev.ambit.testkit.random.RandomQuery;
import dev.ambit.testkit.random.RandomSchema;
import dev.ambit.testkit.random.Variant;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Four tables under a policy that has each of the model's keys. The seed decides the rows, the indexes, the keys, the collation, the engine, and
 * which tables are views. The caller is staff for their own rows, with clear pay, and a viewer of their department.
 */
final class MysqlSchema implements RandomSchema {
    static final int ROWS = 24;
    static final String LARGEST = "9223372036854775807";
    static final List<String> TABLES = List.of("account", "booking", "chore", "offer");

    private static final List<String> INDEXES = List.of(
            "parent",
            "dept",
            "owner",
            "uniq",
            "n",
            "word",
            "day",
            "dept, word",
            "tenant, parent",
            "salary",
            "email",
            "parent, secret",
            "u, n");

    private static final String MODEL = """
            {combineRoles: 'union',
             users: {ann: {id: 1, roles: {staff: 'SELF', viewer: 'DEPT'}, departments: [2], attributes: {tenant: 'acme'}}},
             always: {tenant: {column: 'tenant', where: 'tenant = :tenant'}},
             policies: {rows: {open: {where: "state <> 'void'"}, live: {where: 'live'}}},
             tables: {
               account: {rows: {deptColumn: 'dept', userColumn: 'owner', policy: ['open', 'live'], also: [
                   {where: 'shared', roles: ['auditor']}, "'staff' IN (:roles) AND 'viewer' = ANY(:roles)" %s]}, %s},
               booking: {rows: {via: {column: 'parent', table: 'account', key: 'id'}}, %2$s},
               chore: {rows: {userColumn: 'owner', exempt: ['tenant']}, %2$s},
               offer: {rows: {exempt: ['tenant']}, %2$s}},
             views: {paid: {sees: ['account.salary'], allRowsOf: ['offer'], sql: 'SELECT parent, COUNT(salary) AS n FROM account GROUP BY parent'}}}
            """;

    private static final String COLUMNS = """
            except: ['tenant', 'secret'],
            columns: {email: {mask: 'email'}, born: {mask: 'year'}, code: {mask: 'sql', expression: 'LEFT(code, 1)', grantedTo: ['staff']},
                      salary: {mask: 'null', clearFor: ['staff'], lookup: ['staff']}, bonus: {grantedTo: ['staff']}}
            """;

    private final long seed;
    private final boolean ownerIsText;
    private final boolean hasList;
    private final String collation;
    private final Map<String, List<LedgerRow>> rows = new HashMap<>();
    private final Map<String, String> options = new HashMap<>();
    private final Set<String> views = new HashSet<>();
    private final Set<String> keyedBySecret = new HashSet<>();

    MysqlSchema(long seed) {
        Choices choices = Choices.endless(seed);
        this.seed = seed;
        this.ownerIsText = choices.oneIn(3);
        this.hasList = choices.oneIn(2);
        this.collation = choices.of("", " COLLATE utf8mb4_bin", " COLLATE utf8mb4_unicode_ci");
        for (String table : TABLES) {
            rows.put(
                    table,
                    IntStream.rangeClosed(1, ROWS)
                            .mapToObj(id -> LedgerRow.random(id, ownerIsText, choices))
                            .toList());
            options.put(
                    table,
                    INDEXES.stream()
                                    .filter(index -> choices.oneIn(3))
                                    .map(index -> ", KEY (" + index + ")")
                                    .collect(Collectors.joining())
                            + ") ENGINE = " + choices.of("InnoDB", "InnoDB", "MyISAM"));
            if (TABLES.indexOf(table) >= 2 && choices.oneIn(3)) {
                views.add(table);
            }
        }
        TABLES.stream().filter(table -> choices.oneIn(6)).forEach(keyedBySecret::add);
    }

    @Override
    public long seed() {
        return seed;
    }

    @Override
    public String model() {
        String listed = hasList
                ? ", {where: 'EXISTS (SELECT 1 FROM acl WHERE acl.item = account.id AND acl.who = :tenant)', roles: ['viewer']}"
                : "";
        return ModelDraft.parse(MODEL.formatted(listed, COLUMNS)).toString();
    }

    @Override
    public String script(Variant variant) {
        StringBuilder script = new StringBuilder();
        for (String table : TABLES) {
            boolean isCopy = variant == Variant.REDUCED;
            String stored = isCopy ? table : stored(table);
            script.append("CREATE TABLE " + stored + " (id int "
                    + (!isCopy && keyedBySecret.contains(table) ? "UNIQUE, PRIMARY KEY (secret, id)" : "PRIMARY KEY")
                    + ", parent int, dept int, owner "
                    + (ownerIsText ? "varchar(5)" : "int") + ", state varchar(5), live tinyint, shared tinyint,"
                    + " uniq int, n bigint, u bigint unsigned, amount decimal(8, 2), f double, word varchar(20), doc text, re varchar(20), day date, moment datetime, kind enum('low', 'mid', 'high'),"
                    + " email varchar(30), born date, code varchar(20), salary bigint, bonus bigint"
                    + (isCopy ? ")" : ", tenant varchar(10), secret varchar(20)" + options.get(table)) + collation
                    + ";\n");
            String values = rows.get(table).stream()
                    .flatMap(row -> values(table, row, variant).stream())
                    .collect(Collectors.joining("), ("));
            script.append(values.isEmpty() ? "" : "INSERT INTO " + stored + " VALUES (" + values + ");\n");
            script.append(
                    stored.equals(table)
                            ? ""
                            : "CREATE VIEW " + table + " AS SELECT " + LedgerRow.COLUMNS + " FROM " + stored
                                    + " WHERE live;\n");
        }
        if (variant == Variant.REDUCED) {
            return script + "CREATE VIEW paid AS SELECT parent, COUNT(*) AS n FROM account GROUP BY parent;";
        }
        return script + "CREATE TABLE acl (item int, who varchar(10)); INSERT INTO acl VALUES "
                + rows.get("account").stream()
                        .map(row -> "(" + row.id() + (row.isListed() ? ", 'acme')" : ", 'ACME')"))
                        .collect(Collectors.joining(", "))
                + ";";
    }

    /** None, since MyISAM could not undo them. */
    @Override
    public List<String> baring() {
        return List.of();
    }

    @Override
    public List<String> plannerSettings() {
        return List.of();
    }

    @Override
    public List<String> listings() {
        return TABLES.stream().map(table -> "SELECT * FROM " + table).toList();
    }

    @Override
    public RandomQuery query(Choices choices) {
        return new MysqlQueryMaker(choices).query();
    }

    private String stored(String table) {
        return views.contains(table) ? table + "_all" : table;
    }

    /** Each twin has its own share of the hidden rows. */
    private Optional<String> values(String table, LedgerRow row, Variant variant) {
        boolean byStaff = gives("staff", table, row);
        if (byStaff || gives("viewer", table, row)) {
            return Optional.of(row.visible(variant, byStaff));
        }
        boolean isThere =
                variant == Variant.POISONED ? row.seed() % 8 != 1 : variant == Variant.CALM && row.seed() % 2 == 1;
        return isThere ? Optional.of(row.hidden(variant)) : Optional.empty();
    }

    private boolean gives(String role, String table, LedgerRow row) {
        boolean isOwn = row.owner().equals("1");
        return (row.isLive() || !views.contains(table))
                && switch (table) {
                    case "account" ->
                        row.tenant().equals("acme")
                                && row.state().equals("open")
                                && row.isLive()
                                && (role.equals("staff") ? isOwn : row.dept() == 2 || (hasList && row.isListed()));
                    case "booking" ->
                        row.tenant().equals("acme")
                                && gives(role, "account", rows.get("account").get(row.parent() - 1));
                    case "chore" -> isOwn;
                    default -> true;
                };
    }
}
