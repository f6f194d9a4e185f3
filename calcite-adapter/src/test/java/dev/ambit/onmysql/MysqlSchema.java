package dev.ambit.onmysql;

import static java.util.stream.Collectors.joining;

import dev.ambit.ledger.Ledger;
import dev.ambit.testkit.random.Variant;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The {@link Ledger} on MySQL. The seed decides the indexes, the keys, the collation, the engine, and which tables are views. */
final class MysqlSchema extends Ledger {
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

    private final String collation;
    private final Map<String, String> options = new HashMap<>();
    private final Set<String> keyedBySecret = new HashSet<>();

    MysqlSchema(long seed) {
        super(seed, new MysqlIdiom());
        this.collation = choices.of("", " COLLATE utf8mb4_bin", " COLLATE utf8mb4_unicode_ci");
        for (String table : TABLES) {
            fill(table);
            options.put(
                    table,
                    INDEXES.stream()
                                    .filter(index -> choices.oneIn(3))
                                    .map(index -> ", KEY (" + index + ")")
                                    .collect(joining())
                            + ") ENGINE = " + choices.of("InnoDB", "InnoDB", "MyISAM"));
            perhapsView(table);
        }
        TABLES.stream().filter(table -> choices.oneIn(6)).forEach(keyedBySecret::add);
    }

    @Override
    public String script(Variant variant) {
        StringBuilder script = new StringBuilder();
        boolean isCopy = variant == Variant.REDUCED;
        for (String table : TABLES) {
            String stored = stored(table, variant);
            script.append("CREATE TABLE " + stored + " (id int "
                    + (!isCopy && keyedBySecret.contains(table) ? "UNIQUE, PRIMARY KEY (secret, id)" : "PRIMARY KEY")
                    + ", parent int, dept int, owner "
                    + (ownerIsText ? "varchar(5)" : "int") + ", state varchar(5), live tinyint, shared tinyint,"
                    + " uniq int, n bigint, u bigint unsigned, amount decimal(8, 2), f double, word varchar(20), doc text, re varchar(20), day date, moment datetime, kind enum('low', 'mid', 'high'),"
                    + " email varchar(30), born date, code varchar(20), salary bigint, bonus bigint"
                    + (isCopy ? ")" : ", tenant varchar(10), secret varchar(20)" + options.get(table)) + collation
                    + ";\n");
            String rows = rowsOf(table, variant);
            script.append(rows.isEmpty() ? "" : "INSERT INTO " + stored + " VALUES " + rows + ";\n");
            script.append(
                    stored.equals(table)
                            ? ""
                            : "CREATE VIEW " + table + " AS SELECT " + COLUMN_NAMES + " FROM " + stored
                                    + " WHERE live;\n");
        }
        return script
                + (isCopy
                        ? "CREATE VIEW paid AS SELECT parent, COUNT(*) AS n FROM account GROUP BY parent;"
                        : "CREATE TABLE acl (item int, who varchar(10)); INSERT INTO acl VALUES " + listed() + ";");
    }
}
