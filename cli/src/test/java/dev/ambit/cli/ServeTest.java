package dev.ambit.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ambit.agent.web.WebEntrance;
import dev.ambit.fixture.Answers;
import dev.ambit.fixture.Office;
import dev.ambit.fixture.Web;
import dev.ambit.server.Address;
import dev.ambit.server.Server;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;

class ServeTest {
    @Test
    void theDemoServesAUrlThatCanBePastedAndStopsWhenToldTo() throws Exception {
        Process demo = new ProcessBuilder(Run.java("demo", "--port", "0"))
                .redirectErrorStream(true)
                .start();
        try {
            String url = demo.inputReader(UTF_8)
                    .lines()
                    .filter(line -> line.contains("jdbc:avatica:"))
                    .findFirst()
                    .orElseThrow();
            try (Connection connection = DriverManager.getConnection(url.substring(url.indexOf("jdbc:")))) {
                assertThat(Answers.rows(connection, "SELECT DISTINCT password FROM sys_user"))
                        .containsExactly("******");
            }
        } finally {
            demo.destroy();
        }
        assertThat(demo.waitFor(1, TimeUnit.MINUTES)).isTrue();
    }

    @Test
    void aHashedPasswordSignsIn() {
        String hash = Run.withInput("\uFEFF芝麻 开门\r\n".getBytes(UTF_8), "hash-password")
                .out()
                .strip();
        Path model =
                new Office().model().withText("users.report.passwordHash", hash).write();

        try (Server server = Server.start(model, Address.loopback(0), new WebEntrance())) {
            assertThat(new Web(server.url())
                            .as("report", "芝麻 开门")
                            .get("/api/me")
                            .status())
                    .isEqualTo(200);
        }
        assertThat(Run.of("hash-password").err()).contains("from 1 to 72 bytes");
    }
}
