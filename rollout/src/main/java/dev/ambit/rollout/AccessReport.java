package dev.ambit.rollout;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import com.google.common.collect.Maps;
import com.google.common.collect.Sets;
import dev.ambit.core.Answer;
import dev.ambit.core.Engine;
import dev.ambit.core.Origin;
import dev.ambit.core.Query;
import dev.ambit.error.AmbitException;
import dev.ambit.policy.Caller;
import dev.ambit.policy.TablePolicy;
import dev.ambit.source.run.Cancellation;
import dev.ambit.source.run.SourceErrors;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.IntSupplier;
import java.util.function.LongSupplier;

/** Who sees what and why, and what a change of model does to that. */
public final class AccessReport {
    private static final int MOST_NAMED = 20;

    private AccessReport() {}

    /** Lines of text. */
    public static List<String> of(Engine engine, String user) {
        Caller caller = engine.users().caller(user);
        List<String> lines = new ArrayList<>(List.of(
                user + ": id " + requireNonNullElse(caller.id(), "none") + ", roles " + new TreeMap<>(caller.roles())));
        TableAccess.allOf(engine, user).forEach((name, access) -> {
            lines.add("");
            lines.add(name + ": " + (access.exists() ? size(engine, user, access) : "does not exist for them"));
            if (access.exists()) {
                lines.add("  rows     " + access.rows());
            }
            lines.add("  because  " + access.why());
            Maps.filterValues(access.columns(), state -> !state.equals(TableAccess.CLEAR))
                    .forEach((column, state) -> lines.add("  column   " + column + " is " + state));
            TablePolicy policy = engine.policy().policies().table(name);
            if (access.exists() && policy != null && !policy.hidden().isEmpty()) {
                lines.add("  hidden   " + String.join(", ", new TreeSet<>(policy.hidden())));
            }
        });
        return lines;
    }

    /** Throws if neither model knows the user, whose name is then more likely mistyped than untouched by the change. */
    public static void requireKnown(Engine before, Engine after, String user) {
        if (TableAccess.allOf(before, user).isEmpty()) {
            after.users().caller(user);
        }
    }

    /** Each change once, with all the users that it touches. Empty if nothing changes for any of them. */
    public static List<String> changes(Engine before, Engine after, Collection<String> users) {
        Map<String, List<String>> usersByChange = new TreeMap<>();
        for (String user : users) {
            Map<String, TableAccess> old = TableAccess.allOf(before, user);
            Map<String, TableAccess> now = TableAccess.allOf(after, user);
            for (String table : Sets.union(old.keySet(), now.keySet())) {
                TableAccess was = old.getOrDefault(table, TableAccess.NOTHING);
                TableAccess is = now.getOrDefault(table, TableAccess.NOTHING);
                changes(was, is, () -> growth(() -> count(before, user, was), () -> count(after, user, is)))
                        .forEach(change -> usersByChange
                                .computeIfAbsent(table + ": " + change, unused -> new ArrayList<>())
                                .add(user));
            }
        }
        List<String> lines = new ArrayList<>();
        usersByChange.forEach((change, names) -> {
            lines.add(change);
            lines.add("  for " + names.stream().limit(MOST_NAMED).collect(joining(", "))
                    + (names.size() > MOST_NAMED ? " and " + (names.size() - MOST_NAMED) + " more" : ""));
        });
        return lines;
    }

    /** {@code growth} is the sign of the change in the number of rows, which takes two queries to find. */
    private static List<String> changes(TableAccess was, TableAccess is, IntSupplier growth) {
        if (was.exists() != is.exists()) {
            return List.of(is.exists() ? "GAINS the table; rows: " + is.rows() : "LOSES the table");
        }
        List<String> changes = new ArrayList<>();
        boolean readsAlike = was.rows().equals(is.rows());
        if (!readsAlike || !was.basis().equals(is.basis())) {
            changes.add(List.of("LOSES rows", "CHANGES its rule", "GAINS rows").get(growth.getAsInt() + 1)
                    + (readsAlike
                            ? "; through a value or a table behind: " + is.rows()
                            : "; was: " + was.rows() + "; now: " + is.rows()));
        }
        for (String column : Sets.union(was.columns().keySet(), is.columns().keySet())) {
            String old = was.columns().getOrDefault(column, "hidden");
            String now = is.columns().getOrDefault(column, "hidden");
            if (!old.equals(now)) {
                String verb = old.equals("hidden") || now.equals(TableAccess.CLEAR)
                        ? "GAINS"
                        : now.equals("hidden") || old.equals(TableAccess.CLEAR) ? "LOSES" : "CHANGES";
                changes.add(verb + " the column " + column + "; was: " + old + "; now: " + now);
            }
        }
        return changes;
    }

    private static String size(Engine engine, String user, TableAccess access) {
        try {
            long rows = count(engine, user, access);
            return rows + (rows == 1 ? " row" : " rows");
        } catch (AmbitException e) {
            return "not counted, since " + e.reason();
        }
    }

    /** The sign of the change in the number of rows, or 0 if they cannot be counted. */
    private static int growth(LongSupplier before, LongSupplier after) {
        try {
            return Long.signum(after.getAsLong() - before.getAsLong());
        } catch (AmbitException e) {
            return 0;
        }
    }

    /** Through the pipeline, as the user. */
    private static long count(Engine engine, String user, TableAccess access) {
        Query query = Query.of(
                new Origin(user, "access"), "SELECT count(*) FROM " + access.sqlName(), new Query.Options(0, 5, 0));
        try (Answer answer = engine.queries().run(query, new Cancellation())) {
            answer.next();
            return answer.row().getLong(1);
        } catch (SQLException e) {
            throw SourceErrors.unavailable("the source", e);
        }
    }
}
