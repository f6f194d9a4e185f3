package dev.ambit.pgwire;

import static dev.ambit.fixture.Answers.assertRefused;
import static dev.ambit.fixture.Answers.assertSqlState;
import static dev.ambit.fixture.Answers.eventually;
import static dev.ambit.fixture.Answers.rows;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.net.InetAddresses;
import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.JWSHeader;
import com.nimbusds.jose.crypto.MACSigner;
import com.nimbusds.jwt.JWTClaimsSet;
import com.nimbusds.jwt.SignedJWT;
import dev.ambit.error.SqlState;
import dev.ambit.fixture.Certificate;
import dev.ambit.fixture.Office;
import dev.ambit.fixture.Web;
import dev.ambit.server.Address;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.time.Duration;
import java.time.Instant;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SignInTest {
    private static final String SECRET = "a secret of thirty-two bytes or more";

    private final Office office = new Office();

    private static String token(String user, Duration life) throws JOSEException {
        SignedJWT token = new SignedJWT(
                new JWSHeader(JWSAlgorithm.HS256),
                new JWTClaimsSet.Builder()
                        .subject(user)
                        .expirationTime(java.util.Date.from(Instant.now().plus(life)))
                        .build());
        token.sign(new MACSigner(SECRET));
        return token.serialize();
    }

    @Test
    void aPasswordOrATokenSaysWhoAsksAndNothingElseDoes() throws Exception {
        try (GatewayFixture gateway = GatewayFixture.start(office.model().withText("server.tokens.secret", SECRET));
                Connection clerk = gateway.connect("clerk", token("clerk", Duration.ofHours(1)), "")) {
            assertThat(rows(clerk, Office.NOTES)).containsExactly("4");
            assertSqlState("28P01", () -> gateway.connect("root", "wrong", ""));
            assertSqlState("28P01", () -> gateway.connect("nobody"));
            assertSqlState("28P01", () -> gateway.connect("root", token("clerk", Duration.ofHours(1)), ""));
            assertSqlState("28P01", () -> gateway.connect("clerk", token("clerk", Duration.ofHours(-1)), ""));
            assertSqlState("22023", () -> gateway.connect("clerk", Web.PASSWORD, "options=-c%20role=root"));
            assertSqlState("22023", () -> rows(clerk, "SET ROLE root"));
            assertSqlState("22023", () -> rows(clerk, "SET SESSION AUTHORIZATION root"));
        }
    }

    @Test
    void anOpenConnectionFollowsThePolicyAndEndsWithItsAccount() throws Exception {
        try (GatewayFixture gateway = GatewayFixture.start(office.model());
                Connection head = gateway.connect("head", Web.PASSWORD, "prepareThreshold=1");
                PreparedStatement owners = head.prepareStatement("SELECT owner FROM note")) {
            assertThat(rows(owners.executeQuery())).containsExactly("1", "1");
            office.model()
                    .withPasswords()
                    .with("tables.note.columns.owner.mask", "'full'")
                    .writeTo(gateway.model());
            eventually(() -> assertThat(rows(owners.executeQuery())).containsExactly("******", "******"));
            office.execute("DELETE FROM person WHERE name = 'head'");
            assertSqlState("28P01", owners::executeQuery);
            assertThat(head.isValid(0)).isFalse();
        }
    }

    @Test
    void offLoopbackThereIsNoWayButTls(@TempDir Path folder) throws Exception {
        Address everywhere = new Address(InetAddresses.forString("0.0.0.0"), 0, true);
        assertRefused(SqlState.BAD_MODEL, "only over TLS", () -> GatewayFixture.start(office.model(), everywhere));
        try (GatewayFixture gateway =
                        GatewayFixture.start(Certificate.create(folder).securing(office.model()), everywhere);
                Connection secure = gateway.connect("clerk", Web.PASSWORD, "sslmode=require")) {
            assertThat(rows(secure, Office.NOTES)).containsExactly("4");
            assertSqlState("28000", () -> gateway.connect("clerk", Web.PASSWORD, "sslmode=disable"));
            try (Connection direct = gateway.connect("clerk", Web.PASSWORD, "sslmode=require&sslNegotiation=direct")) {
                assertThat(rows(direct, Office.NOTES)).containsExactly("4");
            }
        }
    }
}
