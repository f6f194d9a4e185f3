package dev.ambit.trino;

import dev.ambit.source.Database;
import dev.ambit.source.RollupSpelling;
import dev.ambit.source.SourceKind;
import dev.ambit.source.SourceKinds;
import dev.ambit.source.catalog.ColumnGrants;
import dev.ambit.source.value.ValueCodec;
import dev.ambit.sql.Dialect;
import dev.ambit.trino.connect.TrinoAccount;
import dev.ambit.trino.value.TrinoValues;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/** Trino, through its own driver. */
public final class TrinoKind implements SourceKind {
    private final Dialect dialect = new TrinoDialect();

    @Override
    public String name() {
        return "Trino";
    }

    @Override
    public String urlForm() {
        return "jdbc:trino://HOST:PORT/CATALOG/SCHEMA";
    }

    @Override
    public Optional<String> defaultSchema(String url) {
        return TrinoAccount.schemaOf(url);
    }

    @Override
    public String schemaNamed(String url, String written) {
        return TrinoAccount.catalogsOf(url).schemaNamed(written);
    }

    @Override
    public boolean recordsParameters() {
        return true;
    }

    @Override
    public boolean hasIndexes() {
        return false;
    }

    @Override
    public boolean accepts(String url) {
        return TrinoAccount.isUrl(url);
    }

    @Override
    public boolean holdsPassword(String url) {
        return url.matches("(?i).*[?&](\\w*password|accessToken|extraCredentials)=.*");
    }

    /** A connection to Trino is no more than its settings, so there is nothing to gain from a host's. */
    @Override
    public boolean drives(Connection connection) throws SQLException {
        if (connection.getMetaData().getDatabaseProductName().equals(name())) {
            throw SourceKinds.ownConnectionsOnly(this);
        }
        return false;
    }

    @Override
    public Database connect(String url, @Nullable String username, @Nullable String password) {
        return new TrinoDatabase(new TrinoAccount(url, username, password));
    }

    @Override
    public Database borrow(DataSource dataSource) {
        throw SourceKinds.ownConnectionsOnly(this);
    }

    @Override
    public Dialect dialect() {
        return dialect;
    }

    @Override
    public ValueCodec values() {
        return TrinoValues.INSTANCE;
    }

    /** Trino's {@code GRANT} knows no columns. */
    @Override
    public List<String> readerScript(ColumnGrants grants) {
        return Stream.concat(
                        Stream.of("-- Run these in the model's catalog. If your access control takes no GRANT, give "
                                + ColumnGrants.READER + " the same in its rules."),
                        grants.tables().keySet().stream()
                                .map(table -> "GRANT SELECT ON " + dialect.tableName(table.get(0), table.get(1))
                                        + " TO USER " + ColumnGrants.READER + ";"))
                .toList();
    }

    @Override
    public RollupSpelling rollups() {
        return new TrinoRollups(dialect);
    }
}
