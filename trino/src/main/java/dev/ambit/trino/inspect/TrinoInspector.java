package dev.ambit.trino.inspect;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import com.google.common.base.Splitter;
import com.google.common.base.Suppliers;
import dev.ambit.algebra.Family;
import dev.ambit.error.AmbitException;
import dev.ambit.error.SqlState;
import dev.ambit.source.catalog.CatalogProbe;
import dev.ambit.source.catalog.CatalogRow;
import dev.ambit.source.catalog.ColumnGrants;
import dev.ambit.source.catalog.Inspector;
import dev.ambit.source.catalog.SchemaProbe;
import dev.ambit.source.catalog.SourceProfile;
import dev.ambit.source.catalog.StoredTable;
import dev.ambit.source.catalog.ViewQuery;
import dev.ambit.source.catalog.WholeViewQuery;
import dev.ambit.source.value.ResultColumn;
import dev.ambit.trino.connect.TrinoErrors;
import dev.ambit.trino.grammar.Catalogs;
import dev.ambit.trino.grammar.TrinoQuoting;
import dev.ambit.trino.value.TrinoValues;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads a server's catalogs over one connection. */
public final class TrinoInspector implements Inspector {
    private static final Pattern DOTTED_NAME = Pattern.compile("(?U)[\\w$]+(\\.[\\w$]+)*");

    private record Schema(Map<String, StoredTable> tables, Map<String, String> views) {}

    private final Connection connection;
    private final Catalogs catalogs;
    private final Layouts layouts;
    private final Supplier<Set<String>> catalogNames;
    private final Map<String, Set<String>> schemaNames = new HashMap<>();
    private final Map<String, Schema> schemas = new HashMap<>();

    public TrinoInspector(Connection connection, Catalogs catalogs) {
        this.connection = connection;
        this.catalogs = catalogs;
        this.layouts = new Layouts(connection, this);
        this.catalogNames = Suppliers.memoize(() -> names("SHOW CATALOGS"));
    }

    @Override
    public Map<String, StoredTable> tables(String schema) {
        return schema(schema).tables();
    }

    @Override
    public StoredTable completed(StoredTable table) {
        return table.with(table.table().with(layouts.of(table)));
    }

    @Override
    public Optional<ViewQuery> queryOf(StoredTable table) {
        return table.kind() == StoredTable.Kind.VIEW
                ? Optional.of(new WholeViewQuery(queryText(table)))
                : Optional.empty();
    }

    @Override
    public SourceProfile profile(List<String> searchPath, String schema, List<String> functions) {
        return TrinoProfile.read(connection, catalogs, functions);
    }

    @Override
    public SchemaProbe probe(Collection<List<String>> tables) {
        return new CatalogProbe(
                connection, tables, schema -> List.of(new TrinoTableReader(catalogs, schema).watched()));
    }

    @Override
    public List<ResultColumn> describe(String sql, List<String> labels) {
        try (Statement statement = connection.createStatement()) {
            return ResultColumn.of(labels, TrinoErrors.columnsOf(statement, sql), TrinoValues.INSTANCE);
        } catch (SQLException e) {
            throw Inspector.refusalOf(e, TrinoErrors.INSTANCE);
        }
    }

    /** Trino's access control cannot be listed. Each query runs in a read-only transaction. */
    @Override
    public Optional<String> powerToWrite(Collection<List<String>> tables) {
        return Optional.empty();
    }

    /** The catalog lists only what the account may read. Schemas that the model does not use are not looked at. */
    @Override
    public List<Privilege> privileges() {
        return schemas.values().stream()
                .flatMap(schema -> schema.tables().values().stream())
                .flatMap(table -> table.columnNames().stream()
                        .map(column -> new Privilege(table.table().getQualifiedName(), column, true)))
                .toList();
    }

    @Override
    public ColumnGrants tablesNamedBy(List<String> queries, String schema) {
        ColumnGrants named = new ColumnGrants();
        queries.forEach(query ->
                tablesIn(query, schema).forEach(table -> named.add(table.table().getQualifiedName(), List.of())));
        return named;
    }

    @Override
    public Optional<Map<String, List<String>>> sample(StoredTable table, Predicate<String> wanted) {
        List<String> columns = table.columns().stream()
                .filter(column ->
                        wanted.test(column.name()) && column.type().sourceType().family() == Family.TEXT)
                .map(StoredTable.Column::name)
                .toList();
        return CatalogRow.sample(
                connection,
                columns,
                column -> "substr(" + TrinoQuoting.identifier(column) + ", 1, " + CatalogRow.SAMPLED_CHARACTERS + ")",
                spell(table),
                TrinoErrors.INSTANCE);
    }

    /** Empty unless it is a view whose query can be read. */
    String queryText(StoredTable table) {
        return schema(table.table().schemaName())
                .views()
                .getOrDefault(table.table().getName(), "");
    }

    String spell(StoredTable table) {
        return Stream.concat(
                        catalogs.locate(table.table().schemaName()).stream(),
                        Stream.of(table.table().getName()))
                .map(TrinoQuoting::identifier)
                .collect(joining("."));
    }

    /** It goes by the query's words, so a column with a table's name counts too. A short name is looked for beside {@code home}. */
    List<StoredTable> tablesIn(String sql, String home) {
        List<StoredTable> found = new ArrayList<>();
        Matcher name = DOTTED_NAME.matcher(sql.toLowerCase(Locale.ROOT).replace("\"", ""));
        while (name.find()) {
            List<String> parts = Splitter.on('.').splitToList(name.group());
            List<String> place = parts.size() == 1
                    ? catalogs.locate(home)
                    : List.of(
                            parts.size() == 2 ? catalogs.locate(home).get(0) : parts.get(0),
                            parts.get(parts.size() == 2 ? 0 : 1));
            String schema = String.join(".", place);
            if (!catalogs.isSystem(schema) && exists(place)) {
                Optional.ofNullable(tables(schema).get(parts.get(Math.min(2, parts.size() - 1))))
                        .ifPresent(found::add);
            }
        }
        return found;
    }

    private Schema schema(String written) {
        return schemas.computeIfAbsent(catalogs.schemaNamed(written), name -> {
            if (catalogs.isSystem(name)) {
                throw new AmbitException(
                        SqlState.BAD_MODEL, "the system catalog cannot be used, since it shows every user's queries");
            } else if (!exists(catalogs.locate(name))) {
                return new Schema(Map.of(), Map.of());
            }
            TrinoTableReader reader = new TrinoTableReader(catalogs, name);
            Map<String, String> views = reader.readViews(connection);
            return new Schema(reader.read(connection, views.keySet()), views);
        });
    }

    private boolean exists(List<String> place) {
        return catalogNames.get().contains(place.get(0))
                && schemaNames
                        .computeIfAbsent(
                                place.get(0), catalog -> names("SHOW SCHEMAS FROM " + TrinoQuoting.identifier(catalog)))
                        .contains(place.get(1));
    }

    private Set<String> names(String sql) {
        return CatalogRow.query(connection, sql, List.of()).stream()
                .map(row -> row.text(0))
                .collect(toSet());
    }
}
