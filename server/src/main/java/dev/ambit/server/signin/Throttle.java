package dev.ambit.server.signin;

import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.LoadingCache;
import io.github.bucket4j.Bucket;
import java.time.Duration;

/** For each key, an allowance that refills evenly over a minute. */
public final class Throttle {
    private record Key(String name, int perMinute) {}

    private static final Duration MINUTE = Duration.ofMinutes(1);

    private final LoadingCache<Key, Bucket> buckets = Caffeine.newBuilder()
            .maximumSize(Passwords.MOST_REMEMBERED)
            .expireAfterAccess(MINUTE)
            .executor(Runnable::run)
            .build(key -> Bucket.builder()
                    .addLimit(limit -> limit.capacity(key.perMinute()).refillGreedy(key.perMinute(), MINUTE))
                    .build());

    /** Uses up one of the key's allowance, if any is left. */
    public boolean admits(String key, int perMinute) {
        return bucket(key, perMinute).tryConsume(1);
    }

    Bucket bucket(String key, int perMinute) {
        return buckets.get(new Key(key, perMinute));
    }
}
