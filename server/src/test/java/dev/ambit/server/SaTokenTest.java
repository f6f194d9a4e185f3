package dev.ambit.server;

import static org.assertj.core.api.Assertions.assertThat;

import cn.dev33.satoken.SaManager;
import cn.dev33.satoken.config.SaTokenConfig;
import cn.dev33.satoken.jwt.StpLogicJwtForSimple;
import cn.dev33.satoken.jwt.StpLogicJwtForStateless;
import cn.dev33.satoken.stp.StpLogic;
import cn.dev33.satoken.stp.parameter.SaLoginParameter;
import cn.dev33.satoken.util.SaResult;
import dev.ambit.error.SqlState;
import dev.ambit.fixture.Jwt;
import dev.ambit.fixture.ModelDraft;
import dev.ambit.fixture.Office;
import dev.ambit.fixture.Web;
import io.javalin.Javalin;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Tokens of the real Sa-Token, in each of its modes, and an application that answers for them as such applications do. */
class SaTokenTest {
    private static final Office OFFICE = new Office();
    private static final String BY_ID =
            "SELECT id, name AS username FROM person WHERE id::text = regexp_replace(:id, '^sys_user:', '')";

    private final AtomicInteger asked = new AtomicInteger();
    private StpLogic logic = new StpLogic("login");
    private Javalin application;

    @BeforeEach
    void startApplication() {
        SaManager.setConfig(new SaTokenConfig()
                .setJwtSecretKey(Jwt.SECRET)
                .setIsPrint(false)
                .setDataRefreshPeriod(-1));
        application = Javalin.create(config -> {
                    config.routes.get(
                            "/me",
                            request -> request.result(
                                    whoIs(request.header("satoken")).toString()));
                    config.routes.get(
                            "/ruoyi",
                            request -> request.result(whoIs(
                                            "pc".equals(request.header("clientid"))
                                                    ? request.header("Authorization")
                                                            .replaceFirst("^Bearer ", "")
                                                    : "")
                                    .toString()));
                    config.routes.get("/page", request -> request.html("<form>Sign in</form>"));
                    config.routes.get("/anything", request -> request.result("{\"message\": \"hello\"}"));
                })
                .start("127.0.0.1", 0);
    }

    @AfterEach
    void stopApplication() {
        application.stop();
    }

    static Stream<StpLogic> modes() {
        return Stream.of(new StpLogic("login"), new StpLogicJwtForSimple());
    }

    @ParameterizedTest
    @MethodSource("modes")
    void signingOutOfTheApplicationEndsAccess(StpLogic mode) {
        logic = mode;
        String token = logic.createLoginSession(2L);
        try (Server server = start(
                "{userInfo: {url: '" + url("/me") + "', header: 'satoken', cacheSeconds: 0}, account: {id: 'data'}}")) {
            Web head = new Web(server.url()).with("satoken", token);

            assertThat(head.get("/who").body()).startsWith("user=head");
            assertThat(head.get("/ids").body()).isEqualTo("2,3");
            logic.logoutByTokenValue(token);
            assertThat(head.get("/ids").body()).startsWith("28P01").contains("signed out");
        }
    }

    @Test
    void ruoYiVuePlusSignsItsTenantAndAnswersForItsUser() {
        logic = new StpLogicJwtForSimple();
        String token = logic.createLoginSession("sys_user:1", new SaLoginParameter().setExtra("tenantId", "east"));
        ModelDraft model = model("{secret: '" + Jwt.SECRET + "', userInfo: {url: '" + url("/ruoyi")
                        + "', headers: {clientid: 'pc'}, cacheSeconds: 0},"
                        + " userClaim: 'data', account: {id: 'loginId', attributes: {tenant: 'tenantId'}}}")
                .with("always.tenant", "{column: 'region', where: 'region = :tenant'}");
        try (Server server = Server.start(model.write(), Address.loopback(0), new Probe())) {
            Web root = new Web(server.url()).bearing(token);

            assertThat(root.get("/ids").body()).isEqualTo("3,4");
            logic.logoutByTokenValue(token);
            assertThat(root.get("/ids").body()).startsWith("28P01");
        }
    }

    @Test
    void aSignatureAloneServesOnlyTokensThatExpire() {
        String stateless = new StpLogicJwtForStateless().createLoginSession(4L);
        String simple = new StpLogicJwtForSimple().createLoginSession(4L);
        try (Server server = start("{secret: '" + Jwt.SECRET + "', account: {id: 'loginId'}, cookie: 'satoken'}")) {
            Web web = new Web(server.url());

            assertThat(web.with("satoken", stateless).get("/ids").body()).isEqualTo("4");
            assertThat(web.with("Cookie", "satoken=" + stateless).get("/ids").body())
                    .isEqualTo("4");
            assertThat(web.as("clerk", stateless).get("/ids").body()).isEqualTo("4");
            assertThat(web.as("root", stateless).get("/ids").body()).contains("not for the user");
            assertThat(web.with("satoken", simple).get("/ids").body()).contains("no expiry");
        }
    }

    @ParameterizedTest
    @CsvSource({"/page, 08006", "/missing, 08006", "/anything, 28P01"})
    void aUrlThatAnswersForNobodyLetsNobodyIn(String path, String sqlState) {
        String token = new StpLogicJwtForSimple().createLoginSession(1L);
        try (Server server = start(
                "{secret: '" + Jwt.SECRET + "', userInfo: {url: '" + url(path) + "'}, account: {id: 'loginId'}}")) {
            assertThat(new Web(server.url()).bearing(token).get("/ids").body()).startsWith(sqlState);
        }
    }

    @Test
    void theApplicationIsNotAskedAtEveryRequestNorForEveryGuess() {
        String token = logic.createLoginSession(2L);
        try (Server server = start("{userInfo: {url: '" + url("/me")
                + "', header: 'satoken', cacheSeconds: 300}, account: {id: 'data'}}")) {
            Web web = new Web(server.url());
            IntStream.range(0, 5)
                    .forEach(i ->
                            assertThat(web.bearing(token).get("/who").status()).isEqualTo(200));
            assertThat(asked).hasValue(1);

            assertThat(IntStream.range(0, 300)
                            .mapToObj(i -> web.bearing("guess" + i).get("/who").body()))
                    .anyMatch(body -> body.startsWith(SqlState.RATE_LIMIT));
            assertThat(web.bearing(token).get("/who").status()).isEqualTo(200);
        }
    }

    /** A refusal comes with the status 200, as RuoYi's does. */
    private SaResult whoIs(String token) {
        asked.incrementAndGet();
        Object id = logic.getLoginIdByToken(token);
        return id == null ? SaResult.get(401, "not signed in", "nobody") : SaResult.data(id);
    }

    private String url(String path) {
        return "http://127.0.0.1:" + application.port() + path;
    }

    private static ModelDraft model(String tokens) {
        return OFFICE.model().withText("directory.account", BY_ID).with("server.tokens", tokens);
    }

    private static Server start(String tokens) {
        return Server.start(model(tokens).write(), Address.loopback(0), new Probe());
    }
}
