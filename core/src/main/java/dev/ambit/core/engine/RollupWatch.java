package dev.ambit.core.engine;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import com.google.common.collect.Sets;
import dev.ambit.algebra.Notice;
import dev.ambit.core.plan.Plan;
import dev.ambit.core.plan.Request;
import dev.ambit.core.schema.BoundRollup;
import dev.ambit.source.SourceKind;
import dev.ambit.source.run.Cancellation;
import dev.ambit.source.run.ConnectionPool;
import dev.ambit.source.run.SourceCursor;
import dev.ambit.source.value.ValueType;
import dev.ambit.sql.Dialect;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Asks the source, before each query, whether the rollups in its plan are fit for use. Thread-safe. */
record RollupWatch(ConnectionPool pool, SourceKind kind) {
    /**
     * A plan whose rollups are all fit.
     *
     * @param notices one for each of those
     * @param unfit why each of the others that it could have used is not
     */
    record Settled(Request request, Plan plan, List<Notice> notices, Map<String, String> unfit) {
        /** With another limit, and no other rollups. */
        Settled replanned(long rowLimit, Function<Request, Plan> planning) {
            Request other = request.withRowLimit(rowLimit);
            return new Settled(other, planning.apply(other), notices, unfit);
        }
    }

    private sealed interface Finding {}

    private record Fresh(Instant refreshed) implements Finding {}

    private record Unfit(String why) implements Finding {}

    /** Plans again, without each rollup that is unfit. */
    Settled settle(Request first, Function<Request, Plan> planning) {
        Map<String, String> unfit = new HashMap<>();
        for (Request request = first;
                ;
                request = first.withRollups(Set.copyOf(Sets.difference(first.rollups(), unfit.keySet())))) {
            Plan plan = planning.apply(request);
            List<Notice> notices = new ArrayList<>();
            for (BoundRollup rollup : plan.rollups()) {
                Finding finding = look(
                        rollup, first.client() == null ? null : first.client().timeZone());
                if (finding instanceof Fresh fresh) {
                    notices.add(notice(rollup, fresh.refreshed()));
                } else {
                    unfit.put(rollup.name(), ((Unfit) finding).why());
                }
            }
            if (notices.size() == plan.rollups().size()) {
                return new Settled(request, plan, notices, unfit);
            }
        }
    }

    /** The age is by the source's own clock. The outer join reads no row of the rollup, and only shows that its columns are there. */
    private Finding look(BoundRollup rollup, @Nullable String zone) {
        BoundRollup.Usable usable = requireNonNull(rollup.usable());
        Dialect dialect = kind.dialect();
        List<String> columns = usable.rollup().policy().stored().getRowType().getFieldNames();
        String sql = "SELECT s.definition, s.refreshed, " + kind.rollups().now() + ", s.time_zone, "
                + kind.rollups().zone()
                + columns.stream()
                        .map(column -> ", r." + dialect.identifier(column))
                        .collect(joining())
                + " FROM " + dialect.tableName(rollup.schema(), rollup.stateTable()) + " s LEFT JOIN "
                + dialect.tableName(rollup.schema(), rollup.table()) + " r ON 1 = 0";
        try (SourceCursor state = new SourceCursor(pool, new Cancellation(), terms(zone))) {
            return state.fetchWhole(sql, List.of(), 2) && state.next()
                    ? judge(rollup, usable, state.row())
                    : new Unfit("its state does not have one row");
        } catch (SQLException e) {
            return new Unfit("it is missing, was made from another definition, or cannot be read");
        }
    }

    private SourceCursor.Terms terms(@Nullable String zone) {
        return new SourceCursor.Terms(pool.session().timeout(), 0, zone, false, null, "");
    }

    private Finding judge(BoundRollup rollup, BoundRollup.Usable usable, ResultSet state) throws SQLException {
        if (!usable.digest().equals(state.getString(1))) {
            return new Unfit("it was made from another definition");
        }
        Instant refreshed = Instant.ofEpochSecond(state.getLong(2));
        if (state.getLong(3) - state.getLong(2) > rollup.written().maxAge().toSeconds()) {
            return new Unfit("it was refreshed at " + refreshed + ", and is older than its maxAgeSeconds");
        } else if (usable.readsZone() && !state.getString(4).equals(state.getString(5))) {
            return new Unfit("it was made in another time zone");
        }
        int firstKey = state.getMetaData().getColumnCount()
                - usable.rollup().policy().stored().getRowType().getFieldCount()
                + 1;
        for (int i = 0; i < usable.keyTypes().size(); i++) {
            ValueType kept =
                    pool.values().type(state.getMetaData(), firstKey + i).valueType();
            if (kept != usable.keyTypes().get(i)
                    && !(kept.isWhole() && usable.keyTypes().get(i).isWhole())) {
                return new Unfit("the source has stored one of its keys in another type");
            }
        }
        return new Fresh(refreshed);
    }

    private static Notice notice(BoundRollup rollup, Instant refreshed) {
        return new Notice(
                "rollup",
                Map.of("rollup", rollup.name(), "time", refreshed.toString()),
                "This answer is from the rollup " + rollup.name() + ", as of " + refreshed
                        + ". Later changes to rows, and to whose they are, are not in it.");
    }
}
