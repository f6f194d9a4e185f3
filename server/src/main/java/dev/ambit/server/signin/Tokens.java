package dev.ambit.server.signin;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.google.common.collect.Sets;
import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JOSEObjectType;
import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.KeySourceException;
import com.nimbusds.jose.jwk.source.ImmutableSecret;
import com.nimbusds.jose.jwk.source.JWKSourceBuilder;
import com.nimbusds.jose.jwk.source.RateLimitReachedException;
import com.nimbusds.jose.proc.BadJOSEException;
import com.nimbusds.jose.proc.DefaultJOSEObjectTypeVerifier;
import com.nimbusds.jose.proc.JWSKeySelector;
import com.nimbusds.jose.proc.JWSVerificationKeySelector;
import com.nimbusds.jose.proc.SecurityContext;
import com.nimbusds.jose.util.DefaultResourceRetriever;
import com.nimbusds.jwt.JWTClaimsSet;
import com.nimbusds.jwt.SignedJWT;
import com.nimbusds.jwt.proc.DefaultJWTClaimsVerifier;
import com.nimbusds.jwt.proc.DefaultJWTProcessor;
import com.nimbusds.jwt.proc.ExpiredJWTException;
import dev.ambit.error.AmbitException;
import dev.ambit.error.SqlState;
import dev.ambit.server.settings.TokenSettings;
import java.net.MalformedURLException;
import java.text.ParseException;
import java.time.Instant;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Verifies signed JWTs. The model decides the keys and the algorithms, and a token's header cannot widen either. */
final class Tokens {
    private static final Logger LOG = LoggerFactory.getLogger(Tokens.class);
    private static final int JWKS_TIMEOUT_MILLIS = 5000;
    private static final int JWKS_BYTES = 1 << 20;

    /** For the clocks of the issuer and this machine, where a token says from when it is valid. */
    private static final int SKEW_SECONDS = 60;

    private final TokenSettings settings;
    private final DefaultJWTProcessor<SecurityContext> processor = new DefaultJWTProcessor<>();

    Tokens(TokenSettings settings) {
        this.settings = settings;
        JWTClaimsSet.Builder exact = new JWTClaimsSet.Builder();
        if (settings.issuer() != null) {
            exact.issuer(settings.issuer());
        }
        DefaultJWTClaimsVerifier<SecurityContext> claims =
                new DefaultJWTClaimsVerifier<>(settings.audience(), exact.build(), Set.of());
        claims.setMaxClockSkew(SKEW_SECONDS);
        processor.setJWTClaimsSetVerifier(claims);
        processor.setJWSTypeVerifier(
                new DefaultJOSEObjectTypeVerifier<>(JOSEObjectType.JWT, new JOSEObjectType("at+jwt"), null));
        processor.setJWSKeySelector(keys(settings));
    }

    /** A service account's token names it in {@code act.sub}, as RFC 8693 has it. */
    Identity verify(String token) {
        JWTClaimsSet claims = verifiedClaims(token);
        if (!expiry(claims).isAfter(Instant.now())) {
            throw refused("it has expired");
        }
        settings.claims().forEach((name, value) -> {
            if (!value.equals(Objects.toString(claims.getClaim(name), null))) {
                throw refused("its claim \"" + name + "\" is not the expected one");
            }
        });
        Object act = claims.getClaim("act");
        return new Identity(
                name(claims.getClaim(settings.userClaim()), settings.userClaim()),
                act == null ? null : name(act instanceof Map<?, ?> actor ? actor.get("sub") : null, "act.sub"));
    }

    private JWTClaimsSet verifiedClaims(String token) {
        try {
            return processor.process(SignedJWT.parse(token), null);
        } catch (ParseException e) {
            throw refused("it is not a signed JWT");
        } catch (RateLimitReachedException e) {
            throw refused("its key is unknown");
        } catch (KeySourceException e) {
            LOG.warn("Could not read the keys at server.tokens.jwksUrl: {}", e.getMessage());
            throw new AmbitException(SqlState.CONNECTION_FAILURE, "the token issuer's keys cannot be read");
        } catch (ExpiredJWTException e) {
            throw refused("it has expired");
        } catch (BadJOSEException | JOSEException e) {
            throw refused("its signature, issuer, audience or time is wrong");
        }
    }

    /** Sa-Token writes {@code eff}, in milliseconds, with -1 for never. */
    private static Instant expiry(JWTClaimsSet claims) {
        if (claims.getExpirationTime() != null) {
            return claims.getExpirationTime().toInstant();
        }
        if (claims.getClaim("eff") instanceof Number millis && millis.longValue() >= 0) {
            return Instant.ofEpochMilli(millis.longValue());
        }
        throw refused("it has no expiry");
    }

    private static String name(@Nullable Object value, String claim) {
        if (value instanceof String || value instanceof Long) {
            return value.toString();
        }
        throw refused("its claim \"" + claim + "\" names nobody");
    }

    private static JWSKeySelector<SecurityContext> keys(TokenSettings settings) {
        if (settings.secret() != null) {
            return new JWSVerificationKeySelector<>(
                    JWSAlgorithm.Family.HMAC_SHA,
                    new ImmutableSecret<>(settings.secret().getBytes(UTF_8)));
        }
        try {
            return new JWSVerificationKeySelector<>(
                    Sets.union(JWSAlgorithm.Family.RSA, JWSAlgorithm.Family.EC),
                    JWKSourceBuilder.create(
                                    requireNonNull(settings.jwksUrl()).toURL(),
                                    new DefaultResourceRetriever(JWKS_TIMEOUT_MILLIS, JWKS_TIMEOUT_MILLIS, JWKS_BYTES))
                            .refreshAheadCache(false)
                            .build());
        } catch (MalformedURLException e) {
            throw new IllegalStateException("the URL was checked when the model was read", e);
        }
    }

    private static AmbitException refused(String why) {
        return new AmbitException(SqlState.BAD_CREDENTIALS, "the token is refused: " + why);
    }
}
