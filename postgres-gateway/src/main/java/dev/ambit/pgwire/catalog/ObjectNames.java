package dev.ambit.pgwire.catalog;

import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.LoadingCache;
import com.google.common.base.Ascii;
import com.google.common.collect.ImmutableMap;
import dev.ambit.error.AmbitException;
import dev.ambit.error.SqlState;
import dev.ambit.postgres.grammar.Quoting;
import dev.ambit.postgres.system.Inventory;
import dev.ambit.postgres.system.Type;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** What {@code regclass} and its like make of the visible objects. A hidden one is as unknown as one that never existed. */
final class ObjectNames {
    private static final Map<String, String> TYPE_ALIASES =
            Map.of("int", "int4", "decimal", "numeric", "float", "float8", "char", "bpchar");

    static final Map<String, Integer> CATALOG_TABLES = ImmutableMap.of(
            "pg_type",
            1247,
            "pg_attribute",
            1249,
            "pg_proc",
            1255,
            "pg_class",
            Inventory.PG_CLASS,
            "pg_constraint",
            2606,
            "pg_namespace",
            2615);

    private static final LoadingCache<Inventory, Map<String, ObjectNames>> KNOWN =
            Caffeine.newBuilder().weakKeys().executor(Runnable::run).build(inventory -> new ConcurrentHashMap<>());

    private final String noun;
    private final Map<String, Object> oids = new LinkedHashMap<>();
    private final Map<String, Object> names = new LinkedHashMap<>();

    private ObjectNames(String noun) {
        this.noun = noun;
        names.put("0", "-");
    }

    /** For {@code regclass} or one of its like. */
    static ObjectNames of(String type, Inventory inventory) {
        return KNOWN.get(inventory).computeIfAbsent(type, unused -> read(type, inventory));
    }

    private static ObjectNames read(String type, Inventory inventory) {
        return switch (type) {
            case "regclass" -> relations(inventory);
            case "regtype" -> types(inventory);
            case "regnamespace" -> schemas(inventory);
            default -> new ObjectNames("function").add(PgCatalog.ARRAY_IN, "pg_catalog", "array_in", true);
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

    /** The oid of the object that has this name, which must exist. */
    String require(String name) {
        Object oid = oids.get(name.contains("\"") ? name : key(name).replaceFirst("\\([0-9, ]+\\)", ""));
        if (oid == null) {
            throw new AmbitException(
                    noun.equals("relation") ? SqlState.UNKNOWN_TABLE : SqlState.UNKNOWN_OBJECT,
                    noun + " \"" + name + "\" does not exist");
        }
        return oid.toString();
    }

    private static ObjectNames relations(Inventory inventory) {
        ObjectNames all = new ObjectNames("relation");
        CATALOG_TABLES.forEach((name, oid) -> all.add(oid, "pg_catalog", name, true));
        inventory
                .relations()
                .forEach(relation -> all.add(
                        relation.oid(),
                        relation.table().schema(),
                        relation.table().name(),
                        relation.table().schema().equals(inventory.schema())));
        for (Inventory.Key key : inventory.primaryKeys()) {
            String schema = key.owner().table().schema();
            all.add(key.indexOid(), schema, key.name(), schema.equals(inventory.schema()));
        }
        return all;
    }

    private static ObjectNames types(Inventory inventory) {
        ObjectNames all = new ObjectNames("type");
        for (Type type : inventory.types().all()) {
            String spelled = type.sqlName().replace("()", "");
            all.add(type.oid(), inventory.schemaOf(type), type.name(), true)
                    .oids
                    .put(spelled, type.oid());
            all.names.put(Integer.toString(type.oid()), spelled);
        }
        TYPE_ALIASES.forEach((alias, name) ->
                all.oids.put(alias, inventory.types().named(name).oid()));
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
