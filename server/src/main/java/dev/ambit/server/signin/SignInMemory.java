package dev.ambit.server.signin;

import com.nimbusds.jose.jwk.source.JWKSource;
import com.nimbusds.jose.jwk.source.JWKSourceBuilder;
import com.nimbusds.jose.proc.SecurityContext;
import com.nimbusds.jose.util.DefaultResourceRetriever;
import java.net.MalformedURLException;
import java.net.URI;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** What signing in remembers across versions of the model, so that a reload forgives no failed attempt and loses no key. Thread-safe. */
public final class SignInMemory {
    private static final int TIMEOUT_MILLIS = 5000;
    private static final int MOST_BYTES = 1 << 20;

    final Passwords passwords = new Passwords();
    final Throttle wrongTokens = new Throttle();
    final Mistakes mistakes = new Mistakes();

    private final Map<URI, JWKSource<SecurityContext>> keySets = new ConcurrentHashMap<>();
    private final Duration keysFresh;
    private final Duration keysInOutage;

    public SignInMemory() {
        this(Duration.ofMinutes(5), Duration.ofHours(6));
    }

    /** Keys are fetched again after {@code keysFresh}. While that fails, they serve until they are {@code keysInOutage} old. */
    SignInMemory(Duration keysFresh, Duration keysInOutage) {
        this.keysFresh = keysFresh;
        this.keysInOutage = keysInOutage;
    }

    JWKSource<SecurityContext> keysAt(URI url) {
        return keySets.computeIfAbsent(url, this::keySource);
    }

    private JWKSource<SecurityContext> keySource(URI url) {
        try {
            return JWKSourceBuilder.create(
                            url.toURL(), new DefaultResourceRetriever(TIMEOUT_MILLIS, TIMEOUT_MILLIS, MOST_BYTES))
                    .cache(
                            keysFresh.toMillis(),
                            Math.min(keysFresh.toMillis(), JWKSourceBuilder.DEFAULT_CACHE_REFRESH_TIMEOUT))
                    .rateLimited(keysFresh.dividedBy(10).toMillis())
                    .refreshAheadCache(false)
                    .outageTolerant(keysInOutage.toMillis())
                    .build();
        } catch (MalformedURLException e) {
            throw new IllegalArgumentException(e);
        }
    }
}
