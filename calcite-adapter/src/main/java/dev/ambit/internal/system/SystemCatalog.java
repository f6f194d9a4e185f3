package dev.ambit.internal.system;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.LoadingCache;
import com.google.common.base.Suppliers;
import dev.ambit.algebra.SourceTable;
import dev.ambit.algebra.SourceType;
import dev.ambit.internal.plan.VisibleModel;
import dev.ambit.postgres.allow.AddedCast;
import dev.ambit.postgres.allow.AllowedFunction;
import dev.ambit.postgres.allow.Allowlist;
import dev.ambit.postgres.allow.BuiltInTypes;
import dev.ambit.postgres.bind.Catalog;
import dev.ambit.postgres.form.SuppliedTable;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A caller's catalog, with the tables and functions that describe it. It serves one query. */
public final class SystemCatalog implements Catalog {
    private static final String INFORMATION_SCHEMA = "information_schema";
    private static final Set<String> CLIENT_TYPES = Set.of("oid", "char", "int2vector");

    /** The source's own, which read nothing of its catalog. */
    private static final List<AllowedFunction> CLIENT_FUNCTIONS = List.of(
            new AllowedFunction(
                    INFORMATION_SCHEMA, "_pg_expandarray", AllowedFunction.Kind.SET_RETURNING, List.of("x", "n")),
            new AllowedFunction(
                    Allowlist.BUILT_IN,
                    "pg_get_keywords",
                    AllowedFunction.Kind.SET_RETURNING,
                    List.of("word", "catcode", "barelabel", "catdesc", "baredesc")));

    private static final LoadingCache<Allowlist, Allowlist> CLIENT_ALLOWLISTS = Caffeine.newBuilder()
            .weakKeys()
            .executor(Runnable::run)
            .build(allowlist -> allowlist.with(CLIENT_FUNCTIONS));

    private static final LoadingCache<VisibleModel, Inventory> INVENTORIES =
            Caffeine.newBuilder().weakKeys().executor(Runnable::run).build(Inventory::new);

    private final Effort effort = new Effort();
    private final Catalog own;
    private final Supplier<Inventory> inventory;
    private final @Nullable Client client;

    /** Without a {@code client}, only {@code information_schema} and {@code current_schema} are added. */
    public SystemCatalog(Catalog own, Supplier<VisibleModel> visible, @Nullable Client client) {
        this.own = own;
        this.inventory = Suppliers.memoize(() -> INVENTORIES.get(visible.get()));
        this.client = client;
    }

    /** Each of its tables, as {@code schema.table}. */
    public static Set<String> tables() {
        return Definitions.names();
    }

    @Override
    public @Nullable String view(String schema, String name) {
        return own.view(schema, name);
    }

    @Override
    public @Nullable SuppliedTable suppliedTable(String schema, String name) {
        String qualified = (schema.equals(defaultSchema()) ? Allowlist.BUILT_IN : schema) + "." + name;
        boolean isStandard = schema.equals(INFORMATION_SCHEMA);
        if (!Definitions.names().contains(qualified) || (client == null && !isStandard)) {
            return null;
        }
        return new SuppliedTable(qualified, Definitions.columns(qualified), (columns, tests, action) -> {
            Rows rows = new Rows(qualified, columns, tests, action, effort);
            if (isStandard) {
                new InformationSchema(inventory.get(), requireNonNullElse(database(), defaultSchema()), rows)
                        .addRows(name);
            } else {
                new PgCatalog(inventory.get(), requireNonNull(client), rows).addRows(name);
            }
        });
    }

    @Override
    public @Nullable Macro macro(String name, List<@Nullable String> constants) {
        if (name.equals("current_schema") && constants.isEmpty()) {
            return new Macro(Macros.name(defaultSchema()));
        }
        return client == null
                ? null
                : new Macros(inventory, client, new Lookups(inventory, effort)).expand(name, constants);
    }

    @Override
    public @Nullable SourceType type(String schema, String name) {
        return client != null
                        && CLIENT_TYPES.contains(name)
                        && (schema.equals(defaultSchema()) || schema.equals(Allowlist.BUILT_IN))
                ? BuiltInTypes.named(name)
                : own.type(schema, name);
    }

    @Override
    public Allowlist allowlist() {
        return client == null ? own.allowlist() : CLIENT_ALLOWLISTS.get(own.allowlist());
    }

    @Override
    public @Nullable String database() {
        return client == null ? null : client.database();
    }

    @Override
    public String defaultSchema() {
        return own.defaultSchema();
    }

    @Override
    public @Nullable SourceTable table(String schema, String name) {
        return own.table(schema, name);
    }

    @Override
    public Map<String, Metric> metrics() {
        return own.metrics();
    }

    @Override
    public Map<String, String> tableNames() {
        return own.tableNames();
    }

    @Override
    public List<AddedCast> addedCasts() {
        return own.addedCasts();
    }

    @Override
    public int serverVersion() {
        return own.serverVersion();
    }
}
