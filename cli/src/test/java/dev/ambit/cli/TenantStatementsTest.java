package dev.ambit.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ambit.avatica.AvaticaGateway;
import dev.ambit.fixture.Answers;
import dev.ambit.fixture.Jwt;
import dev.ambit.fixture.Office;
import dev.ambit.fixture.Web;
import dev.ambit.pgwire.PostgresGateway;
import dev.ambit.server.Address;
import dev.ambit.server.Server;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** Two tenants each have a user who is called admin, and both come through the gateways. */
class TenantStatementsTest {
    private final PostgresGateway gateway = new PostgresGateway(0);
    private final Server server = Server.start(
            new Office()
                    .modelOfTenants()
                    .with("source.poolSize", "4")
                    .with("server.limits.connectionsPerUser", "1")
                    .write(),
            Address.loopback(0),
            new AvaticaGateway(),
            gateway);

    @AfterEach
    void stop() {
        server.close();
    }

    @Test
    void eachHasTheirOwnRowsAndLimitsOverPostgresProtocol() throws SQLException {
        String url = "jdbc:postgresql://127.0.0.1:" + gateway.port() + "/office";
        try (Connection west = DriverManager.getConnection(url, "admin", Office.adminOf("west"));
                Connection east = DriverManager.getConnection(url, "admin", Office.adminOf("east"))) {
            assertThat(Answers.rows(west, Office.NOTES)).containsExactly("1", "2");
            assertThat(Answers.rows(east, Office.NOTES)).containsExactly("3", "4");
        }
    }

    @Test
    void neitherCanUseTheOthersAvaticaConnectionButARenewedTokenCan() {
        String run =
                "{request: 'prepareAndExecute', connectionId: 'c', statementId: 1, sql: 'SELECT sum(id) FROM note', maxRowsTotal: -1, maxRowsInFirstFrame: 9}";
        Web web = new Web(server.url());
        web.bearing(Office.adminOf("west")).post("/avatica", "{request: 'openConnection', connectionId: 'c'}");

        assertThat(web.bearing(Office.adminOf("west")).post("/avatica", run).body())
                .contains("[[3]]");
        assertThat(web.bearing(Office.adminOf("east")).post("/avatica", run).body())
                .contains("no such connection");
        assertThat(web.bearing(Jwt.of("{sub: 'admin', realm: {roles: []}, tid: 'west'}"))
                        .post("/avatica", run)
                        .body())
                .contains("[[null]]");
    }
}
