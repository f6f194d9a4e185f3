package dev.ambit.postgres;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.ambit.postgres.connect.Connector;
import dev.ambit.postgres.grammar.Quoting;
import dev.ambit.postgres.value.PostgresValues;
import dev.ambit.source.Database;
import dev.ambit.source.RollupSpelling;
import dev.ambit.source.SourceKind;
import dev.ambit.source.catalog.ColumnGrants;
import dev.ambit.source.value.ValueCodec;
import dev.ambit.sql.Dialect;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;
import org.postgresql.Driver;
import org.postgresql.jdbc.PgConnection;

/** PostgreSQL 14 and later, through pgJDBC. */
public final class PostgresKind implements SourceKind {
    private final Dialect dialect = new PostgresDialect();

    @Override
    public String name() {
        return "PostgreSQL";
    }

    @Override
    public String urlForm() {
        return "jdbc:postgresql://HOST:PORT/DATABASE";
    }

    @Override
    public Optional<String> defaultSchema(String url) {
        return Optional.of("public");
    }

    @Override
    public boolean accepts(String url) {
        return url.startsWith("jdbc:postgresql:") && Driver.parseURL(url, null) != null;
    }

    @Override
    public boolean holdsPassword(String url) {
        return requireNonNull(Driver.parseURL(url, null)).containsKey("password");
    }

    @Override
    public boolean drives(Connection connection) throws SQLException {
        return connection.isWrapperFor(PgConnection.class);
    }

    @Override
    public Database connect(String url, @Nullable String username, @Nullable String password) {
        return new PostgresDatabase(Connector.of(url, username, password));
    }

    @Override
    public Database borrow(DataSource dataSource) {
        return new PostgresDatabase(Connector.of(dataSource));
    }

    @Override
    public Dialect dialect() {
        return dialect;
    }

    @Override
    public ValueCodec values() {
        return PostgresValues.INSTANCE;
    }

    @Override
    public List<String> readerScript(ColumnGrants grants) {
        String role = ColumnGrants.READER;
        Map<List<String>, Set<String>> tables = grants.tables();
        List<String> lines = new ArrayList<>(List.of("CREATE ROLE " + role + " LOGIN PASSWORD 'choose one';"));
        tables.keySet().stream()
                .map(table -> table.get(0))
                .distinct()
                .forEach(schema ->
                        lines.add("GRANT USAGE ON SCHEMA " + Quoting.identifier(schema) + " TO " + role + ";"));
        tables.forEach((table, columns) -> lines.add("GRANT SELECT%s ON %s.%s TO %s;"
                .formatted(
                        columns.isEmpty()
                                ? ""
                                : columns.stream().map(Quoting::identifier).collect(joining(", ", " (", ")")),
                        Quoting.identifier(table.get(0)),
                        Quoting.identifier(table.get(1)),
                        role)));
        return lines;
    }

    @Override
    public RollupSpelling rollups() {
        return new PostgresRollups(dialect);
    }
}
