package dev.ambit.trino.inspect;

import com.google.common.base.Strings;
import com.google.common.collect.Multimaps;
import dev.ambit.algebra.Algebra;
import dev.ambit.algebra.SourceTable;
import dev.ambit.source.catalog.CatalogProbe;
import dev.ambit.source.catalog.CatalogRow;
import dev.ambit.source.catalog.StoredTable;
import dev.ambit.source.catalog.StoredType;
import dev.ambit.trino.grammar.Catalogs;
import dev.ambit.trino.grammar.TrinoQuoting;
import dev.ambit.trino.grammar.TypeTree;
import dev.ambit.trino.value.TrinoTypes;
import dev.ambit.trino.value.TrinoValues;
import java.sql.Connection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.apache.calcite.rel.type.RelDataType;

/** Reads one schema's tables. Trino gives neither a table nor a column a lasting id, so a column is known by its place. */
final class TrinoTableReader {
    private final String schema;
    private final String information;
    private final String inSchema;
    private final String inMetadata;

    TrinoTableReader(Catalogs catalogs, String schema) {
        List<String> place = catalogs.locate(schema);
        this.schema = schema;
        this.information = " FROM " + TrinoQuoting.identifier(place.get(0)) + ".information_schema.";
        this.inSchema = " WHERE table_schema = " + TrinoQuoting.string(place.get(1));
        this.inMetadata = " WHERE catalog_name = " + TrinoQuoting.string(place.get(0)) + " AND schema_name = "
                + TrinoQuoting.string(place.get(1));
    }

    /** All that {@link CatalogProbe} watches, in one query, since each takes Trino a tenth of a second. */
    String watched() {
        return "SELECT * FROM (SELECT table_name, column_name, ordinal_position, data_type FROM (" + columns()
                + ") UNION ALL SELECT table_name, NULL, NULL, view_definition FROM (" + views() + ")) WHERE TRUE";
    }

    private String columns() {
        return "SELECT table_name, column_name, ordinal_position, data_type, is_nullable, comment" + information
                + "columns" + inSchema;
    }

    /** A materialized view counts, since Trino runs its query while it is stale. */
    private String views() {
        return "SELECT table_name, view_definition" + information + "views" + inSchema
                + " UNION ALL SELECT name, definition FROM system.metadata.materialized_views" + inMetadata;
    }

    /** Each view's query, by its name. */
    Map<String, String> readViews(Connection connection) {
        return texts(connection, views());
    }

    Map<String, StoredTable> read(Connection connection, Set<String> views) {
        Map<String, String> comments =
                texts(connection, "SELECT table_name, comment FROM system.metadata.table_comments" + inMetadata);
        Map<String, StoredTable> all = new TreeMap<>();
        Multimaps.index(CatalogRow.query(connection, columns() + " ORDER BY 3", List.of()), row -> row.text(0))
                .asMap()
                .forEach((name, rows) -> {
                    List<StoredTable.Column> columns =
                            rows.stream().map(TrinoTableReader::column).toList();
                    RelDataType rowType = Algebra.rowType(
                            columns.stream().map(StoredTable.Column::name).toList(),
                            columns.stream()
                                    .map(column -> column.type().sourceType())
                                    .toList());
                    all.put(
                            name,
                            new StoredTable(
                                    new SourceTable(schema, name, rowType, List.of(), List.of(), Set.of()),
                                    0,
                                    views.contains(name) ? StoredTable.Kind.VIEW : StoredTable.Kind.STORED,
                                    Strings.emptyToNull(comments.get(name)),
                                    columns,
                                    List.of()));
                });
        return all;
    }

    private static Map<String, String> texts(Connection connection, String sql) {
        return CatalogRow.query(connection, sql, List.of()).stream()
                .collect(Collectors.toMap(row -> row.text(0), row -> row.text(1), (first, again) -> first));
    }

    private static StoredTable.Column column(CatalogRow row) {
        Optional<TypeTree> sized =
                TypeTree.of(row.text(3)).filter(type -> type.base().matches("decimal|varchar|char"));
        return new StoredTable.Column(
                row.text(1),
                row.number(2),
                new StoredType(
                        "", TrinoValues.INSTANCE.type(row.text(3)), TrinoTypes.named(row.text(3)), List.of(), false),
                sized.map(type -> type.size(0, 0)).orElse(0),
                sized.map(type -> type.size(1, 0)).orElse(0),
                row.text(4).equals("YES"),
                Strings.emptyToNull(row.text(5)),
                Set.of(),
                false);
    }
}
