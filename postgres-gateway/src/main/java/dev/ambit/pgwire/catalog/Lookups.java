package dev.ambit.pgwire.catalog;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.google.common.collect.Iterables;
import com.google.common.collect.Maps;
import dev.ambit.postgres.grammar.Quoting;
import dev.ambit.postgres.system.Effort;
import dev.ambit.postgres.system.Inventory;
import dev.ambit.postgres.system.SuppliedMap;
import dev.ambit.postgres.system.Type;
import dev.ambit.source.catalog.ListedTable;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.ToIntFunction;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The maps in which {@link CatalogFunctions} look. Each is made only when it is sent, and only for the arguments that can occur. */
record Lookups(ClientCatalog catalog) {
    private static final ObjectMapper JSON = new ObjectMapper();

    /** As PostgreSQL writes an oid. It reads other spellings too. */
    private static final Pattern OID = Pattern.compile("0|[1-9][0-9]{0,8}");

    static SuppliedMap whole(String name, Map<String, ?> entries) {
        return new SuppliedMap(name, arguments -> json(entries));
    }

    SuppliedMap isOnPath() {
        return byOid("is on path", (all, map) -> {
            map.add(
                    catalog.standard().relations(),
                    Inventory.Relation::oid,
                    relation -> Map.of("", catalog.isSearched(relation.table().schema())));
            map.add(
                    all.primaryKeys(),
                    Inventory.Key::indexOid,
                    key -> Map.of("", catalog.isSearched(key.owner().table().schema())));
        });
    }

    /** Under a relation's oid and each column's number or name. */
    SuppliedMap columns() {
        return byOid(
                "columns",
                (all, map) -> map.add(catalog.standard().relations(), Inventory.Relation::oid, relation -> {
                    Map<Object, Boolean> known = new HashMap<>();
                    int number = 0;
                    for (ListedTable.Column column : relation.table().columns()) {
                        known.put(++number, true);
                        known.put(column.name(), true);
                    }
                    return known;
                }));
    }

    SuppliedMap constraints() {
        return byOid(
                "constraints",
                (all, map) -> map.add(all.keys(), Inventory.Key::oid, key -> Map.of("", key.definition())));
    }

    /** Under an index's oid and 0 its whole definition, and under higher numbers its columns. */
    SuppliedMap indexes() {
        return byOid(
                "indexes",
                (all, map) -> map.add(all.primaryKeys(), Inventory.Key::indexOid, key -> {
                    Map<Integer, String> parts = new LinkedHashMap<>(Map.of(0, key.indexDefinition()));
                    key.columns().forEach(column -> parts.put(parts.size(), Quoting.identifierIfNeeded(column)));
                    return parts;
                }));
    }

    SuppliedMap tableDescriptions() {
        return byOid(
                "table descriptions",
                (all, map) -> map.add(all.relations(), Inventory.Relation::oid, relation -> {
                    String text = relation.table().comment();
                    return text == null ? Map.of() : Map.of("", text);
                }));
    }

    /** Under a relation's oid and 0 its own, and under higher numbers its columns'. */
    SuppliedMap descriptions() {
        return byOid(
                "descriptions",
                (all, map) -> map.add(all.relations(), Inventory.Relation::oid, Inventory.Relation::descriptions));
    }

    SuppliedMap types() {
        return byOid("types", (all, map) -> {
            Map<String, Object> names = ObjectNames.of("regtype", catalog).names();
            map.add(
                    Iterables.filter(all.types().all(), type -> !type.isBuiltIn()),
                    Type::oid,
                    type -> Map.of("", requireNonNull(names.get(Integer.toString(type.oid())))));
        });
    }

    /** For {@code regclass} or one of its like, by oid. */
    SuppliedMap names(String type) {
        return new SuppliedMap(
                type + " names", arguments -> only(ObjectNames.of(type, catalog).names(), arguments));
    }

    /** The other way round. */
    SuppliedMap oids(String type) {
        return new SuppliedMap(
                type + " oids",
                arguments -> only(
                        ObjectNames.of(type, catalog).oids(),
                        arguments == null
                                ? null
                                : arguments.stream().map(ObjectNames::key).toList()));
    }

    private String only(Map<String, Object> entries, @Nullable Collection<String> keys) {
        catalog.standard().effort().spend(keys == null ? entries.size() : keys.size());
        return json(
                keys == null
                        ? entries
                        : Maps.toMap(
                                keys.stream().filter(entries::containsKey).iterator(),
                                key -> Objects.requireNonNull(entries.get(key))));
    }

    private SuppliedMap byOid(String name, BiConsumer<Inventory, Builder> fill) {
        return new SuppliedMap(name, arguments -> {
            boolean areOids = arguments != null && arguments.stream().allMatch(OID.asMatchPredicate());
            Builder map =
                    new Builder(areOids ? arguments : null, catalog.standard().effort(), new LinkedHashMap<>());
            fill.accept(catalog.standard().inventory(), map);
            return json(map.entries());
        });
    }

    private static String json(Map<String, ?> entries) {
        return JSON.valueToTree(entries).toString();
    }

    /** {@code oids} are those that are wanted, or null for all. */
    private record Builder(@Nullable Set<String> oids, Effort effort, Map<String, Object> entries) {
        /** An object's {@code values} go by what follows its oid in the key: a number, or nothing. */
        <T> void add(Iterable<T> objects, ToIntFunction<T> oidOf, Function<T, Map<?, ?>> values) {
            for (T object : objects) {
                String oid = Integer.toString(oidOf.applyAsInt(object));
                Map<?, ?> own = oids == null || oids.contains(oid) ? values.apply(object) : Map.of();
                effort.spend(1 + own.size());
                own.forEach((part, value) -> entries.put((oid + " " + part).strip(), value));
            }
        }
    }
}
