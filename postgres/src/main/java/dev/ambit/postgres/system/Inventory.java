package dev.ambit.postgres.system;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.LoadingCache;
import com.google.common.collect.HashMultiset;
import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import com.google.common.collect.Multiset;
import dev.ambit.postgres.grammar.Quoting;
import dev.ambit.source.catalog.ListedTable;
import dev.ambit.source.catalog.Listing;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The visible schemas, tables and keys, numbered without gaps that would tell of others. Thread-safe. */
public final class Inventory {
    static final int PG_CATALOG = 11;

    public static final int ROLE = 10;

    static final int INFORMATION_SCHEMA = 13_000;
    private static final int FIRST_OID = 100_000;

    private static final LoadingCache<Listing, Inventory> OF_LISTING =
            Caffeine.newBuilder().weakKeys().executor(Runnable::run).build(Inventory::new);

    /** A table or a view. */
    public record Relation(int oid, int namespace, ListedTable table) {
        /** By the number of the column, which is 0 for the relation itself. */
        public Map<Integer, String> descriptions() {
            Map<Integer, String> descriptions = new LinkedHashMap<>();
            for (int number = 0; number <= table.columns().size(); number++) {
                String text = number == 0
                        ? table.comment()
                        : table.columns().get(number - 1).comment();
                if (text != null) {
                    descriptions.put(number, text);
                }
            }
            return descriptions;
        }

        /** Counted from 1, among the visible columns. */
        public List<Integer> numbers(List<String> names) {
            List<String> all = Lists.transform(table.columns(), ListedTable.Column::name);
            return Lists.transform(names, name -> all.indexOf(name) + 1);
        }
    }

    /** A primary key, or a foreign key to the primary key {@code target}. Its name is made up, since the real one may tell of hidden columns. */
    public record Key(
            int oid,
            String name,
            Relation owner,
            List<String> columns,
            @Nullable Key target) {
        public int indexOid() {
            return target == null ? oid + 1 : target.indexOid();
        }

        String columnList() {
            return columns.stream().map(Quoting::identifierIfNeeded).collect(joining(", ", "(", ")"));
        }

        public String indexDefinition() {
            return "CREATE UNIQUE INDEX " + Quoting.identifierIfNeeded(name) + " ON "
                    + owner.table().sqlName() + " USING btree " + columnList();
        }

        public String definition() {
            return target == null
                    ? "PRIMARY KEY " + columnList()
                    : "FOREIGN KEY " + columnList() + " REFERENCES "
                            + target.owner.table().sqlName() + target.columnList();
        }
    }

    private final String schema;
    private final Types types;
    private final Map<String, Integer> namespaces = new LinkedHashMap<>();
    private final List<Relation> relations = new ArrayList<>();
    private final Map<List<String>, Relation> byName = new HashMap<>();
    private final List<Key> primaryKeys = new ArrayList<>();
    private final List<Key> foreignKeys = new ArrayList<>();
    private final Multiset<String> keyNames = HashMultiset.create();

    private int nextOid = FIRST_OID;

    private Inventory(Listing listing) {
        this.schema = listing.schema();
        this.types = Types.of(listing);
        namespaces.put("pg_catalog", PG_CATALOG);
        namespaces.put("information_schema", INFORMATION_SCHEMA);
        addNamespace(schema);
        Map<String, Key> keyByTable = new HashMap<>();
        for (ListedTable table : listing.tables()) {
            Relation relation = new Relation(newOid(), addNamespace(table.schema()), table);
            relations.add(relation);
            byName.put(List.of(table.schema(), table.name()), relation);
            if (!table.primaryKey().isEmpty()) {
                Key key = new Key(newOid(), keyName(table.name() + "_pkey"), relation, table.primaryKey(), null);
                primaryKeys.add(key);
                keyByTable.put(table.sqlName(), key);
            }
        }
        relations.forEach(relation -> relation.table()
                .references()
                .forEach(reference -> addForeignKey(relation, reference, keyByTable.get(reference.target()))));
    }

    public static Inventory of(Listing listing) {
        return OF_LISTING.get(listing);
    }

    public String schema() {
        return schema;
    }

    public Types types() {
        return types;
    }

    public Map<String, Integer> namespaces() {
        return Collections.unmodifiableMap(namespaces);
    }

    public List<Relation> relations() {
        return Collections.unmodifiableList(relations);
    }

    public @Nullable Relation relation(String inSchema, String name) {
        return byName.get(List.of(inSchema, name));
    }

    public List<Key> primaryKeys() {
        return Collections.unmodifiableList(primaryKeys);
    }

    List<Key> foreignKeys() {
        return Collections.unmodifiableList(foreignKeys);
    }

    public Iterable<Key> keys() {
        return Iterables.concat(primaryKeys, foreignKeys);
    }

    public int namespace(String name) {
        return requireNonNull(namespaces.get(name));
    }

    private int addNamespace(String name) {
        return namespaces.computeIfAbsent(name, unused -> newOid());
    }

    public String schemaOf(Type type) {
        return type.isBuiltIn() ? "pg_catalog" : schema;
    }

    private void addForeignKey(Relation owner, ListedTable.Reference reference, @Nullable Key target) {
        if (target != null && Set.copyOf(target.columns()).equals(Set.copyOf(reference.targetColumns()))) {
            List<String> columns = Lists.transform(
                    target.columns(),
                    column -> reference.columns().get(reference.targetColumns().indexOf(column)));
            foreignKeys.add(new Key(
                    newOid(),
                    keyName(owner.table().name() + "_" + String.join("_", columns) + "_fkey"),
                    owner,
                    columns,
                    target));
        }
    }

    private String keyName(String wanted) {
        int earlier = keyNames.add(wanted, 1);
        return earlier == 0 ? wanted : wanted + earlier;
    }

    /** The next object id. The id after it is kept free, for a key's index. */
    private int newOid() {
        nextOid += 2;
        return nextOid;
    }
}
