package dev.ambit.server.signin;

import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.LoadingCache;
import dev.ambit.core.Engine;
import dev.ambit.error.AmbitException;
import dev.ambit.error.SqlState;
import dev.ambit.server.settings.ServerSettings;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Says who a client is. It is asked at every request, so that a changed password, an expired token or a disabled account
 * ends an open connection too; what is costly is remembered. Thread-safe.
 */
public final class Authenticator {
    private static final Pattern ON_BEHALF = Pattern.compile("([^\\[]+)\\[(.+)]");
    private static final int LONGEST_NAME = 512;

    private final Engine engine;
    private final ServerSettings settings;
    private final Passwords passwords;
    private final @Nullable Tokens tokens;
    private final LoadingCache<String, Optional<String>> hashes;

    /** {@code passwords} outlives this model, so that a reload forgives no failed attempt. */
    public Authenticator(Engine engine, ServerSettings settings, Passwords passwords) {
        this.engine = engine;
        this.settings = settings;
        this.passwords = passwords;
        this.tokens = settings.tokens() == null ? null : new Tokens(settings.tokens());
        this.hashes = Caffeine.newBuilder()
                .maximumSize(Passwords.MOST_REMEMBERED)
                .expireAfterWrite(engine.model().directory().refresh())
                .executor(Runnable::run)
                .build(engine.users()::passwordHash);
    }

    /** Throws {@link SqlState#BAD_CREDENTIALS}, in the same words whether or not the name exists. */
    public Identity signIn(Credentials credentials, String address) {
        Identity identity;
        if (credentials instanceof Credentials.Password password) {
            identity = byPassword(password, address);
        } else if (credentials instanceof Credentials.Token token) {
            identity = byToken(token);
        } else {
            identity = again((Credentials.Remembered) credentials);
        }
        if (identity.actor() != null
                && !settings.serviceAccounts()
                        .getOrDefault(identity.actor(), user -> false)
                        .test(identity.user())) {
            throw new AmbitException(SqlState.BAD_CREDENTIALS, "this account may not act for that user");
        }
        return identity;
    }

    /** What to keep of credentials that have just signed in as {@code identity}, to check them again later. */
    public Credentials remember(Credentials credentials, Identity identity) {
        return credentials instanceof Credentials.Password
                ? new Credentials.Remembered(
                        identity, hashOf(identity.account()).orElseThrow(Passwords::wrong))
                : credentials;
    }

    private Identity again(Credentials.Remembered earlier) {
        Identity identity = earlier.identity();
        if (!hashOf(identity.account()).equals(Optional.of(earlier.hash())) || !isEnabled(identity.user())) {
            throw new AmbitException(SqlState.BAD_CREDENTIALS, "the account has changed since you signed in");
        }
        return identity;
    }

    private Identity byPassword(Credentials.Password given, String address) {
        if (given.name().length() > LONGEST_NAME) {
            throw Passwords.wrong();
        }
        Matcher onBehalf = ON_BEHALF.matcher(given.name());
        Identity identity = onBehalf.matches()
                ? new Identity(onBehalf.group(2), onBehalf.group(1))
                : new Identity(given.name(), null);
        passwords.check(identity.account(), given.password(), hashOf(identity.account()), address);
        if (!isEnabled(identity.user())) {
            throw Passwords.wrong();
        }
        return identity;
    }

    private Identity byToken(Credentials.Token token) {
        if (tokens == null) {
            throw new AmbitException(SqlState.BAD_CREDENTIALS, "this server accepts no tokens");
        }
        Identity identity = tokens.verify(token.text());
        if (!isEnabled(identity.account()) || !isEnabled(identity.user())) {
            throw new AmbitException(SqlState.BAD_CREDENTIALS, "the token's user is unknown or disabled");
        }
        return identity;
    }

    /** A disabled account has none, so that its right password cannot be told from a wrong one. */
    private Optional<String> hashOf(String account) {
        String listed = settings.passwordHashes().get(account);
        return (listed == null ? hashes.get(account) : Optional.of(listed)).filter(hash -> isEnabled(account));
    }

    private boolean isEnabled(String user) {
        try {
            engine.users().caller(user);
            return true;
        } catch (AmbitException e) {
            if (e.sqlState().equals(SqlState.UNKNOWN_CALLER)) {
                return false;
            }
            throw e;
        }
    }
}
