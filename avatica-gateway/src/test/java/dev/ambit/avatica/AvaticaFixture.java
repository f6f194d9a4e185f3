package dev.ambit.avatica;

import dev.ambit.fixture.ModelDraft;
import dev.ambit.fixture.Web;
import dev.ambit.server.Address;
import dev.ambit.server.Server;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;

/** A server with only the gateway, and stock clients for it. */
record AvaticaFixture(Server server, Path model) implements AutoCloseable {
    static AvaticaFixture start(ModelDraft draft) {
        Path model = draft.withPasswords().write();
        return new AvaticaFixture(Server.start(model, Address.loopback(0), new AvaticaGateway()), model);
    }

    String url(String encoding) {
        return AvaticaGateway.jdbcUrl(server.url()).replace("protobuf", encoding);
    }

    Connection connect(String user) throws SQLException {
        return connect(user, "protobuf");
    }

    Connection connect(String user, String encoding) throws SQLException {
        return DriverManager.getConnection(
                url(encoding) + ";avatica_user=" + user + ";avatica_password=" + Web.PASSWORD);
    }

    Web web() {
        return new Web(server.url());
    }

    @Override
    public void close() {
        server.close();
    }
}
