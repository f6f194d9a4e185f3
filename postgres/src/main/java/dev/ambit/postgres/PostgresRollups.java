package dev.ambit.postgres;

import dev.ambit.postgres.connect.SettingsSql;
import dev.ambit.source.RollupSpelling;
import dev.ambit.sql.Dialect;
import java.util.List;
import java.util.stream.Stream;

/** How a rollup is kept in PostgreSQL. */
record PostgresRollups(Dialect dialect) implements RollupSpelling {
    @Override
    public String now() {
        return "CAST(floor(extract(epoch FROM now())) AS bigint)";
    }

    @Override
    public String zone() {
        return "current_setting('TimeZone')";
    }

    @Override
    public String account() {
        return "CAST(current_user AS text)";
    }

    @Override
    public List<String> settings(String zone, List<String> searchPath) {
        return List.of(
                "SET client_encoding = 'UTF8';",
                "SET DateStyle = ISO;",
                "SET TIME ZONE " + dialect.string(zone) + ";",
                "SET search_path = " + SettingsSql.searchPath(searchPath) + ";");
    }

    @Override
    public List<String> tuning(String table, List<String> columns) {
        return Stream.concat(
                        columns.stream().map(column -> "CREATE INDEX ON " + table + " (" + column + ");"),
                        Stream.of("ANALYZE " + table + ";"))
                .toList();
    }

    @Override
    public String rename(String schema, String from, String to) {
        return "ALTER TABLE " + dialect.tableName(schema, from) + " RENAME TO " + dialect.identifierIfNeeded(to) + ";";
    }

    @Override
    public String grant(String table, String account) {
        return "GRANT SELECT ON " + table + " TO " + dialect.identifier(account) + ";";
    }

    @Override
    public List<String> revokeDefaults(String table) {
        return block("DECLARE t regclass := " + dialect.string(table) + "; other oid; BEGIN"
                + " FOR other IN SELECT DISTINCT grantee FROM pg_class c, aclexplode(relacl) WHERE c.oid = t AND grantee <> relowner"
                + " LOOP EXECUTE format('REVOKE ALL ON %s FROM %s', t,"
                + " CASE other WHEN 0 THEN 'PUBLIC' ELSE other::regrole::text END); END LOOP; END");
    }

    /** While a DROP waits for a slow query, every later query waits behind it. So it gives way, and tries again. */
    @Override
    public List<String> dropInUse(List<String> tables) {
        return block(
                "BEGIN SET LOCAL lock_timeout = 100; LOOP BEGIN DROP TABLE IF EXISTS " + String.join(", ", tables)
                        + "; EXIT; EXCEPTION WHEN lock_not_available OR deadlock_detected THEN PERFORM pg_sleep(0.5); END; END LOOP; END");
    }

    private List<String> block(String code) {
        return List.of("DO " + dialect.string(code) + ";");
    }

    @Override
    public boolean swapsAtOnce() {
        return true;
    }
}
