package dev.ambit.pgwire.catalog;

import static java.util.Objects.requireNonNull;

import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.LoadingCache;
import com.google.common.base.Ascii;
import com.google.common.collect.Iterables;
import dev.ambit.error.AmbitException;
import dev.ambit.error.SqlState;
import dev.ambit.postgres.allow.Allowlist;
import dev.ambit.postgres.grammar.Quoting;
import dev.ambit.postgres.system.CatalogTable;
import dev.ambit.postgres.system.Inventory;
import dev.ambit.postgres.system.Type;
import dev.ambit.source.catalog.ListedTable;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** What {@code regclass} and its like make of the visible objects. A hidden one is as unknown as one that never existed. */
final class ObjectNames {
    private static final Map<String, String> TYPE_ALIASES =
            Map.of("int", "int4", "decimal", "numeric", "float", "float8", "char", "bpchar");

    private static final LoadingCache<Inventory, Map<String, ObjectNames>> KNOWN =
            Caffeine.newBuilder().weakKeys().executor(Runnable::run).build(inventory -> new ConcurrentHashMap<>());

    private final String noun;
    private final Map<String, Object> oids = new LinkedHashMap<>();
    private final Map<String, Object> names = new LinkedHashMap<>();

    private ObjectNames(String noun) {
        this.noun = noun;
        names.put("0", "-");
        oids.put("-", 0);
    }

    /** For {@code regclass} or one of its like. */
    static ObjectNames of(String type, ClientCatalog catalog) {
        if (type.equals("regrole")) {
            return new ObjectNames("role")
                    .add(Inventory.ROLE, "", catalog.client().user(), true);
        }
        // To read the functions may mean to wait for the source, which must not happen while the map is locked.
        Map<String, ObjectNames> known = KNOWN.get(catalog.standard().inventory());
        String key = type + " " + catalog.searchesSchema();
        ObjectNames names = known.get(key);
        if (names == null) {
            names = read(type, catalog);
            known.put(key, names);
        }
        return names;
    }

    private static ObjectNames read(String type, ClientCatalog catalog) {
        return switch (type) {
            case "regclass" -> relations(catalog);
            case "regtype" -> types(catalog);
            case "regnamespace" -> schemas(catalog.standard().inventory());
            default -> functions(catalog);
        };
    }

    /** By each spelling of a name, which is in lower case unless it has quotes. */
    Map<String, Object> oids() {
        return oids;
    }

    /** By oid. */
    Map<String, Object> names() {
        return names;
    }

    /** The key of a name in {@link #oids}. */
    static String key(String name) {
        return name.contains("\"") ? name : Ascii.toLowerCase(name);
    }

    /** The oid of the object that has this name, apart from any size in it; null if there is none. */
    @Nullable
    Object find(String name) {
        return oids.get(name.contains("\"") ? name : key(name).replaceFirst("\\([0-9, ]+\\)", ""));
    }

    /** The same for one that must exist. */
    String require(String name) {
        Object oid = find(name);
        if (oid == null) {
            throw new AmbitException(
                    noun.equals("relation") ? SqlState.UNKNOWN_TABLE : SqlState.UNKNOWN_OBJECT,
                    noun + " \"" + name + "\" does not exist");
        }
        return oid.toString();
    }

    /** PostgreSQL searches its own schema first, but here a caller's table wins. So those come last. */
    private static ObjectNames relations(ClientCatalog catalog) {
        ObjectNames all = new ObjectNames("relation");
        Inventory inventory = catalog.standard().inventory();
        for (Inventory.Relation relation :
                Iterables.concat(catalog.standard().tables().relations(), inventory.relations())) {
            ListedTable table = relation.table();
            all.add(relation.oid(), table.schema(), table.name(), catalog.isSearched(table.schema()));
        }
        for (Inventory.Key key : inventory.primaryKeys()) {
            String schema = key.owner().table().schema();
            all.add(key.indexOid(), schema, key.name(), catalog.isSearched(schema));
        }
        return all;
    }

    private static ObjectNames functions(ClientCatalog catalog) {
        ObjectNames all = new ObjectNames("function");
        CatalogTable table = requireNonNull(catalog.standard().tables().named(Allowlist.BUILT_IN, "pg_proc"));
        for (List<@Nullable String> row : catalog.client().builtIn().of(table)) {
            all.add(Integer.parseInt(requireNonNull(row.get(0))), Allowlist.BUILT_IN, requireNonNull(row.get(1)), true);
        }
        return all;
    }

    private static ObjectNames types(ClientCatalog catalog) {
        ObjectNames all = new ObjectNames("type");
        Inventory inventory = catalog.standard().inventory();
        for (Type type : inventory.types().all()) {
            String schema = inventory.schemaOf(type);
            String spelled = (catalog.isSearched(schema) ? "" : Quoting.identifierIfNeeded(schema) + ".")
                    + type.sqlName().replace("()", "");
            all.add(type.oid(), schema, type.name(), true).oids.put(spelled, type.oid());
            all.names.put(Integer.toString(type.oid()), spelled);
            Type element = type.element();
            if (element != null) {
                all.oids.put(element.name() + "[]", type.oid());
            }
        }
        TYPE_ALIASES.forEach((alias, name) -> {
            all.oids.put(alias, inventory.types().named(name).oid());
            all.oids.put(alias + "[]", inventory.types().named(name).arrayOid());
        });
        return all;
    }

    private static ObjectNames schemas(Inventory inventory) {
        ObjectNames all = new ObjectNames("schema");
        inventory.namespaces().forEach((name, oid) -> all.add(oid, name, name, true));
        return all;
    }

    private ObjectNames add(int oid, String schema, String name, boolean isOnPath) {
        for (String last : spellings(name)) {
            spellings(schema).forEach(first -> oids.put(first + "." + last, oid));
            if (isOnPath) {
                oids.put(last, oid);
            }
        }
        names.put(
                Integer.toString(oid),
                (isOnPath ? "" : Quoting.identifierIfNeeded(schema) + ".") + Quoting.identifierIfNeeded(name));
        return this;
    }

    private static List<String> spellings(String name) {
        return List.of(
                name.equals(Ascii.toLowerCase(name)) ? name : Quoting.identifier(name), Quoting.identifier(name));
    }
}
