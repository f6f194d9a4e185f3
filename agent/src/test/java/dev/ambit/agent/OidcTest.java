package dev.ambit.agent;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ambit.agent.json.Json;
import dev.ambit.agent.web.WebEntrance;
import dev.ambit.fixture.ModelDraft;
import dev.ambit.fixture.Office;
import dev.ambit.fixture.Web;
import dev.ambit.server.Address;
import dev.ambit.server.Server;
import java.io.IOException;
import java.net.CookieManager;
import java.net.InetAddress;
import java.net.http.HttpClient;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import no.nav.security.mock.oauth2.MockOAuth2Server;
import no.nav.security.mock.oauth2.token.DefaultOAuth2TokenCallback;
import okhttp3.HttpUrl;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Signing in at an OpenID Connect provider, which is NAV's mock of one. */
class OidcTest {
    private static final String ISSUER = "company";
    private static final Office OFFICE = new Office();

    private final MockOAuth2Server provider = new MockOAuth2Server();
    private final HttpClient browser = HttpClient.newBuilder()
            .cookieHandler(new CookieManager())
            .followRedirects(HttpClient.Redirect.NORMAL)
            .build();

    @BeforeEach
    void startProvider() {
        provider.start(InetAddress.getLoopbackAddress(), 0);
    }

    @AfterEach
    void stopProvider() {
        provider.shutdown();
    }

    @Test
    void thePageSignsInAtTheProvider(@TempDir Path folder) throws Exception {
        provider.enqueueCallback(user("east", 3600));
        try (Browser chromium = Browser.start(folder);
                Server server = start(model())) {
            chromium.driver().get(server.url().toString());
            chromium.click("#single-sign-on");

            chromium.shows(".me", "ann");
            chromium.click("#sign-out");
            chromium.shows("#single-sign-on", "company account");
        }
    }

    @Test
    void theFlowUsesPkceAndGivesASessionWithTheTokensAccount() throws Exception {
        provider.enqueueCallback(user("west", 3600));
        try (Server server = start(model())) {
            assertThat(new Web(server.url())
                            .get("/auth/sign-in")
                            .headers()
                            .firstValue("Location")
                            .orElseThrow())
                    .contains("code_challenge_method=S256", "nonce=", "state=", "response_type=code");

            assertThat(visit(server, "/auth/sign-in").statusCode()).isEqualTo(200);
            assertThat(notes(server)).contains("[[\"1\"],[\"2\"]]");
        }
    }

    @Test
    void aCodeFromAnotherBrowsersSignInIsRefused() throws Exception {
        try (Server server = start(model())) {
            String atProvider = new Web(server.url())
                    .get("/auth/sign-in")
                    .headers()
                    .firstValue("Location")
                    .orElseThrow();

            HttpResponse<String> landing = visit(server, atProvider);
            assertThat(landing.statusCode()).isEqualTo(401);
            assertThat(landing.body()).contains("not begun in this browser");
            assertThat(notes(server)).contains("28P01");
        }
    }

    @Test
    void aSessionOutlivesItsTokenByRenewingIt() throws Exception {
        provider.enqueueCallback(user("west", 2));
        try (Server server = start(model())) {
            visit(server, "/auth/sign-in");
            Thread.sleep(2100);

            assertThat(notes(server)).contains("[[\"1\"],[\"2\"]]");
        }
    }

    @Test
    void aTokenIsCheckedByIntrospection() {
        ModelDraft model = model().with("server.oidc", null)
                .with("server.tokens.jwksUrl", null)
                .with("server.tokens.audience", null)
                .with("server.tokens.account", null)
                .with("users.ann", "{roles: {admin: 'ALL'}, attributes: {tenant: 'east'}}")
                .with(
                        "server.tokens.introspection",
                        "{url: '" + issuer() + "/introspect', clientId: 'ambit', clientSecret: 'ours'}");
        String token =
                provider.anyToken(HttpUrl.get(issuer()), Map.of("sub", "ann")).serialize();
        try (Server server = start(model)) {
            Web web = new Web(server.url());

            assertThat(web.bearing(token).get("/api/me").json().path("username").asText())
                    .isEqualTo("ann");
            assertThat(web.bearing("made-up").get("/api/me").status()).isEqualTo(401);
        }
    }

    @Test
    void anMcpClientWithoutATokenIsLedToTheProvider() {
        try (Server server = start(model())) {
            Web web = new Web(server.url());
            String metadata = server.url() + "/.well-known/oauth-protected-resource/mcp";

            assertThat(web.post("/mcp", "{}").headers().firstValue("WWW-Authenticate"))
                    .hasValue("Bearer realm=\"Ambit\", resource_metadata=\"" + metadata + "\"");
            assertThat(web.get(metadata).json().get("resource").asText()).isEqualTo(server.url() + "/mcp");
            assertThat(web.get("/.well-known/oauth-protected-resource")
                            .json()
                            .at("/authorization_servers/0")
                            .asText())
                    .isEqualTo(issuer());
        }
    }

    private String issuer() {
        return "http://127.0.0.1:" + provider.baseUrl().port() + "/" + ISSUER;
    }

    private ModelDraft model() {
        return OFFICE.modelOfTenants()
                .with("server.tokens.secret", null)
                .withText("server.tokens.jwksUrl", issuer() + "/jwks")
                .withText("server.tokens.issuer", issuer())
                .withText("server.tokens.audience", "ambit")
                .with("server.oidc", "{clientId: 'ambit'}");
    }

    private static DefaultOAuth2TokenCallback user(String tenant, long seconds) {
        return new DefaultOAuth2TokenCallback(
                ISSUER,
                "ann",
                "at+jwt",
                List.of("ambit"),
                Map.of("tid", tenant, "realm", Map.of("roles", List.of("admin"))),
                seconds);
    }

    private static Server start(ModelDraft model) {
        return Server.start(model.write(), Address.loopback(0), new WebEntrance());
    }

    private HttpResponse<String> visit(Server server, String path) throws IOException, InterruptedException {
        return browser.send(new Web(server.url()).request("GET", path, ""), HttpResponse.BodyHandlers.ofString());
    }

    private String notes(Server server) throws IOException, InterruptedException {
        return browser.send(
                        new Web(server.url()).request("POST", "/api/query", Json.write(Map.of("sql", Office.NOTES))),
                        HttpResponse.BodyHandlers.ofString())
                .body();
    }
}
