package dev.ambit.server.signin;

import static java.nio.charset.StandardCharsets.UTF_8;

import at.favre.lib.crypto.bcrypt.BCrypt;
import at.favre.lib.crypto.bcrypt.LongPasswordStrategies;
import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.google.common.hash.HashCode;
import com.google.common.hash.HashFunction;
import com.google.common.hash.Hashing;
import dev.ambit.error.AmbitException;
import dev.ambit.error.SqlState;
import dev.ambit.server.settings.ServerSettings;
import io.github.bucket4j.Bucket;
import java.security.SecureRandom;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.UUID;

/** Checks passwords against bcrypt hashes: once for each right one, and only a few times a minute for wrong ones. */
public final class Passwords {
    static final int MOST_REMEMBERED = 100_000;

    private static final int COST = 10;
    private static final int LONGEST_BYTES = 72;

    /** Other libraries hash the first 72 bytes of a longer password, and their hashes must verify. */
    private static final BCrypt.Verifyer VERIFIER =
            BCrypt.verifyer(null, LongPasswordStrategies.truncate(BCrypt.Version.VERSION_2A));

    private final HashFunction fingerprint = Hashing.hmacSha256(new SecureRandom().generateSeed(32));
    private final Cache<HashCode, Boolean> verified = Caffeine.newBuilder()
            .maximumSize(MOST_REMEMBERED)
            .expireAfterAccess(Duration.ofHours(1))
            .executor(Runnable::run)
            .build();

    // The tight limit is for one name from one address, so that a stranger's guesses do not lock the owner out.
    private final Throttle byNameAndAddress = new Throttle();
    private final Throttle byName = new Throttle();
    private final Throttle byAddress = new Throttle();
    private static final int FEW_PER_MINUTE = 10;
    static final int MANY_PER_MINUTE = 100;

    /** Checked in place of a missing hash. It is the latest real one, so that both take equally long. */
    private volatile String decoy = hash(UUID.randomUUID().toString());

    public static String hash(String password) {
        if (password.isEmpty() || password.getBytes(UTF_8).length > LONGEST_BYTES) {
            throw new AmbitException(
                    SqlState.BAD_ARGUMENT, "a password must be from 1 to " + LONGEST_BYTES + " bytes long");
        }
        return BCrypt.withDefaults().hashToString(COST, password.toCharArray());
    }

    static AmbitException wrong() {
        return new AmbitException(SqlState.BAD_CREDENTIALS, "the name or the password is wrong");
    }

    void check(String name, String password, Optional<String> hash, String address) {
        String folded = name.strip().toLowerCase(Locale.ROOT);
        Bucket here = byNameAndAddress.bucket(address + " " + folded, FEW_PER_MINUTE);
        Bucket anywhere = byName.bucket(folded, MANY_PER_MINUTE);
        // A remembered password waits too, or guesses could be tried against it without limit.
        if (here.getAvailableTokens() <= 0 || anywhere.getAvailableTokens() <= 0) {
            throw throttled();
        }
        HashCode key = fingerprint.hashString(name + "\0" + hash.orElse("") + "\0" + password, UTF_8);
        // A wrong password throws, and so is not remembered. Requests that bring the right one at once share one check.
        var unused = verified.get(
                key,
                same -> verify(password, hash, List.of(here, anywhere, byAddress.bucket(address, MANY_PER_MINUTE))));
    }

    /** An attempt is paid for first and refunded if it was right, so that guesses made at once all count. */
    private boolean verify(String password, Optional<String> hash, List<Bucket> buckets) {
        if (!buckets.stream().allMatch(bucket -> bucket.tryConsume(1))) {
            throw throttled();
        }
        Optional<String> usable = hash.flatMap(ServerSettings::bcryptHash);
        boolean matches = VERIFIER.verify(password.toCharArray(), usable.orElse(decoy)).verified;
        usable.ifPresent(real -> decoy = real);
        if (!matches || usable.isEmpty()) {
            throw wrong();
        }
        buckets.forEach(bucket -> bucket.addTokens(1));
        return true;
    }

    static AmbitException throttled() {
        return new AmbitException(SqlState.RATE_LIMIT, "too many attempts to sign in have failed")
                .withHint("Wait a minute.");
    }
}
