package dev.ambit.mysql;

import static java.util.stream.Collectors.joining;

import dev.ambit.mysql.connect.MysqlAccount;
import dev.ambit.source.RollupSpelling;
import dev.ambit.sql.Dialect;
import java.util.List;

/** How a rollup is kept in MySQL. */
record MysqlRollups(Dialect dialect) implements RollupSpelling {
    @Override
    public String now() {
        return "UNIX_TIMESTAMP()";
    }

    @Override
    public String zone() {
        return "CONCAT(@@time_zone, '')";
    }

    @Override
    public String account() {
        return "CURRENT_USER()";
    }

    @Override
    public List<String> settings(String zone, List<String> searchPath) {
        return List.of(
                "SET NAMES utf8mb4;",
                "SET SESSION " + MysqlAccount.sqlMode() + ", time_zone = " + dialect.string(zone) + ";");
    }

    @Override
    public List<String> tuning(String table, List<String> columns) {
        return columns.isEmpty()
                ? List.of()
                : List.of("ALTER TABLE " + table
                        + columns.stream()
                                .map(column -> " ADD INDEX (" + column + ")")
                                .collect(joining(",")) + ";");
    }

    @Override
    public String rename(String schema, String from, String to) {
        return "ALTER TABLE " + dialect.tableName(schema, from) + " RENAME TO " + dialect.tableName(schema, to) + ";";
    }

    @Override
    public String grant(String table, String account) {
        int at = account.lastIndexOf('@');
        return "GRANT SELECT ON " + table + " TO " + dialect.string(account.substring(0, at)) + "@"
                + dialect.string(account.substring(at + 1)) + ";";
    }
}
