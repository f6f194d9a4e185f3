package dev.ambit.server.signin;

import static dev.ambit.fixture.Answers.assertRefused;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ambit.error.SqlState;
import dev.ambit.fixture.Answers;
import dev.ambit.fixture.Jwt;
import dev.ambit.fixture.ModelDraft;
import dev.ambit.server.settings.TokenSettings;
import io.javalin.Javalin;
import java.net.URI;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.Signature;
import java.time.Duration;
import java.util.Arrays;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A provider's keys: of the newer kind, and while their URL is down. */
class PublishedKeysTest {
    private final KeyPair pair = keyPair();
    private final Javalin provider = Javalin.create(
                    config -> config.routes.get("/keys", request -> request.result(keySet())))
            .start("127.0.0.1", 0);

    @AfterEach
    void stop() {
        provider.stop();
    }

    @ParameterizedTest
    @ValueSource(strings = {"JWT", "at+jwt", "application/at+jwt", "at+JWT"})
    void anEdDsaTokenOfAnyAccessTypeIsAccepted(String type) throws GeneralSecurityException {
        SignedTokens tokens = tokens(new SignInMemory());
        String forged = token(type, keyPair());
        String forLogout = token("logout+jwt", pair);

        assertThat(tokens.claimsOf(token(type, pair)).getSubject()).isEqualTo("ann");
        assertRefused(SqlState.BAD_CREDENTIALS, "signature", () -> tokens.claimsOf(forged));
        assertRefused(SqlState.BAD_CREDENTIALS, "type", () -> tokens.claimsOf(forLogout));
    }

    @Test
    void fetchedKeysOutlastAnOutageAndAReloadButNotForEver() throws Exception {
        SignInMemory patient = new SignInMemory(Duration.ofMillis(50), Duration.ofHours(1));
        SignInMemory strict = new SignInMemory(Duration.ofMillis(50), Duration.ofMillis(200));
        String token = token("JWT", pair);
        TokenSettings.Keys keys = keys();
        new SignedTokens(keys, patient).claimsOf(token);
        new SignedTokens(keys, strict).claimsOf(token);
        provider.stop();

        Answers.eventually(() -> assertRefused(
                SqlState.CONNECTION_FAILURE, "keys", () -> new SignedTokens(keys, strict).claimsOf(token)));
        assertThat(new SignedTokens(keys, patient).claimsOf(token).getSubject()).isEqualTo("ann");
    }

    private SignedTokens tokens(SignInMemory memory) {
        return new SignedTokens(keys(), memory);
    }

    private TokenSettings.Keys keys() {
        return new TokenSettings.Keys.Published(URI.create("http://127.0.0.1:" + provider.port() + "/keys"));
    }

    private String keySet() {
        byte[] encoded = pair.getPublic().getEncoded();
        return ModelDraft.parse("{keys: [{kty: 'OKP', crv: 'Ed25519', kid: 'one', x: '"
                        + Jwt.encode(Arrays.copyOfRange(encoded, encoded.length - 32, encoded.length)) + "'}]}")
                .toString();
    }

    private static String token(String type, KeyPair signer) throws GeneralSecurityException {
        String signed = Stream.of("{alg: 'EdDSA', kid: 'one', typ: '" + type + "'}", "{sub: 'ann'}")
                .map(json -> Jwt.encode(ModelDraft.parse(json).toString().getBytes(UTF_8)))
                .collect(Collectors.joining("."));
        Signature signature = Signature.getInstance("Ed25519");
        signature.initSign(signer.getPrivate());
        signature.update(signed.getBytes(UTF_8));
        return signed + "." + Jwt.encode(signature.sign());
    }

    private static KeyPair keyPair() {
        try {
            return KeyPairGenerator.getInstance("Ed25519").generateKeyPair();
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
    }
}
