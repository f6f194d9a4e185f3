package dev.ambit.avatica;

import static dev.ambit.fixture.Answers.eventually;
import static dev.ambit.fixture.Answers.rows;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.JWSHeader;
import com.nimbusds.jose.crypto.MACSigner;
import com.nimbusds.jwt.JWTClaimsSet;
import com.nimbusds.jwt.SignedJWT;
import dev.ambit.fixture.Certificate;
import dev.ambit.fixture.ModelDraft;
import dev.ambit.fixture.Office;
import dev.ambit.fixture.Web;
import java.net.http.HttpClient;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What happens to a stock client's connection over time. */
class OpenConnectionTest {
    private final Office office = new Office();
    private final ModelDraft model = office.model();

    @Test
    void aDisabledUserLosesIt() throws SQLException {
        try (AvaticaFixture gateway = AvaticaFixture.start(model)) {
            Connection connection = gateway.connect("head");
            assertThat(rows(connection, Office.NOTES)).containsExactly("2", "3");

            office.execute("DELETE FROM person WHERE name = 'head'");

            assertThatThrownBy(() -> rows(connection, Office.NOTES)).hasMessageContaining("401");
        }
    }

    @Test
    void aTightenedPolicyBindsItsPreparedStatements() throws Exception {
        try (AvaticaFixture gateway = AvaticaFixture.start(model);
                Connection connection = gateway.connect("head");
                PreparedStatement statement = connection.prepareStatement(Office.NOTES)) {
            assertThat(rows(statement.executeQuery())).containsExactly("2", "3");

            model.withText("tables.note.rows.where", "id > 2").writeTo(gateway.model());

            eventually(() -> assertThat(rows(statement.executeQuery())).containsExactly("3"));
        }
    }

    @Test
    void aSweptResultFailsButItsStatementRunsAgain() throws Exception {
        try (AvaticaFixture gateway = AvaticaFixture.start(model.with("server.limits.idleSeconds", "1"));
                Connection connection = gateway.connect("root");
                PreparedStatement statement = connection.prepareStatement(Office.LONG)) {
            ResultSet result = statement.executeQuery();

            eventually(() -> assertThat(gateway.web().get("/metrics").body())
                    .contains("ambit_avatica_statements 0", "ambit_queries_running 0"));

            assertThatThrownBy(() -> rows(result)).hasMessageContaining("no longer open");
            assertThat(rows(statement.executeQuery())).hasSize(25_000);
        }
    }

    @Test
    void aClientThatLeavesStopsItsQueryAndNoOther() throws Exception {
        try (AvaticaFixture gateway = AvaticaFixture.start(
                        model.with("limits.timeoutSeconds", "600").with("source.poolSize", "4"));
                Connection other = gateway.connect("head");
                Connection lock = office.lockNotes()) {
            Web head = gateway.web().as("head");
            ResultSet open = other.createStatement().executeQuery(Office.LONG);
            head.post("/avatica", "{request: 'openConnection', connectionId: 'c'}");
            String run = ModelDraft.parse(
                            "{request: 'prepareAndExecute', connectionId: 'c', statementId: 1, sql: 'TABLE note'}")
                    .toString();
            CompletableFuture<?> reply = begin(head, run);

            eventually(() ->
                    assertThat(office.sessions("wait_event_type = 'Lock'")).isOne());
            reply.cancel(true);
            eventually(() ->
                    assertThat(office.sessions("wait_event_type = 'Lock'")).isZero());
            lock.rollback();
            assertThat(rows(open)).hasSize(25_000);
            assertThat(head.post("/avatica", run).body()).contains("s3");
        }
    }

    @Test
    void aClientThatLeavesDuringAFetchStopsItsQuery() throws Exception {
        String endless =
                "SELECT CASE WHEN n = 22000 THEN (WITH RECURSIVE r(i) AS (SELECT n UNION ALL SELECT i FROM r) SELECT max(i) FROM r) END FROM generate_series(1, 25000) n";
        try (AvaticaFixture gateway = AvaticaFixture.start(
                model.with("limits.timeoutSeconds", "600").with("server.limits.frameRows", "15000"))) {
            Web head = gateway.web().as("head");
            head.post("/avatica", "{request: 'openConnection', connectionId: 'c'}");
            assertThat(head.post(
                                    "/avatica",
                                    "{request: 'prepareAndExecute', connectionId: 'c', statementId: 1, sql: '" + endless
                                            + "'}")
                            .body())
                    .contains("\"done\":false");
            CompletableFuture<?> reply = begin(
                    head,
                    ModelDraft.parse("{request: 'fetch', connectionId: 'c', statementId: 1, offset: 15000}")
                            .toString());

            eventually(() -> assertThat(office.sessions("state = 'active' AND query LIKE '%RECURSIVE%'"))
                    .isOne());
            reply.cancel(true);
            eventually(() -> assertThat(office.sessions("state <> 'idle'")).isZero());
        }
    }

    @Test
    void itCanBeMadeOverTlsWithAToken(@TempDir Path folder) throws Exception {
        String secret = "a secret of thirty-two bytes or more";
        Certificate certificate = Certificate.create(folder);
        SignedJWT token = new SignedJWT(
                new JWSHeader(JWSAlgorithm.HS256),
                new JWTClaimsSet.Builder()
                        .subject("head")
                        .claim("exp", Instant.now().getEpochSecond() + 3600)
                        .build());
        token.sign(new MACSigner(secret));
        try (AvaticaFixture gateway =
                        AvaticaFixture.start(certificate.securing(model).withText("server.tokens.secret", secret));
                Connection connection = DriverManager.getConnection(gateway.url("json")
                                .replace("BASIC", "BEARER")
                        + ";avatica_user=head;bearer_token=" + token.serialize()
                        + ";bearer_token_provider_class=org.apache.calcite.avatica.remote.ConstantBearerTokenProvider"
                        + ";truststore=" + certificate.store() + ";truststore_password=" + Certificate.PASSWORD)) {
            assertThat(gateway.url("json")).contains("https://");
            assertThat(rows(connection, Office.NOTES)).containsExactly("2", "3");
        }
    }

    private static CompletableFuture<?> begin(Web client, String body) {
        return HttpClient.newBuilder()
                .version(HttpClient.Version.HTTP_1_1)
                .build()
                .sendAsync(client.request("POST", "/avatica", body), HttpResponse.BodyHandlers.discarding());
    }
}
