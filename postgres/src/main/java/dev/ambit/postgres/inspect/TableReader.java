package dev.ambit.postgres.inspect;

import com.google.common.collect.HashMultimap;
import com.google.common.collect.Lists;
import com.google.common.collect.SetMultimap;
import dev.ambit.algebra.Algebra;
import dev.ambit.algebra.Family;
import dev.ambit.algebra.SourceTable;
import dev.ambit.algebra.SourceType;
import dev.ambit.postgres.allow.BuiltInTypes;
import dev.ambit.postgres.grammar.Quoting;
import dev.ambit.postgres.value.PostgresValues;
import dev.ambit.source.catalog.StoredTable;
import dev.ambit.source.catalog.StoredType;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.calcite.rel.type.RelDataType;
import org.jspecify.annotations.Nullable;

/** Puts one schema's tables together from the rows of this package's queries. */
final class TableReader {
    private static final class Parts {
        final List<StoredTable.Column> columns = new ArrayList<>();
        final List<SourceType> types = new ArrayList<>();
        final List<List<String>> keys = new ArrayList<>();
        final Set<String> indexed = new HashSet<>();
        final List<StoredTable.ForeignKey> foreignKeys = new ArrayList<>();
        List<String> primaryKey = List.of();
        long id;
        StoredTable.Kind kind = StoredTable.Kind.STORED;

        @Nullable
        String comment;
    }

    private final Map<String, Parts> tables = new LinkedHashMap<>();

    /** By a table's name and its column's. */
    private final SetMultimap<List<String>, String> inputs = HashMultimap.create();

    /** By a type's schema and its name. */
    private final Map<List<String>, StoredType> types = new HashMap<>();

    private final TypeReader ownTypes;

    private TableReader(TypeReader ownTypes) {
        this.ownTypes = ownTypes;
    }

    static Map<String, StoredTable> read(
            CatalogReader catalog, String schema, TypeReader ownTypes, ShortValues shortValues) {
        TableReader reader = new TableReader(ownTypes);
        catalog.query(
                "generated",
                List.of(schema),
                row -> reader.inputs.put(
                        List.of(row.getString("table_name"), row.getString("name")), row.getString("input")));
        catalog.query("columns", List.of(schema), reader::addColumn);
        catalog.query("indexes", List.of(schema), reader::addIndex);
        catalog.query("foreign-keys", List.of(schema), reader::addForeignKey);
        shortValues.lookAt(
                reader.tables.values().stream().map(parts -> parts.id).collect(Collectors.toSet()));
        Map<String, StoredTable> tables = new LinkedHashMap<>();
        reader.tables.forEach((name, parts) -> {
            List<SourceType> types = IntStream.range(0, parts.types.size())
                    .mapToObj(i -> shortValues.mark(parts.types.get(i), parts.id, parts.columns.get(i)))
                    .toList();
            RelDataType rowType = Algebra.rowType(Lists.transform(parts.columns, StoredTable.Column::name), types);
            SourceTable table = new SourceTable(schema, name, rowType, parts.primaryKey, parts.keys, parts.indexed);
            tables.put(
                    name,
                    new StoredTable(
                            table,
                            parts.id,
                            parts.kind,
                            parts.comment,
                            List.copyOf(parts.columns),
                            List.copyOf(parts.foreignKeys)));
        });
        return tables;
    }

    private void addColumn(ResultSet row) throws SQLException {
        Parts table = tables.computeIfAbsent(row.getString("table_name"), unused -> new Parts());
        table.comment = row.getString("table_comment");
        table.id = row.getLong("table_oid");
        table.kind = StoredTable.Kind.valueOf(row.getString("kind"));
        StoredType stored = type(row);
        StoredTable.Column column = new StoredTable.Column(
                row.getString("name"),
                row.getInt("number"),
                stored,
                ColumnTypes.precision(stored.name(), row.getInt("modifier")),
                ColumnTypes.scale(stored.name(), row.getInt("modifier")),
                row.getBoolean("nullable"),
                row.getString("comment"),
                Set.copyOf(inputs.get(List.of(row.getString("table_name"), row.getString("name")))),
                row.getBoolean("is_virtual"));
        SourceType type = stored.sourceType();
        if (row.getString("collation_name") != null) {
            type = type.collated(Quoting.identifier(row.getString("collation_schema")) + "."
                    + Quoting.identifier(row.getString("collation_name")));
        } else if (type.family() == Family.NUMERIC && column.precision() > 0) {
            type = BuiltInTypes.numeric(column.precision(), column.scale());
        }
        table.columns.add(column);
        table.types.add(row.getBoolean("is_domain") ? type.asDomain() : type);
    }

    private StoredType type(ResultSet row) throws SQLException {
        String schema = row.getString("type_schema");
        String name = row.getString("type_name");
        StoredType type = types.get(List.of(schema, name));
        if (type == null) {
            SourceType plain = ColumnTypes.sourceType(schema, name, row.getBoolean("is_enum"));
            SourceType withFields = ownTypes.spelled(row.getLong("type_oid"), plain.name());
            type = new StoredType(
                    schema,
                    PostgresValues.INSTANCE.type(name),
                    withFields.holdsRows() ? withFields : plain,
                    CatalogReader.texts(row, "labels"),
                    row.getBoolean("from_extension"));
            types.put(List.of(schema, name), type);
        }
        return type;
    }

    private void addIndex(ResultSet row) throws SQLException {
        Parts table = tables.get(row.getString("table_name"));
        List<String> columns = CatalogReader.texts(row, "columns");
        if (table == null || columns.isEmpty()) {
            return;
        }
        table.indexed.add(columns.get(0));
        if (row.getBoolean("is_primary")) {
            table.primaryKey = columns;
        }
        if (row.getBoolean("is_key")) {
            table.keys.add(columns);
        }
    }

    private void addForeignKey(ResultSet row) throws SQLException {
        Parts table = tables.get(row.getString("table_name"));
        if (table != null) {
            table.foreignKeys.add(foreignKey(row));
        }
    }

    static StoredTable.ForeignKey foreignKey(ResultSet row) throws SQLException {
        return new StoredTable.ForeignKey(
                CatalogReader.texts(row, "columns"),
                row.getString("target_schema"),
                row.getString("target_name"),
                CatalogReader.texts(row, "target_columns"));
    }
}
