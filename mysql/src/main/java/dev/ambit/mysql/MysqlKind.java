package dev.ambit.mysql;

import dev.ambit.mysql.connect.MysqlAccount;
import dev.ambit.mysql.grammar.MysqlQuoting;
import dev.ambit.mysql.value.MysqlValues;
import dev.ambit.source.Database;
import dev.ambit.source.RollupSpelling;
import dev.ambit.source.SourceKind;
import dev.ambit.source.SourceKinds;
import dev.ambit.source.catalog.ColumnGrants;
import dev.ambit.source.value.ValueCodec;
import dev.ambit.sql.Dialect;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/** MySQL 8.0.17 and MariaDB 10.11, and later ones, through MariaDB's driver. */
public final class MysqlKind implements SourceKind {
    private final Dialect dialect = new MysqlDialect();

    @Override
    public String name() {
        return "MySQL";
    }

    @Override
    public String urlForm() {
        return "jdbc:mysql://HOST:PORT/DATABASE";
    }

    @Override
    public Optional<String> defaultSchema(String url) {
        return MysqlAccount.databaseOf(url);
    }

    @Override
    public boolean accepts(String url) {
        return MysqlAccount.isUrl(url);
    }

    @Override
    public boolean holdsPassword(String url) {
        return url.matches("(?i).*[?&]password=.*");
    }

    /** Ambit pins a session's settings and drops a connection to stop a result, and can do neither to a host's. */
    @Override
    public boolean drives(Connection connection) throws SQLException {
        if (connection.getMetaData().getDatabaseProductName().matches("MySQL|MariaDB")) {
            throw SourceKinds.ownConnectionsOnly(this);
        }
        return false;
    }

    @Override
    public Database connect(String url, @Nullable String username, @Nullable String password) {
        return new MysqlDatabase(new MysqlAccount(url, username, password));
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
        return MysqlValues.INSTANCE;
    }

    /** {@code REFERENCES} shows the names of the columns that the account may not read, which the model may mask or hide. */
    @Override
    public List<String> readerScript(ColumnGrants grants) {
        String user = MysqlQuoting.string(ColumnGrants.READER) + "@'%'";
        List<String> lines = new ArrayList<>(List.of("CREATE USER " + user + " IDENTIFIED BY 'choose one';"));
        grants.tables()
                .forEach((table, columns) -> lines.add("GRANT SELECT%s, REFERENCES, SHOW VIEW ON %s.%s TO %s;"
                        .formatted(
                                columns.isEmpty()
                                        ? ""
                                        : columns.stream()
                                                .map(MysqlQuoting::identifier)
                                                .collect(Collectors.joining(", ", " (", ")")),
                                MysqlQuoting.identifier(table.get(0)),
                                MysqlQuoting.identifier(table.get(1)),
                                user)));
        return lines;
    }

    @Override
    public RollupSpelling rollups() {
        return new MysqlRollups(dialect);
    }
}
