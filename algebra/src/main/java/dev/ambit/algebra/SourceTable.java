package dev.ambit.algebra;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.calcite.plan.RelOptAbstractTable;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.type.RelDataType;

/** A table of the source: either as it is stored, or as one kind of caller sees it. */
public final class SourceTable extends RelOptAbstractTable {
    private final String schemaName;
    private final List<List<String>> keys;
    private final List<String> primaryKey;
    private final Set<String> indexed;
    private final List<Lookup> lookups;
    private final Indexes indexes;
    private final boolean keepsKeys;

    /**
     * Describes a table.
     *
     * @param primaryKey empty if there is none
     * @param keys every set of columns that is unique, the primary key included
     * @param indexed the columns that lead an index
     */
    public SourceTable(
            String schema,
            String name,
            RelDataType rowType,
            List<String> primaryKey,
            List<List<String>> keys,
            Set<String> indexed) {
        this(schema, name, rowType, primaryKey, keys, indexed, List.of(), Indexes.NONE, true);
    }

    private SourceTable(
            String schema,
            String name,
            RelDataType rowType,
            List<String> primaryKey,
            List<List<String>> keys,
            Set<String> indexed,
            List<Lookup> lookups,
            Indexes indexes,
            boolean keepsKeys) {
        super(null, name, rowType);
        this.keepsKeys = keepsKeys;
        this.indexes = indexes;
        this.lookups = List.copyOf(lookups);
        this.schemaName = schema;
        this.primaryKey = List.copyOf(primaryKey);
        this.keys = List.copyOf(keys);
        this.indexed = Set.copyOf(indexed);
    }

    /** This table with other columns. A key or an index holds only if all its columns are {@code intact}. */
    public SourceTable reshaped(RelDataType rowType, Set<String> intact) {
        return new SourceTable(
                schemaName,
                getName(),
                rowType,
                intact.containsAll(primaryKey) ? primaryKey : List.of(),
                keys.stream().filter(intact::containsAll).toList(),
                indexed.stream().filter(intact::contains).collect(Collectors.toSet()),
                List.of(),
                indexes,
                keepsKeys);
    }

    /** This table with a further column for each lookup. */
    public SourceTable with(List<Lookup> added) {
        List<String> names = new ArrayList<>(getRowType().getFieldNames());
        List<RelDataType> types = new ArrayList<>(RelOptUtil.getFieldTypeList(getRowType()));
        for (int i = 0; i < added.size(); i++) {
            names.add("MATCHES " + i);
            types.add(SourceType.BOOLEAN);
        }
        return new SourceTable(
                schemaName,
                getName(),
                Algebra.rowType(names, types),
                primaryKey,
                keys,
                indexed,
                added,
                indexes,
                keepsKeys);
    }

    public SourceTable with(Indexes all) {
        return new SourceTable(schemaName, getName(), getRowType(), primaryKey, keys, indexed, lookups, all, keepsKeys);
    }

    /** This table with a primary key that the model gives it, or as it is if the key is empty. */
    public SourceTable withDeclaredKey(List<String> key) {
        return key.isEmpty()
                ? this
                : new SourceTable(
                        schemaName,
                        getName(),
                        getRowType(),
                        key,
                        Stream.concat(Stream.of(key), keys.stream()).distinct().toList(),
                        indexed,
                        lookups,
                        indexes,
                        false);
    }

    /** Whether the source itself keeps the keys unique. One that is only declared may repeat, and so proves nothing safe. */
    public boolean keepsKeys() {
        return keepsKeys;
    }

    /** False for a view over several tables, and for a table of which the account can read only some columns. */
    public boolean knowsAllKeys() {
        return indexes.columns() != null && indexes.areAll();
    }

    Indexes indexes() {
        return indexes;
    }

    List<Lookup> lookups() {
        return lookups;
    }

    public String schemaName() {
        return schemaName;
    }

    public List<String> primaryKey() {
        return primaryKey;
    }

    /**
     * Whether the table has a primary key that no two of its rows share. The rows of a table that inherits from this
     * one show in it too, and may repeat the key.
     */
    public boolean isPrimaryKeyUnique() {
        return keys.contains(primaryKey);
    }

    public List<List<String>> keys() {
        return keys;
    }

    public boolean isIndexed(String column) {
        return indexed.contains(column);
    }

    @Override
    public List<String> getQualifiedName() {
        return List.of(schemaName, getName());
    }
}
