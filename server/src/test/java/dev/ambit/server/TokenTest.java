package dev.ambit.server;

import static org.assertj.core.api.Assertions.assertThat;

import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.JWSHeader;
import com.nimbusds.jose.JWSSigner;
import com.nimbusds.jose.crypto.MACSigner;
import com.nimbusds.jose.crypto.RSASSASigner;
import com.nimbusds.jose.jwk.JWKSet;
import com.nimbusds.jose.jwk.RSAKey;
import com.nimbusds.jose.jwk.gen.RSAKeyGenerator;
import com.nimbusds.jwt.JWTClaimsSet;
import com.nimbusds.jwt.PlainJWT;
import com.nimbusds.jwt.SignedJWT;
import dev.ambit.fixture.Answers;
import dev.ambit.fixture.ModelDraft;
import dev.ambit.fixture.Office;
import dev.ambit.fixture.Web;
import io.javalin.Javalin;
import java.nio.file.Path;
import java.text.ParseException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TokenTest {
    private static final String SECRET = "a secret of thirty-two bytes or more";
    private static final Office OFFICE = new Office();
    private static final long FUTURE = 9_000_000_000L;
    private static final long PAST = 1_000_000_000L;

    @Test
    void aSharedSecretAdmitsOnlySignedTokensThatWillExpire() throws Exception {
        ModelDraft model = OFFICE.model()
                .withText("server.tokens.secret", SECRET)
                .with("server.serviceAccounts.clerk.actsFor", "'all'");
        try (Server server = Server.start(model.write(), Address.loopback(0), new Probe())) {
            String good = "{sub: 'head', exp: " + FUTURE + "}";

            assertThat(who(server, signed(good))).contains("user=head, actor=null");
            assertThat(who(server, signed("{sub: 'head', act: {sub: 'clerk'}, exp: " + FUTURE + "}")))
                    .contains("user=head, actor=clerk");
            assertThat(who(server, signed("{sub: 'head', act: {sub: 'member'}, exp: " + FUTURE + "}")))
                    .contains("may not act");
            assertThat(who(server, signed("{sub: 'head', exp: " + PAST + "}"))).contains("expired");
            assertThat(who(server, signed("{sub: 'head'}"))).contains("no expiry");
            assertThat(who(server, signed("{exp: " + FUTURE + "}"))).contains("names nobody");
            assertThat(who(server, signed("{sub: 'nobody', exp: " + FUTURE + "}")))
                    .contains("unknown or disabled");
            assertThat(who(server, new PlainJWT(claims(good)).serialize())).contains("not a signed JWT");
            assertThat(who(server, "nonsense")).contains("not a signed JWT");
            assertThat(who(server, signed(good, JWSAlgorithm.HS256, new MACSigner(SECRET + "!"))))
                    .contains("signature");
        }
    }

    @Test
    void saTokenNamesItsUserAndItsExpiryInItsOwnWay() throws Exception {
        ModelDraft model = OFFICE.model()
                .with("server.tokens", "{secret: '" + SECRET + "', userClaim: 'loginId', claims: {loginType: 'login'}}")
                .with("users.10001", "{}");
        try (Server server = Server.start(model.write(), Address.loopback(0), new Probe())) {
            String start = "{loginType: 'login', loginId: 10001";

            assertThat(who(server, signed(start + ", eff: " + FUTURE + "000}"))).contains("user=10001");
            assertThat(who(server, signed(start + ", eff: " + PAST + "000}"))).contains("expired");
            assertThat(who(server, signed(start + ", eff: -1}"))).contains("no expiry");
            assertThat(who(server, signed(start + "}"))).contains("no expiry");
            assertThat(who(server, signed("{loginType: 'shopper', loginId: 10001, eff: " + FUTURE + "000}")))
                    .contains("loginType");
        }
    }

    @Test
    void aProvidersTokenNeedsItsKeyItsIssuerAndOurAudience() throws Exception {
        RSAKey key = new RSAKeyGenerator(2048).generate();
        Javalin provider = Javalin.create(
                        config -> config.routes.get("/keys", request -> request.result(new JWKSet(key).toString())))
                .start("127.0.0.1", 0);
        ModelDraft model = OFFICE.model()
                .with(
                        "server.tokens",
                        "{jwksUrl: 'http://127.0.0.1:" + provider.port() + "/keys', issuer: 'idp', audience: 'ambit'}");
        try (Server server = Server.start(model.write(), Address.loopback(0), new Probe())) {
            String good = "{sub: 'head', iss: 'idp', aud: 'ambit', exp: " + FUTURE + "}";
            JWSSigner signer = new RSASSASigner(key);

            assertThat(who(server, signed(good, JWSAlgorithm.RS256, signer))).contains("user=head");
            assertThat(List.of(
                            signed(good.replace("idp", "other"), JWSAlgorithm.RS256, signer),
                            signed(good.replace("ambit", "other"), JWSAlgorithm.RS256, signer),
                            signed(good, JWSAlgorithm.RS256, new RSASSASigner(new RSAKeyGenerator(2048).generate())),
                            signed(
                                    good,
                                    JWSAlgorithm.HS256,
                                    new MACSigner(key.toPublicKey().getEncoded()))))
                    .allSatisfy(token -> assertThat(who(server, token)).startsWith("28P01"));
        } finally {
            provider.stop();
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            {tokens: {secret: 'short'}}                                        | server.tokens.secret: must be at least 32
            {tokens: {}}                                                       | needs either
            {tokens: {jwksUrl: 'https://idp.invalid/keys', issuer: 'idp'}}     | audience
            {tokens: {jwksUrl: 'http://idp.invalid/keys'}}                     | must be an https URL
            {limit: {}}                                                        | Did you mean
            {tls: {keyStore: 'missing.p12', password: ''}}                     | server.tls.keyStore: cannot be read
            """)
    void aWeakOrMistypedSettingStopsTheStart(String server, String words) {
        Path model = OFFICE.model().with("server", server).write();

        Answers.assertRefused("F0000", words, () -> Server.start(model, Address.loopback(0)));
    }

    private static String who(Server server, String token) {
        return new Web(server.url())
                .with("Authorization", "Bearer " + token)
                .get("/who")
                .body();
    }

    private static String signed(String claims) throws JOSEException, ParseException {
        return signed(claims, JWSAlgorithm.HS256, new MACSigner(SECRET));
    }

    private static String signed(String claims, JWSAlgorithm algorithm, JWSSigner signer)
            throws JOSEException, ParseException {
        SignedJWT token = new SignedJWT(new JWSHeader(algorithm), claims(claims));
        token.sign(signer);
        return token.serialize();
    }

    private static JWTClaimsSet claims(String json) throws ParseException {
        return JWTClaimsSet.parse(ModelDraft.parse(json).toString());
    }
}
