package dev.ambit.trino;

import dev.ambit.source.RollupSpelling;
import dev.ambit.sql.Dialect;
import java.util.List;

/** How a rollup is kept in Trino. */
record TrinoRollups(Dialect dialect) implements RollupSpelling {
    @Override
    public String now() {
        return "CAST(floor(to_unixtime(current_timestamp)) AS bigint)";
    }

    @Override
    public String zone() {
        return "current_timezone()";
    }

    @Override
    public String account() {
        return "current_user";
    }

    @Override
    public List<String> settings(String zone, List<String> searchPath) {
        return List.of("SET TIME ZONE " + dialect.string(zone) + ";");
    }

    @Override
    public List<String> tuning(String table, List<String> columns) {
        return List.of();
    }

    @Override
    public String rename(String schema, String from, String to) {
        return "ALTER TABLE " + dialect.tableName(schema, from) + " RENAME TO " + dialect.tableName(schema, to) + ";";
    }

    @Override
    public String grant(String table, String account) {
        // Most connectors take no GRANT, and it would end the script.
        return "-- Unless your access control already allows it: GRANT SELECT ON " + table + " TO USER "
                + dialect.identifier(account);
    }
}
