package dev.ambit.server;

import static dev.ambit.fixture.Answers.eventually;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ambit.fixture.Certificate;
import dev.ambit.fixture.ModelDraft;
import dev.ambit.fixture.Office;
import dev.ambit.fixture.Web;
import java.io.IOException;
import java.net.Socket;
import java.nio.file.Path;
import java.security.KeyStore;
import java.sql.Connection;
import javax.net.SocketFactory;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class DeparturesTest {
    private final Office office = new Office();
    private Server server;

    @TempDir
    Path folder;

    @AfterEach
    void stop() {
        server.close();
    }

    @ParameterizedTest
    @CsvSource({"false, false", "false, true", "true, false"})
    void aClientThatClosesOrResetsItsSocketStopsItsQuery(boolean tls, boolean reset) throws Exception {
        Socket client = connect(tls);
        try (Connection lock = office.lockNotes()) {
            send(client, "POST /notes", "keep-alive");
            awaitWaitingQueries(1);
            client.setSoLinger(reset, 0);
            client.close();
            awaitWaitingQueries(0);
            lock.rollback();
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aRequestThatArrivesDuringAQueryIsNotLost(boolean tls) throws Exception {
        try (Socket client = connect(tls);
                Connection lock = office.lockNotes()) {
            send(client, "POST /notes", "keep-alive");
            awaitWaitingQueries(1);
            send(client, "GET /who", "close");
            Thread.sleep(Departures.INTERVAL.multipliedBy(4).toMillis());
            lock.rollback();

            assertThat(new String(client.getInputStream().readAllBytes(), UTF_8))
                    .containsSubsequence("200 OK", "\r\n\r\n2", "200 OK", "user=head");
        }
    }

    private Socket connect(boolean tls) throws Exception {
        ModelDraft model = office.model().withPasswords().with("limits.timeoutSeconds", "600");
        SocketFactory sockets = SocketFactory.getDefault();
        if (tls) {
            Certificate certificate = Certificate.create(folder);
            certificate.securing(model);
            TrustManagerFactory trust = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
            trust.init(KeyStore.getInstance(certificate.store().toFile(), Certificate.PASSWORD.toCharArray()));
            SSLContext context = SSLContext.getInstance("TLS");
            context.init(null, trust.getTrustManagers(), null);
            sockets = context.getSocketFactory();
        }
        server = Server.start(model.write(), Address.loopback(0), new Probe());
        return sockets.createSocket(server.url().getHost(), server.url().getPort());
    }

    private void send(Socket client, String request, String connection) throws IOException {
        client.getOutputStream()
                .write("%s HTTP/1.1\r\nHost: 127.0.0.1\r\nConnection: %s\r\n%s\r\n\r\n"
                        .formatted(
                                request,
                                connection,
                                String.join(
                                        ": ", new Web(server.url()).as("head").headers()))
                        .getBytes(UTF_8));
    }

    private void awaitWaitingQueries(int count) throws Exception {
        eventually(() -> assertThat(office.sessions("wait_event_type = 'Lock'")).isEqualTo(count));
    }
}
