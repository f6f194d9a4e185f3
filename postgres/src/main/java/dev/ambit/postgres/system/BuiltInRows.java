package dev.ambit.postgres.system;

import static java.util.stream.Collectors.joining;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.ambit.postgres.grammar.Quoting;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * What the source's catalog says of PostgreSQL's own types, functions, operators and the like. That is the same in every database, so it is
 * copied when it is first needed. Thread-safe.
 */
public final class BuiltInRows {
    /** Objects with lower numbers are compiled into PostgreSQL. */
    public static final int FIRST_OTHER_OID = 10_000;

    private static final String BY_OID = "oid < " + FIRST_OTHER_OID;
    private static final Map<String, String> CONDITIONS = Map.ofEntries(
            Map.entry("pg_aggregate", "aggfnoid::oid < " + FIRST_OTHER_OID),
            Map.entry("pg_am", BY_OID),
            Map.entry("pg_cast", "xmin::text::int8 <= 2"),
            Map.entry("pg_collation", BY_OID),
            Map.entry("pg_language", BY_OID),
            Map.entry("pg_opclass", "oid < 16384"),
            Map.entry("pg_operator", BY_OID),
            Map.entry("pg_opfamily", BY_OID),
            Map.entry("pg_proc", BY_OID),
            Map.entry("pg_range", "rngtypid < " + FIRST_OTHER_OID),
            Map.entry("pg_tablespace", BY_OID),
            Map.entry("pg_timezone_abbrevs", "true"),
            Map.entry("pg_timezone_names", "true"),
            Map.entry("pg_type", BY_OID));

    private final Function<String, List<List<@Nullable String>>> source;

    /** A zone's offset changes with the season. */
    private final Cache<CatalogTable, List<List<@Nullable String>>> copies = Caffeine.newBuilder()
            .expireAfterWrite(Duration.ofHours(1))
            .executor(Runnable::run)
            .build();

    /** {@code source} gives a query's rows as text. */
    public BuiltInRows(Function<String, List<List<@Nullable String>>> source) {
        this.source = source;
    }

    /** Each with a value for every column. None for a table that holds no such objects. */
    public List<List<@Nullable String>> of(CatalogTable table) {
        String condition = CONDITIONS.get(table.name());
        return condition == null
                ? List.of()
                : copies.get(
                        table,
                        unused -> source.apply("SELECT "
                                + table.columns().stream()
                                        .map(BuiltInRows::value)
                                        .collect(joining(", "))
                                + " FROM " + table.sqlName() + " WHERE " + condition));
    }

    /** Grants and options are an administrator's, and may name roles. */
    private static String value(CatalogTable.Column column) {
        if (column.name().matches(".*(acl|config|options)") || column.typeName().equals("pg_node_tree")) {
            return "NULL";
        }
        return Quoting.identifier(column.name()) + (column.typeName().startsWith("reg") ? "::oid" : "");
    }
}
