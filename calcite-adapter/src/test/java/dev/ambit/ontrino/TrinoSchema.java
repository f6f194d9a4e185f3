package dev.ambit.ontrino;

import static java.util.stream.Collectors.joining;

import com.google.common.base.Splitter;
import com.google.common.collect.Streams;
import dev.ambit.ledger.Ledger;
import dev.ambit.testkit.random.Variant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The {@link Ledger} on Trino. The seeds take the catalogs in turn, and decide how the lake's tables are partitioned and which tables are views. */
final class TrinoSchema extends Ledger {
    static final List<String> CATALOGS = List.of("pg", "memory", "lake");

    /** By the first ones, Iceberg's connector tries a condition on each partition's value. The others are not the caller's to see. */
    private static final List<String> PARTITIONS =
            List.of("'word'", "'u'", "'n'", "'dept', 'u'", "'re'", "'year(born)'", "'salary'", "'tenant'");

    private static final String TYPES =
            "integer; integer; integer; OWNER; varchar; boolean; boolean; integer; bigint; bigint; decimal(8, 2); double; varchar; varchar; varchar; date; timestamp(6); varchar; varchar; date; varchar; bigint; bigint; varchar; varchar";

    private final String catalog;
    private final Map<String, String> options = new HashMap<>();
    private final String beforeViewed;

    TrinoSchema(long seed) {
        super(seed, new TrinoIdiom());
        this.catalog = CATALOGS.get((int) (seed % CATALOGS.size()));
        // Ambit reads only a view whose names are whole, and takes any other for one that can fail.
        this.beforeViewed = choices.of("", TrinoTestServer.HERE + ".");
        for (String table : TABLES) {
            fill(table);
            options.put(
                    table,
                    catalog.equals("lake") ? " WITH (partitioning = ARRAY[" + choices.from(PARTITIONS) + "])" : "");
            if (!catalog.equals("pg")) {
                perhapsView(table);
            }
        }
    }

    @Override
    public String script(Variant variant) {
        StringBuilder script = new StringBuilder(TrinoTestServer.IN_CATALOG + catalog + "\n");
        boolean isCopy = variant == Variant.REDUCED;
        List<String> all = Splitter.on(", ").splitToList(COLUMN_NAMES);
        List<String> names = all.subList(0, all.size() - (isCopy ? 2 : 0));
        String casts = Streams.zip(
                        names.stream(),
                        Splitter.on("; ").splitToStream(TYPES.replace("OWNER", ownerIsText ? "varchar" : "integer")),
                        (name, type) -> "CAST(" + name + " AS " + type + ") AS " + name)
                .collect(joining(", "));
        for (String table : TABLES) {
            String stored = stored(table, variant);
            String rows = rowsOf(table, variant);
            script.append("CREATE TABLE " + stored + (isCopy ? "" : options.get(table)) + " AS SELECT " + casts
                    + " FROM (VALUES " + (rows.isEmpty() ? "(NULL" + ", NULL".repeat(names.size() - 1) + ")" : rows)
                    + ") v(" + String.join(", ", names) + ") WHERE id IS NOT NULL;\n");
            script.append(
                    stored.equals(table)
                            ? ""
                            : "CREATE VIEW " + table + " AS SELECT * FROM " + beforeViewed + stored + " WHERE live;\n");
        }
        return script
                + (isCopy
                        ? "CREATE TABLE paid AS SELECT parent, count(*) AS n FROM account GROUP BY parent"
                        : "CREATE TABLE acl AS SELECT * FROM (VALUES " + listed() + ") v(item, who)");
    }
}
