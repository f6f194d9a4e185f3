package dev.ambit.mysql.inspect;

import dev.ambit.algebra.Family;
import dev.ambit.mysql.connect.MysqlErrors;
import dev.ambit.mysql.grammar.MysqlGrammar;
import dev.ambit.mysql.grammar.MysqlQuoting;
import dev.ambit.mysql.value.MysqlTypes;
import dev.ambit.mysql.value.MysqlValues;
import dev.ambit.source.catalog.CatalogProbe;
import dev.ambit.source.catalog.CatalogRow;
import dev.ambit.source.catalog.ColumnGrants;
import dev.ambit.source.catalog.Inspector;
import dev.ambit.source.catalog.SchemaProbe;
import dev.ambit.source.catalog.SourceProfile;
import dev.ambit.source.catalog.StoredTable;
import dev.ambit.source.catalog.StoredType;
import dev.ambit.source.catalog.ViewQuery;
import dev.ambit.source.catalog.WholeViewQuery;
import dev.ambit.source.value.ResultColumn;
import dev.ambit.sql.syntax.Token;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Reads a server's catalog over one connection. */
public final class MysqlInspector implements Inspector {
    private static final Set<String> SERVERS_OWN = Set.of("mysql", "sys", "information_schema", "performance_schema");

    private final Connection connection;
    private final AccountGrants grants;
    private final Map<String, Map<String, StoredTable>> schemas = new HashMap<>();

    public MysqlInspector(Connection connection) {
        this.connection = connection;
        this.grants = AccountGrants.read(connection);
    }

    @Override
    public Map<String, StoredTable> tables(String schema) {
        return schemas.computeIfAbsent(schema, name -> new MysqlTableReader(connection, name, grants).read());
    }

    @Override
    public Optional<ViewQuery> queryOf(StoredTable table) {
        if (table.kind() != StoredTable.Kind.VIEW) {
            return Optional.empty();
        }
        return Optional.of(
                new WholeViewQuery(CatalogRow.query(
                                connection,
                                MysqlTableReader.VIEWS + " AND table_name = ?",
                                table.table().getQualifiedName())
                        .stream()
                        .filter(row -> row.text(0).equals(table.table().getName()))
                        .map(row -> row.text(1))
                        .findFirst()
                        .orElse("")));
    }

    /** A function that this server lacks would be looked for among the current database's own. This database has none. */
    @Override
    public List<String> searchPathFor(Collection<StoredType> types) {
        return List.of("information_schema");
    }

    @Override
    public SourceProfile profile(List<String> searchPath, String schema, List<String> functions) {
        return MysqlProfile.read(connection, searchPath, schema, functions);
    }

    @Override
    public SchemaProbe probe(Collection<List<String>> tables) {
        return new CatalogProbe(
                connection,
                tables,
                schema -> Stream.of(MysqlTableReader.COLUMNS, MysqlTableReader.INDEXES, MysqlTableReader.VIEWS)
                        .map(sql -> sql.replace("?", MysqlQuoting.string(schema)))
                        .toList());
    }

    @Override
    public List<ResultColumn> describe(String sql, List<String> labels) {
        try (PreparedStatement statement = connection.prepareStatement(sql)) {
            return ResultColumn.of(labels, statement.getMetaData(), MysqlValues.INSTANCE);
        } catch (SQLException e) {
            throw Inspector.refusalOf(e, MysqlErrors.INSTANCE);
        }
    }

    @Override
    public Optional<String> powerToWrite(Collection<List<String>> tables) {
        return grants.powerToWrite(tables);
    }

    /** The catalog lists only the columns on which the account has some privilege. */
    @Override
    public List<Privilege> privileges() {
        return CatalogRow.query(
                        connection,
                        "SELECT table_schema, table_name, column_name, privileges FROM information_schema.columns ORDER BY 1, 2, ordinal_position",
                        List.of())
                .stream()
                .filter(row -> !SERVERS_OWN.contains(row.text(0)))
                .map(row -> new Privilege(
                        List.of(row.text(0), row.text(1)),
                        row.text(2),
                        row.text(3).contains("select")))
                .toList();
    }

    /** It goes by the queries' words, so a column with a table's name counts too. */
    @Override
    public ColumnGrants tablesNamedBy(List<String> queries, String schema) {
        ColumnGrants named = new ColumnGrants();
        for (String query : queries) {
            List<Token> tokens = MysqlGrammar.INSTANCE.tokens(query, false);
            for (int i = 1; i < tokens.size(); i++) {
                String home = i > 1 && tokens.get(i - 1).isSymbol(".")
                        ? tokens.get(i - 2).name()
                        : schema;
                if (tokens.get(i).isLabel()
                        && tables(home).containsKey(tokens.get(i).name())) {
                    named.add(List.of(home, tokens.get(i).name()), List.of());
                }
            }
        }
        return named;
    }

    @Override
    public Optional<Map<String, List<String>>> sample(StoredTable table, Predicate<String> wanted) {
        List<String> columns = table.columns().stream()
                .filter(column -> wanted.test(column.name())
                        && (column.type().sourceType().family() == Family.TEXT
                                || column.type().sourceType().isSameAs(MysqlTypes.JSON)))
                .map(StoredTable.Column::name)
                .toList();

        return CatalogRow.sample(
                connection,
                columns,
                column -> "LEFT(" + MysqlQuoting.identifier(column) + ", " + CatalogRow.SAMPLED_CHARACTERS + ")",
                table.table().getQualifiedName().stream()
                        .map(MysqlQuoting::identifier)
                        .collect(Collectors.joining(".")),
                MysqlErrors.INSTANCE);
    }
}
