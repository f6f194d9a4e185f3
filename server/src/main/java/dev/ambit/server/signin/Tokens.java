package dev.ambit.server.signin;

import com.google.common.math.LongMath;
import dev.ambit.core.User;
import dev.ambit.core.model.ClaimMapping;
import dev.ambit.core.model.ClaimPath;
import dev.ambit.error.AmbitException;
import dev.ambit.error.SqlState;
import dev.ambit.server.settings.TokenSettings;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** Says whose a token is. Its claims come from its signed text, from an endpoint's answer about it, or from both. Thread-safe. */
final class Tokens {
    /** For the clocks of the issuer and this machine, where a token says from when it is valid. */
    private static final Duration SKEW = Duration.ofSeconds(60);

    private static final long LATEST_SECOND = 100_000_000_000L;
    private static final ClaimPath SUBJECT = new ClaimPath("sub");
    private static final ClaimPath ACTOR = new ClaimPath("act.sub");

    private final TokenSettings settings;
    private final ClaimMapping mapping;
    private final Mistakes mistakes;
    private final @Nullable SignedTokens signed;
    private final @Nullable AskedTokens asked;

    Tokens(TokenSettings settings, ClaimMapping mapping, SignInMemory memory) {
        this.settings = settings;
        this.mapping = mapping;
        this.mistakes = memory.mistakes;
        this.signed = settings.keys() == null ? null : new SignedTokens(settings.keys(), memory);
        this.asked = settings.endpoint() == null ? null : new AskedTokens(settings.endpoint(), memory);
    }

    /** A service account's token names it in {@code act.sub}, as RFC 8693 has it. */
    Identity verify(String token, String address) {
        Map<String, Object> written =
                signed == null ? Map.of() : signed.claimsOf(token).toJSONObject();
        Map<String, Object> answered = asked == null ? written : asked.claimsOf(token, address);
        Map<String, Object> claims = new HashMap<>(written);
        // The endpoint's answer is the newer.
        claims.putAll(answered);
        requireTimely(claims);
        try {
            requireForUs(claims);
            // An endpoint that names nobody has not vouched for the token, whatever its status was.
            ClaimPath naming = naming(answered);
            String name = naming.valueIn(answered);
            if (!naming.in(written).map(Object::toString).orElse(name).equals(name)) {
                throw refused("its endpoint names another user than it does itself");
            }
            User user =
                    mapping.equals(ClaimMapping.NONE) ? new User.Named(name) : User.Claimed.of(name, claims, mapping);
            return new Identity(user, name, claims.get("act") == null ? null : ACTOR.valueIn(claims));
        } catch (AmbitException e) {
            // The token is genuine, so the model may expect the wrong claims.
            mistakes.log(e.reason());
            throw e;
        }
    }

    static AmbitException refused(String why) {
        return new AmbitException(SqlState.BAD_CREDENTIALS, "the token is refused: " + why);
    }

    private ClaimPath naming(Map<String, Object> claims) {
        ClaimPath claim = settings.userClaim() != null
                ? settings.userClaim()
                : SUBJECT.in(claims).isEmpty() && mapping.id() != null ? mapping.id() : SUBJECT;
        if (claim.in(claims)
                .filter(value -> value instanceof String || value instanceof Long)
                .isEmpty()) {
            throw refused("its claim \"" + claim.text() + "\" names nobody");
        }
        return claim;
    }

    private void requireForUs(Map<String, Object> claims) {
        if (settings.issuer() != null && !settings.issuer().equals(claims.get("iss"))) {
            throw refused("its issuer is not the expected one");
        }
        Object audience = claims.get("aud");
        if (settings.audience() != null
                && !(audience instanceof List<?> all
                        ? all.contains(settings.audience())
                        : settings.audience().equals(audience))) {
            throw refused("its audience is not the expected one");
        }
        settings.claims().forEach((claim, expected) -> {
            if (!claim.in(claims).map(Object::toString).equals(Optional.of(expected))) {
                throw refused("its claim \"" + claim.text() + "\" is not the expected one");
            }
        });
    }

    private void requireTimely(Map<String, Object> claims) {
        Instant now = Instant.now();
        if (claims.get("nbf") instanceof Number start
                && start.longValue() > now.plus(SKEW).getEpochSecond()) {
            throw refused("its time has not come");
        }
        OptionalLong expiry = expiryMillis(claims);
        if (expiry.isPresent() && expiry.getAsLong() <= now.toEpochMilli()) {
            throw refused("it has expired");
        } else if (expiry.isEmpty() && asked == null) {
            mistakes.log(
                    "a token has no expiry, and so would outlive signing out. Set server.tokens.userInfo, so that its issuer is asked");
            throw refused("it has no expiry");
        }
    }

    /** Sa-Token writes {@code eff}, in milliseconds, with -1 for never. */
    private static OptionalLong expiryMillis(Map<String, Object> claims) {
        if (claims.get("exp") instanceof Number seconds) {
            // Some issuers write milliseconds, which as seconds would never pass.
            return OptionalLong.of(
                    LongMath.saturatedMultiply(seconds.longValue(), seconds.longValue() > LATEST_SECOND ? 1 : 1000));
        }
        return claims.get("eff") instanceof Number millis && millis.longValue() >= 0
                ? OptionalLong.of(millis.longValue())
                : OptionalLong.empty();
    }
}
