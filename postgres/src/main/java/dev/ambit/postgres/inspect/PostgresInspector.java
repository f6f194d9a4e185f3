package dev.ambit.postgres.inspect;

import com.google.common.base.Suppliers;
import com.google.common.collect.Streams;
import dev.ambit.error.AmbitException;
import dev.ambit.error.SqlState;
import dev.ambit.postgres.allow.AllowedFunction;
import dev.ambit.postgres.allow.Allowlist;
import dev.ambit.postgres.allow.Extension;
import dev.ambit.postgres.bind.Vocabulary;
import dev.ambit.postgres.connect.PostgresErrors;
import dev.ambit.postgres.connect.SettingsSql;
import dev.ambit.postgres.value.PostgresValues;
import dev.ambit.source.catalog.ColumnGrants;
import dev.ambit.source.catalog.Inspector;
import dev.ambit.source.catalog.SchemaProbe;
import dev.ambit.source.catalog.SourceProfile;
import dev.ambit.source.catalog.StoredTable;
import dev.ambit.source.catalog.StoredType;
import dev.ambit.source.catalog.ViewQuery;
import dev.ambit.source.run.ErrorReader;
import dev.ambit.source.run.Lease;
import dev.ambit.source.value.ResultColumn;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Inspects PostgreSQL on a connection from {@link dev.ambit.postgres.connect.Connector#inspect}. */
public final class PostgresInspector implements Inspector {
    private static final int OLDEST_VERSION = 14;

    private final Connection connection;
    private final CatalogReader catalog;
    private final int version;
    private final Supplier<TypeReader> ownTypes;
    private final ShortValues shortValues;
    private final Map<String, Map<String, StoredTable>> schemas = new HashMap<>();
    private final Map<Long, ViewQuery> views = new HashMap<>();

    public PostgresInspector(Connection connection) throws SQLException {
        this.connection = connection;
        this.catalog = new CatalogReader(connection);
        this.ownTypes = Suppliers.memoize(() -> new TypeReader(catalog));
        this.shortValues = new ShortValues(connection);
        this.version = connection.getMetaData().getDatabaseMajorVersion();
        if (version < OLDEST_VERSION) {
            throw new AmbitException(
                    SqlState.BAD_MODEL,
                    "source: Ambit needs PostgreSQL " + OLDEST_VERSION + " or later, and this is " + version);
        }
    }

    @Override
    public Map<String, StoredTable> tables(String schema) {
        return schemas.computeIfAbsent(
                schema, unused -> TableReader.read(catalog, schema, ownTypes.get(), shortValues));
    }

    @Override
    public Optional<ViewQuery> queryOf(StoredTable table) {
        if (table.kind() == StoredTable.Kind.VIEW && !views.containsKey(table.id())) {
            catalog.query(
                    "view",
                    List.of(Long.toString(table.id())),
                    row -> views.put(table.id(), new ViewDefinition(row.getString("sql"), row.getString("digest"))));
        }
        return Optional.ofNullable(views.get(table.id()));
    }

    /**
     * PostgreSQL's own schema alone, so that nobody's overload can stand in for an allowed name. But a type from an extension
     * needs its operators: without them a {@code citext} would compare as plain text. An extension that no
     * column needs is added too, unless its schema holds anything that could stand in.
     */
    @Override
    public List<String> searchPathFor(Collection<StoredType> types) {
        Stream<String> ofExtensions = types.stream()
                .filter(StoredType::fromExtension)
                .map(StoredType::schema)
                .sorted();
        Stream<String> optional = Extras.extensions(catalog).stream()
                .map(Extension::schema)
                .distinct()
                .filter(schema -> Additions.addsNoDoubt(catalog, schema));
        return Streams.concat(Stream.of(Allowlist.BUILT_IN), ofExtensions, optional)
                .distinct()
                .toList();
    }

    @Override
    public SourceProfile profile(List<String> searchPath, String schema, List<String> functions) {
        List<AllowedFunction> added = new ArrayList<>();
        for (String name : functions) {
            added.add(AddedFunctions.read(catalog, name, schema, "functions[" + added.size() + "]"));
        }
        Additions additions = Additions.read(catalog, searchPath);
        Allowlist allowlist = Extras.addTo(Allowlist.standard().with(added), catalog, searchPath);
        return new PostgresProfile(
                searchPath,
                new Vocabulary(
                        allowlist,
                        ownTypes.get().ownTypes(schemas.keySet(), searchPath, allowlist),
                        additions.casts(),
                        version),
                CatalogLayout.of(ask(() -> connection.getMetaData().getDatabaseProductVersion()), catalog),
                Extras.extensions(catalog),
                additions.doubts());
    }

    @Override
    public SchemaProbe probe(Collection<List<String>> tables) {
        SchemaProbe definitions = ask(() -> new SchemaVersion(tables, connection));
        SchemaProbe lengths = shortValues.probe(tables.stream()
                .flatMap(table -> Stream.ofNullable(
                        schemas.getOrDefault(table.get(0), Map.of()).get(table.get(1))))
                .map(StoredTable::id)
                .collect(Collectors.toSet()));
        return lease -> definitions.hasChanged(lease) || lengths.hasChanged(lease);
    }

    @Override
    public void useSearchPath(List<String> searchPath) {
        try (PreparedStatement statement = connection.prepareStatement("SELECT set_config('search_path', ?, true)")) {
            statement.setString(1, SettingsSql.searchPath(searchPath));
            statement.execute();
        } catch (SQLException e) {
            throw new Failure(e);
        }
    }

    @Override
    public List<ResultColumn> describe(String sql, List<String> labels) {
        try (PreparedStatement statement = connection.prepareStatement(sql)) {
            return ResultColumn.of(labels, statement.getMetaData(), PostgresValues.INSTANCE);
        } catch (SQLException e) {
            ErrorReader.Complaint complaint =
                    PostgresErrors.INSTANCE.complaint(e).orElseThrow(() -> new Failure(e));
            throw new AmbitException(complaint.sqlState(), complaint.message());
        }
    }

    @Override
    public Optional<String> powerToWrite(Collection<List<String>> tables) {
        return ask(() -> AccountCheck.powerToWrite(connection, tables));
    }

    @Override
    public List<Privilege> privileges() {
        List<Privilege> all = new ArrayList<>();
        catalog.query(
                "privileges",
                List.of(),
                row -> all.add(new Privilege(
                        List.of(row.getString(1), row.getString(2)), row.getString(3), row.getBoolean(4))));
        return all;
    }

    @Override
    public ColumnGrants tablesNamedBy(List<String> queries, String schema) {
        return TablesRead.by(queries, schema, connection);
    }

    @Override
    public Set<List<String>> tablesWithRowSecurity() {
        return tableNames("row-security");
    }

    @Override
    public Set<List<String>> tablesThatAreParts() {
        return tableNames("parts");
    }

    @Override
    public Map<List<String>, List<StoredTable.ForeignKey>> foreignKeysOfParts() {
        Map<List<String>, List<StoredTable.ForeignKey>> keys = new HashMap<>();
        catalog.query(
                "foreign-keys-of-parts",
                List.of(),
                row -> keys.computeIfAbsent(
                                List.of(row.getString("schema_name"), row.getString("table_name")),
                                unused -> new ArrayList<>())
                        .add(TableReader.foreignKey(row)));
        return keys;
    }

    @Override
    public Optional<Map<String, List<String>>> sample(StoredTable table, Predicate<String> wanted) {
        return Sampler.read(connection, table, wanted);
    }

    private Set<List<String>> tableNames(String query) {
        Set<List<String>> names = new HashSet<>();
        catalog.query(query, List.of(), row -> names.add(List.of(row.getString(1), row.getString(2))));
        return names;
    }

    private static <T> T ask(Lease.Work<T> work) {
        try {
            return work.run();
        } catch (SQLException e) {
            throw new Failure(e);
        }
    }
}
