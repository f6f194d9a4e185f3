package dev.ambit.agent;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ambit.agent.web.WebEntrance;
import dev.ambit.fixture.Jwt;
import dev.ambit.fixture.ModelDraft;
import dev.ambit.fixture.Office;
import dev.ambit.fixture.Web;
import dev.ambit.server.Address;
import dev.ambit.server.Server;
import java.net.URLEncoder;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Two tenants each have a user who is called admin. */
class NamesakeTest {
    @Test
    void neitherReachesTheOthersRowsOrConversations(@TempDir Path folder) {
        try (ScriptedModel llm = new ScriptedModel();
                Server server = Server.start(
                        llm.serving(new Office().modelOfTenants(), folder).write(),
                        Address.loopback(0),
                        new WebEntrance())) {
            Web west = new Web(server.url()).bearing(Office.adminOf("west"));
            Web east = new Web(server.url()).bearing(Office.adminOf("east"));
            llm.on("Notes?", ScriptedModel.runs(Office.NOTES), ScriptedModel.says("Two."));
            String conversation =
                    "/api/conversations/" + Events.ask(west, "Notes?").conversation();
            String westKey =
                    URLEncoder.encode(west.get("/api/me").json().get("key").asText(), UTF_8);

            assertThat(Stream.of(west, east, west)
                            .map(web -> web.post("/api/query", "{sql: 'SELECT sum(id) FROM note'}")
                                    .json()
                                    .at("/rows/0/0")
                                    .asText()))
                    .containsExactly("3", "7", "3");
            assertThat(east.get("/api/conversations").json().get("conversations"))
                    .isEmpty();
            assertThat(Stream.of(east.get(conversation), east.send("DELETE", conversation, ""), west.get(conversation))
                            .map(Web.Reply::status))
                    .containsExactly(404, 404, 200);
            assertThat(Stream.of(west, east)
                            .map(web -> web.with("Ambit-User", westKey)
                                    .get("/api/me")
                                    .status()))
                    .containsExactly(200, 401);
            assertThat(west.get("/metrics").body())
                    .contains(
                            "ambit_llm_tokens_total{kind=\"input\"} 200", "ambit_llm_tokens_total{kind=\"output\"} 14");
        }
    }

    @Test
    void aListOfTenantsTellsThemApartToo() {
        ModelDraft model = new Office().modelOfTenants().withText("always.tenant.where", "region = ANY(:tenant)");
        try (Server server = Server.start(model.write(), Address.loopback(0), new WebEntrance())) {
            assertThat(Stream.of("['east']", "['west']", "['east', 'west']", "['west', 'east']")
                            .map(tenants -> new Web(server.url())
                                    .bearing(Jwt.of("{sub: 'admin', realm: {roles: []}, tid: " + tenants + "}"))
                                    .get("/api/me")
                                    .json()
                                    .get("key"))
                            .distinct())
                    .hasSize(3);
        }
    }
}
