package dev.ambit.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ambit.fixture.Office;
import dev.ambit.fixture.Web;
import java.io.BufferedReader;
import java.net.URI;
import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class SignInLogTest {
    @Test
    void aMistakeInTheModelIsLoggedWithItsCauseAndNotToldToTheClient() throws Exception {
        Office office = new Office();
        office.execute("UPDATE duty SET scope = 'EVERYTHING' WHERE person = 3");
        Path model = office.model()
                .withText(
                        "directory.password",
                        "SELECT CASE WHEN name = 'head' THEN md5(name) WHEN name = 'clerk' THEN (1 / (id - 4))::text ELSE '"
                                + Web.PASSWORD_HASH + "' END FROM person WHERE name = :username")
                .write();
        Process server = new ProcessBuilder(Run.java("serve", "--model", model.toString(), "--port", "0"))
                .redirectErrorStream(true)
                .start();
        BufferedReader log = server.inputReader(UTF_8);
        try {
            Web web = new Web(URI.create(log.lines()
                    .filter(line -> line.contains("Web "))
                    .findFirst()
                    .orElseThrow()
                    .replaceFirst(".*Web +", "")));

            assertThat(Stream.of("head", "member", "clerk")
                            .map(user -> web.as(user).get("/api/me").body()))
                    .noneMatch(body -> body.matches(".*(bcrypt|EVERYTHING|zero).*"));
        } finally {
            server.toHandle().destroy();
        }
        assertThat(log.lines().collect(Collectors.joining("\n")))
                .contains(
                        "is not a bcrypt hash",
                        "unknown scope: EVERYTHING",
                        "directory.password failed",
                        "division by zero");
    }
}
