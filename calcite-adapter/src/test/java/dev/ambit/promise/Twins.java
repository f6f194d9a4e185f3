package dev.ambit.promise;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ambit.demo.Shop;
import dev.ambit.fixture.ModelDraft;
import dev.ambit.generator.RandomQuery;
import java.net.URLEncoder;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/**
 * Two small shops that differ only in what is hidden from every one of {@link #USERS}, and the promise as two properties
 * of a query. Each property gives the evidence against it, if there is any.
 */
final class Twins {
    /** Ambit, or a faulty likeness of it. */
    interface Subject {
        Outcome ask(Site site, String user, String sql);
    }

    /** A database, and options for PostgreSQL's planner. */
    record Site(String database, String options) {
        String url() {
            return Shops.SHOP.postgres().url(database) + "?options=" + URLEncoder.encode(options, UTF_8);
        }
    }

    static final List<String> USERS = List.of("manager", "analyst", "clerk", "auditor");
    static final List<String> PLANNER_OPTIONS = List.of(
            "",
            "-c enable_seqscan=off",
            "-c enable_hashjoin=off -c enable_hashagg=off -c enable_nestloop=off",
            "-c enable_hashjoin=off -c enable_mergejoin=off -c enable_material=off",
            "-c enable_indexscan=off -c enable_bitmapscan=off -c enable_nestloop=off",
            "-c join_collapse_limit=1 -c from_collapse_limit=1 -c plan_cache_mode=force_generic_plan");

    static final Subject AMBIT = (site, user, sql) -> Outcome.of(governed(site, user), sql);

    private static final String CALM = "calm";
    private static final String POISONED = "poisoned";

    private static final Map<Object, Connection> CONNECTIONS = new HashMap<>();

    static {
        String small = Shops.resource("twins/small.sql");
        String order = Shops.resource("twins/order.sql");
        Shops.copy(CALM, small + order);
        Shops.copy(POISONED, small + Shops.resource("twins/poisoned.sql") + order);
        USERS.forEach(user -> Shops.copy(
                "small_" + user, small + Shops.resource("as/" + user + ".sql") + Shops.resource("twins/views.sql")));
    }

    private Twins() {}

    /** The answer is PostgreSQL's on a copy that holds only what the user may see. */
    static Optional<String> differsFromPostgres(Subject subject, RandomQuery query, String user) {
        Outcome expected = comparable(Outcome.of(plain(new Site("small_" + user, "")), query.sql()), query);
        Outcome actual = comparable(subject.ask(new Site(POISONED, ""), user, query.sql()), query);
        boolean excused = expected.isUnplannable()
                || expected.timedOut()
                || actual.timedOut()
                || (query.risky()
                        && (expected.failedOnData() || actual.failedOnData())
                        && !actual.toString().contains("secret-"));
        return excused || actual.withoutMessage().equals(expected.withoutMessage())
                ? Optional.empty()
                : Optional.of("PostgreSQL: " + expected + "\nAmbit: " + actual);
    }

    /**
     * What is hidden does not change the outcome, down to an error's text. The one exception is the promise's own: if
     * PostgreSQL plans a query differently, it may or may not reach a visible row that fails.
     */
    static Optional<String> showsHiddenData(Subject subject, RandomQuery query, String user, String options) {
        Site calm = new Site(CALM, options);
        Site poisoned = new Site(POISONED, options);
        Outcome one = comparable(subject.ask(calm, user, query.sql()), query);
        Outcome other = comparable(subject.ask(poisoned, user, query.sql()), query);
        if (one.equals(other) || one.timedOut() || other.timedOut()) {
            return Optional.empty();
        }
        boolean excused = query.risky()
                && one.failed() != other.failed()
                && !other.toString().contains("secret-")
                && runsDifferently(query, user, calm, poisoned, one.failed() ? one : other);
        return excused ? Optional.empty() : Optional.of("calm: " + one + "\npoisoned: " + other);
    }

    /**
     * Even under one plan, a hash join decides by its estimates which side to read first, and skips the other if that is
     * empty. The error must then be one that the visible rows alone can give.
     */
    private static boolean runsDifferently(RandomQuery query, String user, Site one, Site other, Outcome failure) {
        Outcome plan = Likeness.sourcePlan(one, user, query.sql());
        return !plan.equals(Likeness.sourcePlan(other, user, query.sql()))
                || (plan.rows().toString().contains("Hash Cond")
                        && PLANNER_OPTIONS.stream()
                                .anyMatch(options -> Objects.equals(
                                        failure.sqlState(),
                                        Outcome.of(plain(new Site("small_" + user, options)), query.sql())
                                                .sqlState())));
    }

    /** A connection as Ambit's account, with no policy. */
    static Connection plain(Site site) {
        return CONNECTIONS.computeIfAbsent(site, unused -> {
            try {
                return DriverManager.getConnection(site.url() + "+-c+statement_timeout%3D2s", Shop.ROLE, "");
            } catch (SQLException e) {
                throw new IllegalStateException(e);
            }
        });
    }

    private static Connection governed(Site site, String user) {
        return CONNECTIONS.computeIfAbsent(
                List.of(site, user),
                unused -> Shops.connect(
                        model(user).withText("source.url", site.url()).write(), user));
    }

    /** The shop's model. For the auditor, it has each further form of policy as well. */
    static ModelDraft model(String user) {
        ModelDraft shop = ModelDraft.of(Shops.SHOP.model())
                .with("limits.timeoutSeconds", "2")
                .with("source.poolSize", "1");
        return !user.equals("auditor")
                ? shop
                : shop.with("users.auditor", "{id: 5, roles: {auditor: 'SELF', lister: 'CUSTOM'}, departments: [6]}")
                        .with("roles.lister.departments", "[14]")
                        .with("policies.rows.handled", "{deptColumn: 'dept_id', userColumn: 'user_id'}")
                        .with("tables.orders.rows", "{policy: 'handled', scopes: {auditor: 'DEPT_AND_SUB'}}")
                        .with("tables.orders.grantedTo", "['auditor']")
                        .with("tables.customers.columns.email.clearForOwner", "true");
    }

    /** Of equal numbers such as 1.5 and 1.50, the plan decides which one stands for a group. */
    private static Outcome comparable(Outcome outcome, RandomQuery query) {
        List<List<String>> rows = outcome.rows().stream()
                .map(row -> row.stream()
                        .map(cell -> cell == null || !cell.endsWith("0") || !cell.contains(".")
                                ? cell
                                : cell.replaceFirst("\\.?0+$", ""))
                        .toList())
                .toList();
        Outcome trimmed = new Outcome(outcome.columns(), rows, outcome.sqlState(), outcome.message());
        return query.ordered() ? trimmed : trimmed.unordered();
    }
}
