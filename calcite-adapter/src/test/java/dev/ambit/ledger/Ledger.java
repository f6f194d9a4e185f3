package dev.ambit.ledger;

import static java.util.stream.Collectors.joining;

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
import java.util.stream.IntStream;

/**
 * Four tables under a policy that has each of the model's keys, with rows that follow from a seed. The caller is staff for their own rows,
 * with clear pay, and a viewer of their department. A database's tests say how the tables are stored, and in which {@link Idiom} they are asked.
 */
public abstract class Ledger implements RandomSchema {
    public static final List<String> TABLES = List.of("account", "booking", "chore", "offer");
    public static final String COLUMN_NAMES = LedgerRow.COLUMNS;
    public static final String LARGEST = "9223372036854775807";
    static final int ROWS = 24;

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
            columns: {email: {mask: 'email'}, born: {mask: 'year'}, code: {mask: 'sql', expression: 'substr(code, 1, 1)', grantedTo: ['staff']},
                      salary: {mask: 'null', clearFor: ['staff'], lookup: ['staff']}, bonus: {grantedTo: ['staff']}}
            """;

    protected final Choices choices;
    protected final boolean ownerIsText;
    private final long seed;
    private final Idiom idiom;
    private final boolean hasList;
    private final Map<String, List<LedgerRow>> rows = new HashMap<>();
    private final Set<String> views = new HashSet<>();

    protected Ledger(long seed, Idiom idiom) {
        this.choices = Choices.endless(seed);
        this.seed = seed;
        this.idiom = idiom;
        this.ownerIsText = choices.oneIn(3);
        this.hasList = choices.oneIn(2);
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

    /** None, since not every table could undo them. */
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
    public RandomQuery query(Choices own) {
        return new LedgerQueries(own, idiom).query();
    }

    /** Comes once for each table, before any script is asked for. */
    protected final void fill(String table) {
        rows.put(
                table,
                IntStream.rangeClosed(1, ROWS)
                        .mapToObj(id -> LedgerRow.random(id, ownerIsText, choices))
                        .toList());
    }

    /** Makes some of the later tables views of a stored table's live rows. */
    protected final void perhapsView(String table) {
        if (TABLES.indexOf(table) >= 2 && choices.oneIn(3)) {
            views.add(table);
        }
    }

    /** The name under which a table's rows are stored. The copy has no views. */
    protected final String stored(String table, Variant variant) {
        return views.contains(table) && variant != Variant.REDUCED ? table + "_all" : table;
    }

    /** A table's rows as they follow {@code VALUES}; empty if there are none. The copy's lack the last two columns. */
    protected final String rowsOf(String table, Variant variant) {
        return rows.get(table).stream()
                .flatMap(row -> values(table, row, variant).stream())
                .map(row -> "(" + row + ")")
                .collect(joining(", "));
    }

    /** Those of {@code acl (item, who)}, which a policy reads. */
    protected final String listed() {
        return rows.get("account").stream()
                .map(row -> "(" + row.id() + (row.isListed() ? ", 'acme')" : ", 'ACME')"))
                .collect(joining(", "));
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
