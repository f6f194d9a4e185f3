package dev.ambit.pgwire.catalog;

import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.LoadingCache;
import com.google.common.collect.Sets;
import dev.ambit.algebra.SourceType;
import dev.ambit.postgres.allow.AllowedFunction;
import dev.ambit.postgres.allow.Allowlist;
import dev.ambit.postgres.allow.BuiltInTypes;
import dev.ambit.postgres.system.StandardCatalog;
import dev.ambit.postgres.system.SuppliedTable;
import dev.ambit.postgres.system.SystemCatalog;
import dev.ambit.postgres.system.SystemTables;
import dev.ambit.source.catalog.Listing;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The standard catalog, with the tables, functions and types of {@code pg_catalog}. It serves one query. */
public final class ClientCatalog implements SystemCatalog {
    private static final SystemTables TABLES = SystemTables.read(ClientCatalog.class, "pg_catalog.txt");
    private static final Set<String> TYPES = Set.of("oid", "char", "int2vector");

    /** The source's own, which read nothing of its catalog. */
    private static final List<AllowedFunction> FUNCTIONS = List.of(
            new AllowedFunction(
                    StandardCatalog.SCHEMA, "_pg_expandarray", AllowedFunction.Kind.SET_RETURNING, List.of("x", "n")),
            new AllowedFunction(
                    Allowlist.BUILT_IN,
                    "pg_get_keywords",
                    AllowedFunction.Kind.SET_RETURNING,
                    List.of("word", "catcode", "barelabel", "catdesc", "baredesc")));

    private static final LoadingCache<Allowlist, Allowlist> ALLOWLISTS =
            Caffeine.newBuilder().weakKeys().executor(Runnable::run).build(allowlist -> allowlist.with(FUNCTIONS));

    private final Client client;
    private final String defaultSchema;
    private final StandardCatalog standard;

    ClientCatalog(Client client, String defaultSchema, Supplier<Listing> listing) {
        this.client = client;
        this.defaultSchema = defaultSchema;
        this.standard = new StandardCatalog(defaultSchema, client.database(), listing);
    }

    /** Each of its tables, as {@code schema.table}. */
    public static Set<String> tables() {
        return Sets.union(StandardCatalog.TABLES.names(), TABLES.names());
    }

    @Override
    public @Nullable SuppliedTable table(String schema, String name) {
        if (!isOnPath(schema)) {
            return standard.table(schema, name);
        }
        return TABLES.table(
                Allowlist.BUILT_IN + "." + name,
                standard.effort(),
                rows -> new PgCatalog(standard.inventory(), client, rows).addRows(name));
    }

    @Override
    public @Nullable Macro macro(String name, List<@Nullable String> constants) {
        Macro macro = standard.macro(name, constants);
        return macro != null
                ? macro
                : new CatalogFunctions(standard::inventory, client, new Lookups(standard::inventory, standard.effort()))
                        .expand(name, constants);
    }

    @Override
    public @Nullable SourceType type(String schema, String name) {
        return TYPES.contains(name) && isOnPath(schema) ? BuiltInTypes.named(name) : null;
    }

    @Override
    public Allowlist extend(Allowlist allowlist) {
        return ALLOWLISTS.get(allowlist);
    }

    @Override
    public String database() {
        return client.database();
    }

    /** The binder gives a name without a schema the default one. */
    private boolean isOnPath(String schema) {
        return schema.equals(defaultSchema) || schema.equals(Allowlist.BUILT_IN);
    }
}
