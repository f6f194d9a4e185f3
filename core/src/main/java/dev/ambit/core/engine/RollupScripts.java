package dev.ambit.core.engine;

import com.google.common.collect.Lists;
import dev.ambit.core.RollupScript;
import dev.ambit.core.model.Model;
import dev.ambit.core.plan.Planner;
import dev.ambit.core.schema.BoundRollup;
import dev.ambit.source.Database;
import dev.ambit.source.RollupSpelling;
import dev.ambit.source.SourceKind;
import dev.ambit.source.run.ConnectionPool;
import dev.ambit.source.run.Lease;
import dev.ambit.source.run.SessionSettings;
import dev.ambit.source.run.SourceErrors;
import dev.ambit.sql.Dialect;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;

/**
 * Writes the SQL with which an administrator makes, grants and refreshes the rollups. Each is built beside the one in use, and then
 * takes its place. Its state is the first to go and the last to come, so that no query meets the one without the other.
 */
final class RollupScripts {
    private final Dialect dialect;
    private final RollupSpelling spelling;
    private final String account;
    private final List<String> lines = new ArrayList<>();

    private RollupScripts(SourceKind kind, String account) {
        this.dialect = kind.dialect();
        this.spelling = kind.rollups();
        this.account = account;
    }

    static RollupScript of(Model model) {
        SourceKind kind = model.source().kind();
        Database source = model.source().connect();
        Planner planner = source.inspect(inspector -> Planner.open(model, inspector));
        try (ConnectionPool pool = source.pool(
                        new SessionSettings(planner.searchPath(), model.limits().timeout()), 1);
                Lease lease = pool.lease(null);
                PreparedStatement statement = lease.prepare("SELECT "
                        + kind.rollups().account() + ", " + kind.rollups().zone());
                ResultSet session = statement.executeQuery()) {
            session.next();
            RollupScripts scripts = new RollupScripts(kind, session.getString(1));
            scripts.lines.add(
                    "-- Run this as an administrator, and again for each refresh. A rollup holds every user's rows.");
            scripts.lines.addAll(kind.rollups().settings(session.getString(2), planner.searchPath()));
            List<String> warnings = new ArrayList<>();
            for (BoundRollup rollup : planner.rollups().all()) {
                BoundRollup.Usable usable = rollup.usable();
                String lead = "rollups." + rollup.name() + (usable == null ? " is left out: " : ": ");
                rollup.flaws().forEach(flaw -> warnings.add(lead + flaw));
                if (usable != null) {
                    scripts.add(rollup, usable);
                }
            }
            return new RollupScript(String.join("\n", scripts.lines) + "\n", warnings);
        } catch (SQLException e) {
            throw SourceErrors.unavailable("the source", e);
        }
    }

    private void add(BoundRollup rollup, BoundRollup.Usable usable) {
        UnaryOperator<String> whole = table -> dialect.tableName(rollup.schema(), table);
        UnaryOperator<String> next = table -> "new_" + table;
        List<String> tables = List.of(rollup.stateTable(), rollup.table());
        lines.add("");
        if (spelling.swapsAtOnce()) {
            lines.add("BEGIN;");
        }
        tables.forEach(table -> lines.add("DROP TABLE IF EXISTS " + whole.apply(next.apply(table)) + ";"));
        // The time is taken before the rows are read, so it is never later than they are.
        lines.add("CREATE TABLE " + whole.apply(next.apply(rollup.stateTable())) + " AS SELECT "
                + dialect.string(usable.digest()) + " AS definition, " + spelling.now() + " AS refreshed, "
                + spelling.zone() + " AS time_zone;");
        lines.add("CREATE TABLE " + whole.apply(next.apply(rollup.table())) + " AS\n" + usable.query() + ";");
        lines.addAll(spelling.tuning(
                whole.apply(next.apply(rollup.table())), Lists.transform(usable.indexed(), dialect::identifier)));
        tables.forEach(table -> lines.addAll(spelling.revokeDefaults(whole.apply(next.apply(table)))));
        lines.addAll(spelling.dropInUse(Lists.transform(tables, whole::apply)));
        for (String table : Lists.reverse(tables)) {
            lines.add(spelling.rename(rollup.schema(), next.apply(table), table));
            lines.add(spelling.grant(whole.apply(table), account));
        }
        if (spelling.swapsAtOnce()) {
            lines.add("COMMIT;");
        }
    }
}
