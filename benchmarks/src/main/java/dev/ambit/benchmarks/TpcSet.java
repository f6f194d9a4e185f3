package dev.ambit.benchmarks;

import static java.util.stream.Collectors.joining;

import com.google.common.collect.ImmutableMap;
import dev.ambit.demo.trino.Trino;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * One of TPC's sets of tables, with a policy for Ambit and the same policy written by hand. The queries are TPC's, and so are not in the
 * project: {@code TPC_QUERIES} names a folder that has them in Trino's dialect, one to a file, under {@code tpch} and {@code tpcds}.
 *
 * @param catalog Trino's built-in one that makes the data
 * @param rules by table; any other is open
 */
record TpcSet(String catalog, Map<String, Rule> rules) {
    static final String USER = "ann";

    /** Two thirds of TPC-H's nations. In TPC-DS they are stores, call centres and the like. */
    private static final String DEPARTMENTS = "0, 1, 2, 3, 6, 7, 8, 9, 12, 13, 14, 17, 18, 20, 21, 23, 24";

    /**
     * What the caller sees of one table.
     *
     * @param rows the model's key of that name
     * @param where the same by hand
     * @param masks each masked column's kind: {@code full}, {@code phone}, {@code null} or {@code year}
     */
    record Rule(String rows, String where, Map<String, String> masks) {
        static Rule inDepartments(String column, Map<String, String> masks) {
            return new Rule("{\"deptColumn\": \"" + column + "\"}", column + " IN (" + DEPARTMENTS + ")", masks);
        }

        static Rule where(String condition, Map<String, String> masks) {
            return new Rule("{\"where\": \"" + condition + "\"}", condition, masks);
        }

        /** By hand it reads the parent as the caller sees it. */
        static Rule via(String column, String parent, String key) {
            return new Rule(
                    "{\"via\": {\"column\": \"%s\", \"table\": \"%s\", \"key\": \"%s\"}}"
                            .formatted(column, parent, key),
                    "%s IN (SELECT %s FROM %s)".formatted(column, key, parent),
                    Map.of());
        }
    }

    static final TpcSet H = new TpcSet(
            "tpch",
            ImmutableMap.of(
                    "customer", Rule.inDepartments("c_nationkey", Map.of("c_phone", "phone", "c_address", "full")),
                    "supplier", Rule.inDepartments("s_nationkey", Map.of("s_phone", "phone")),
                    "orders", Rule.via("o_custkey", "customer", "c_custkey"),
                    "lineitem", Rule.via("l_orderkey", "orders", "o_orderkey"),
                    "partsupp", Rule.via("ps_suppkey", "supplier", "s_suppkey")));

    static final TpcSet DS = new TpcSet(
            "tpcds",
            ImmutableMap.of(
                    "customer",
                            Rule.where(
                                    "c_birth_month <> 2",
                                    Map.of("c_email_address", "full", "c_last_name", "phone", "c_login", "null")),
                    "customer_address", Rule.where("ca_address_sk % 9 <> 0", Map.of("ca_street_number", "full")),
                    "item", Rule.where("i_item_sk % 7 <> 0", Map.of("i_rec_start_date", "year")),
                    "store_sales", Rule.via("ss_customer_sk", "customer", "c_customer_sk"),
                    "store_returns", Rule.inDepartments("sr_store_sk", Map.of()),
                    "catalog_sales", Rule.inDepartments("cs_ship_mode_sk", Map.of()),
                    "web_sales", Rule.via("ws_item_sk", "item", "i_item_sk"),
                    "inventory", Rule.via("inv_item_sk", "item", "i_item_sk")));

    static Optional<Path> folder() {
        return Optional.ofNullable(System.getenv("TPC_QUERIES")).map(Path::of);
    }

    /** By the names of their files. */
    Map<String, String> queries() throws IOException {
        Path folder = folder().orElseThrow(
                        () -> new IllegalStateException("TPC_QUERIES must name a folder: see docs/performance.md"));
        Map<String, String> all = new TreeMap<>();
        try (Stream<Path> files = Files.list(folder.resolve(catalog))) {
            for (Path file : files.toList()) {
                all.put(file.getFileName().toString(), Files.readString(file));
            }
        }
        return all;
    }

    /** Those with a rule come first, and a parent before its children. */
    List<String> tables(Trino trino) throws SQLException {
        return Stream.concat(rules.keySet().stream(), names(trino, "SHOW TABLES").stream())
                .distinct()
                .filter(table -> !table.equals("dbgen_version"))
                .toList();
    }

    /** Through Ambit, with its audit on. */
    Connection governed(Trino trino, String schema) throws IOException, SQLException {
        String tables = tables(trino).stream()
                .map(table -> "\"" + table + "\": " + entry(table))
                .collect(joining(", "));
        Path model = Arena.audited(
                """
                {"source": {"url": "%s", "username": "%s"}, "limits": {"timeoutSeconds": 600}, "tables": {%s},
                 "users": {"%s": {"id": 1, "roles": {"staff": "DEPT"}, "departments": [%s]}}}""".formatted(trino.url(schema), Trino.READER, tables, USER, DEPARTMENTS),
                Files.createTempDirectory("ambit-audit"));
        return DriverManager.getConnection("jdbc:ambit:" + model, USER, "");
    }

    /** Makes a schema with what the caller sees of {@code schema}. Its filtered tables are views, unless they are to be {@code stored}. */
    String byHand(Trino trino, String schema, boolean stored) throws SQLException {
        StringBuilder script = new StringBuilder();
        for (String table : tables(trino)) {
            Rule rule = rules.get(table);
            String columns = rule == null
                    ? "*"
                    : names(trino, "DESCRIBE " + table).stream()
                            .map(column -> masked(column, rule.masks().getOrDefault(column, "")) + " AS " + column)
                            .collect(joining(", "));
            script.append("CREATE %s %s AS SELECT %s FROM %s.%s%s;%n"
                    .formatted(
                            stored && rule != null ? "TABLE" : "VIEW",
                            table,
                            columns,
                            schema,
                            table,
                            rule == null ? "" : " WHERE " + rule.where()));
        }
        return trino.create("memory", script.toString());
    }

    private String entry(String table) {
        Rule rule = rules.get(table);
        return rule == null
                ? "{\"rows\": \"all\"}"
                : rule.masks().entrySet().stream()
                        .map(mask -> "\"%s\": {\"mask\": \"%s\"}".formatted(mask.getKey(), mask.getValue()))
                        .collect(joining(", ", "{\"rows\": " + rule.rows() + ", \"columns\": {", "}}"));
    }

    private static String masked(String column, String mask) {
        String text = "rtrim(CAST(" + column + " AS varchar))";
        return switch (mask) {
            case "full" -> "VARCHAR '******'";
            case "phone" ->
                "IF(length(%1$s) < 7, '******', substr(%1$s, 1, 3) || '****' || substr(%1$s, -2))".formatted(text);
            case "null" -> "IF(FALSE, " + column + ")";
            case "year" -> "date_trunc('year', " + column + ")";
            default -> column;
        };
    }

    private List<String> names(Trino trino, String sql) throws SQLException {
        return trino.column(catalog + ".tiny", sql);
    }
}
