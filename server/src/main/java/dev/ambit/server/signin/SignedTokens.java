package dev.ambit.server.signin;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.KeySourceException;
import com.nimbusds.jose.jwk.source.ImmutableSecret;
import com.nimbusds.jose.jwk.source.RateLimitReachedException;
import com.nimbusds.jose.proc.BadJOSEException;
import com.nimbusds.jose.proc.JWSVerificationKeySelector;
import com.nimbusds.jose.proc.SecurityContext;
import com.nimbusds.jwt.JWTClaimsSet;
import com.nimbusds.jwt.SignedJWT;
import com.nimbusds.jwt.proc.DefaultJWTProcessor;
import dev.ambit.error.AmbitException;
import dev.ambit.error.SqlState;
import dev.ambit.server.settings.TokenSettings;
import java.text.ParseException;
import java.util.regex.Pattern;

/** Verifies the signatures of JWTs. The model decides the keys and the algorithms, and a token's header cannot widen either. */
final class SignedTokens {
    /** RFC 7515 lets a type be written with or without "application/". */
    private static final Pattern TYPE = Pattern.compile("(?i)(application/)?(at\\+)?jwt");

    private final DefaultJWTProcessor<SecurityContext> processor = new DefaultJWTProcessor<>();
    private final Mistakes mistakes;

    SignedTokens(TokenSettings.Keys keys, SignInMemory memory) {
        this.mistakes = memory.mistakes;
        // Tokens judges the claims, by whichever way they came.
        processor.setJWTClaimsSetVerifier((claims, context) -> {});
        processor.setJWSTypeVerifier((type, context) -> {
            if (type != null && !TYPE.matcher(type.getType()).matches()) {
                throw Tokens.refused("its type is not that of an access token");
            }
        });
        if (keys instanceof TokenSettings.Keys.Secret secret) {
            processor.setJWSKeySelector(new JWSVerificationKeySelector<>(
                    JWSAlgorithm.Family.HMAC_SHA,
                    new ImmutableSecret<>(secret.text().getBytes(UTF_8))));
        } else {
            EdDsa.acceptAllKinds(processor, memory.keysAt(((TokenSettings.Keys.Published) keys).url()));
        }
    }

    JWTClaimsSet claimsOf(String token) {
        try {
            return processor.process(SignedJWT.parse(token), null);
        } catch (ParseException e) {
            throw Tokens.refused("it is not a signed JWT");
        } catch (RateLimitReachedException e) {
            throw Tokens.refused("its key is unknown");
        } catch (KeySourceException e) {
            mistakes.log("the keys cannot be read: " + e.getMessage());
            throw new AmbitException(SqlState.CONNECTION_FAILURE, "the token issuer's keys cannot be read");
        } catch (BadJOSEException | JOSEException e) {
            throw Tokens.refused("its signature is wrong");
        }
    }
}
