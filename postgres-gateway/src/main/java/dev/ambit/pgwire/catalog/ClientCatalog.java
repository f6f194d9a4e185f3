package dev.ambit.pgwire.catalog;

import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.LoadingCache;
import com.google.common.base.Splitter;
import dev.ambit.algebra.SourceType;
import dev.ambit.postgres.allow.AllowedFunction;
import dev.ambit.postgres.allow.Allowlist;
import dev.ambit.postgres.allow.BuiltInTypes;
import dev.ambit.postgres.allow.Extension;
import dev.ambit.postgres.system.CatalogTable;
import dev.ambit.postgres.system.StandardCatalog;
import dev.ambit.postgres.system.SuppliedTable;
import dev.ambit.postgres.system.SystemCatalog;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The standard catalog, with the tables, functions and types of {@code pg_catalog}. It serves one query. */
record ClientCatalog(Client client, StandardCatalog standard, List<Extension> extensions) implements SystemCatalog {
    private static final Set<String> TYPES = Set.of("oid", "char", "int2vector", "oidvector", "pg_lsn", "xid");

    /** The source's own, which read nothing of its catalog. */
    private static final List<AllowedFunction> FUNCTIONS = Stream.concat(
                    Stream.of(
                            givingRows(StandardCatalog.SCHEMA, "_pg_expandarray", "x", "n"),
                            givingRows(
                                    Allowlist.BUILT_IN,
                                    "pg_get_keywords",
                                    "word",
                                    "catcode",
                                    "barelabel",
                                    "catdesc",
                                    "baredesc"),
                            givingRows(Allowlist.BUILT_IN, "pg_options_to_table", "option_name", "option_value")),
                    scalars(
                            StandardCatalog.SCHEMA,
                            "_pg_char_max_length _pg_datetime_precision _pg_numeric_precision _pg_numeric_precision_radix _pg_numeric_scale"))
            .toList();

    /** These do read it, so only a macro may call them, which passes none but PostgreSQL's own objects. */
    private static final List<AllowedFunction> FOR_MACROS = Stream.concat(
                    Stream.of(givingRows(
                            Allowlist.BUILT_IN, "aclexplode", "grantor", "grantee", "privilege_type", "is_grantable")),
                    scalars(
                            Allowlist.BUILT_IN,
                            "format_type makeaclitem pg_get_function_arguments pg_get_function_identity_arguments pg_get_function_result"))
            .toList();

    private static final LoadingCache<Allowlist, Allowlist> ALLOWLISTS = extending(FUNCTIONS);
    private static final LoadingCache<Allowlist, Allowlist> MACRO_ALLOWLISTS = extending(FOR_MACROS);

    @Override
    public @Nullable SuppliedTable table(String schema, String name) {
        CatalogTable table = isOnPath(schema) ? standard.tables().named(Allowlist.BUILT_IN, name) : null;
        return table == null ? standard.table(schema, name) : supplied(table);
    }

    /** Tools look at {@code xmin} to learn what has changed. */
    @Override
    public @Nullable Macro column(String table, String name) {
        CatalogTable owner = standard.tables().named(Allowlist.BUILT_IN, table);
        if (owner == null || owner.isComputed()) {
            return null;
        }
        return switch (name) {
            case "xmin" -> new Macro("'1'::xid");
            case "tableoid" -> new Macro(owner.oid() + "::oid");
            default -> null;
        };
    }

    /** Each has the columns of the view that rests on it, apart from those that the view adds. */
    @Override
    public @Nullable SuppliedTable tableBehind(String function) {
        String name = switch (function) {
            case "pg_show_all_settings" -> "pg_settings";
            case "pg_available_extensions",
                    "pg_available_extension_versions",
                    "pg_timezone_abbrevs",
                    "pg_timezone_names" -> function;
            default -> "";
        };
        CatalogTable view = standard.tables().named(Allowlist.BUILT_IN, name);
        return view == null
                ? null
                : supplied(new CatalogTable(
                        view.oid(),
                        view.schema(),
                        name,
                        view.kind(),
                        view.columns().stream()
                                .filter(column -> !column.name().startsWith("installed"))
                                .toList()));
    }

    @Override
    public @Nullable Macro macro(String name, List<@Nullable String> constants) {
        return new CatalogFunctions(this, new Lookups(this)).expand(name, constants);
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
    public Allowlist extendForMacros(Allowlist allowlist) {
        return MACRO_ALLOWLISTS.get(allowlist);
    }

    @Override
    public String database() {
        return client.database();
    }

    @Override
    public boolean searchesSchema() {
        return client.searchesSchema();
    }

    /** Whether an object in this schema needs no qualifier. */
    boolean isSearched(String schema) {
        return schema.equals(Allowlist.BUILT_IN) || (searchesSchema() && schema.equals(standard.defaultSchema()));
    }

    private SuppliedTable supplied(CatalogTable table) {
        return table.supplied(
                standard.effort(), rows -> new PgCatalog(this, standard.inventory(), rows).addRows(table));
    }

    /** The binder gives a name without a schema the default one. */
    private boolean isOnPath(String schema) {
        return schema.equals(standard.defaultSchema()) || schema.equals(Allowlist.BUILT_IN);
    }

    private static AllowedFunction givingRows(String schema, String name, String... columns) {
        return new AllowedFunction(schema, name, AllowedFunction.Kind.SET_RETURNING, List.of(columns));
    }

    private static Stream<AllowedFunction> scalars(String schema, String names) {
        return Splitter.on(' ')
                .splitToStream(names)
                .map(name -> new AllowedFunction(schema, name, AllowedFunction.Kind.SCALAR, List.of()));
    }

    private static LoadingCache<Allowlist, Allowlist> extending(List<AllowedFunction> functions) {
        return Caffeine.newBuilder().weakKeys().executor(Runnable::run).build(allowlist -> allowlist.with(functions));
    }
}
