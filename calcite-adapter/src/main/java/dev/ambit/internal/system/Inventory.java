package dev.ambit.internal.system;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import com.google.common.collect.Multiset;
import dev.ambit.internal.plan.VisibleModel;
import dev.ambit.internal.plan.VisibleTable;
import dev.ambit.postgres.Quoting;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The visible schemas, tables and keys, numbered without gaps that would tell of others. Thread-safe. */
final class Inventory {
    static final int PG_CATALOG = 11;
    static final int PG_CLASS = 1259;
    static final int ROLE = 10;

    private static final int INFORMATION_SCHEMA = 13_000;
    private static final int FIRST_OID = 100_000;

    /** A table or a view. */
    record Relation(int oid, int namespace, VisibleTable table) {
        /** By the number of the column, which is 0 for the relation itself. */
        Map<Integer, String> descriptions() {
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
        List<Integer> numbers(List<String> names) {
            List<String> all = Lists.transform(table.columns(), VisibleTable.Column::name);
            return Lists.transform(names, name -> all.indexOf(name) + 1);
        }
    }

    /** A primary key, or a foreign key to the primary key {@code target}. Its name is made up, since the real one may tell of hidden columns. */
    record Key(
            int oid,
            String name,
            Relation owner,
            List<String> columns,
            @Nullable Key target) {
        int indexOid() {
            return target == null ? oid + 1 : target.indexOid();
        }

        String columnList() {
            return columns.stream().map(Quoting::identifierIfNeeded).collect(joining(", ", "(", ")"));
        }

        String indexDefinition() {
            return "CREATE UNIQUE INDEX " + Quoting.identifierIfNeeded(name) + " ON "
                    + owner.table().sqlName() + " USING btree " + columnList();
        }

        String definition() {
            return target == null
                    ? "PRIMARY KEY " + columnList()
                    : "FOREIGN KEY " + columnList() + " REFERENCES "
                            + target.owner.table().sqlName() + target.columnList();
        }
    }

    final String schema;
    final Types types;
    final Map<String, Integer> namespaces = new LinkedHashMap<>();
    final List<Relation> relations = new ArrayList<>();
    final List<Key> primaryKeys = new ArrayList<>();
    final List<Key> foreignKeys = new ArrayList<>();
    private final Multiset<String> keyNames = HashMultiset.create();
    private final Map<String, ObjectNames> names = new ConcurrentHashMap<>();
    private int nextOid = FIRST_OID;

    Inventory(VisibleModel model) {
        this.schema = model.schema();
        this.types = model.types();
        namespaces.put("pg_catalog", PG_CATALOG);
        namespaces.put("information_schema", INFORMATION_SCHEMA);
        addNamespace(schema);
        Map<String, Key> keyByTable = new HashMap<>();
        for (VisibleTable table : model.tables()) {
            Relation relation = new Relation(newOid(), addNamespace(table.schema()), table);
            relations.add(relation);
            if (!table.primaryKey().isEmpty()) {
                Key key = new Key(newOid(), keyName(table.name() + "_pkey"), relation, table.primaryKey(), null);
                primaryKeys.add(key);
                keyByTable.put(table.sqlName(), key);
            }
        }
        relations.forEach(relation ->
                relation.table().links().forEach(link -> addForeignKey(relation, link, keyByTable.get(link.target()))));
    }

    Iterable<Key> keys() {
        return Iterables.concat(primaryKeys, foreignKeys);
    }

    int namespace(String name) {
        return requireNonNull(namespaces.get(name));
    }

    /** For {@code regclass} or one of its like. */
    ObjectNames names(String type) {
        return names.computeIfAbsent(type, unused -> ObjectNames.of(type, this));
    }

    private int addNamespace(String name) {
        return namespaces.computeIfAbsent(name, unused -> newOid());
    }

    String schemaOf(Type type) {
        return type.isBuiltIn() ? "pg_catalog" : schema;
    }

    private void addForeignKey(Relation owner, VisibleTable.Link link, @Nullable Key target) {
        if (target != null && Set.copyOf(target.columns()).equals(Set.copyOf(link.targetColumns()))) {
            List<String> columns = Lists.transform(
                    target.columns(),
                    column -> link.columns().get(link.targetColumns().indexOf(column)));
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

    /** The one after it is for a key's index. */
    private int newOid() {
        nextOid += 2;
        return nextOid;
    }
}
