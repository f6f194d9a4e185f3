package dev.ambit.server.signin;

import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.LoadingCache;
import dev.ambit.core.Engine;
import dev.ambit.core.User;
import dev.ambit.error.AmbitException;
import dev.ambit.error.SqlState;
import dev.ambit.server.settings.ServerSettings;
import java.util.Optional;
import java.util.function.Supplier;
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
    private final Mistakes mistakes;
    private final @Nullable Tokens tokens;
    private final @Nullable OidcProvider provider;
    private final LoadingCache<String, Optional<String>> hashes;

    public Authenticator(Engine engine, ServerSettings settings, SignInMemory memory) {
        this.engine = engine;
        this.settings = settings;
        this.passwords = memory.passwords;
        this.mistakes = memory.mistakes;
        this.tokens = settings.tokens() == null
                ? null
                : new Tokens(settings.tokens(), engine.model().directory().claims(), memory);
        this.provider = settings.oidc() == null ? null : new OidcProvider(settings.oidc(), memory);
        this.hashes = Caffeine.newBuilder()
                .maximumSize(Passwords.MOST_REMEMBERED)
                .expireAfterWrite(engine.model().directory().refresh())
                .executor(Runnable::run)
                .build(this::storedHash);
    }

    /** Throws {@link SqlState#BAD_CREDENTIALS}, in the same words whether or not the name exists. */
    public Identity signIn(Credentials credentials, String address) {
        Identity identity;
        if (credentials instanceof Credentials.Password password) {
            identity = byPassword(password, address);
        } else if (credentials instanceof Credentials.Token token) {
            identity = byToken(token, address);
        } else {
            identity = again((Credentials.Remembered) credentials);
        }
        if (identity.actor() != null
                && !settings.serviceAccounts()
                        .getOrDefault(identity.actor(), user -> false)
                        .test(identity.name())) {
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

    /** Throws unless the model has {@code server.oidc}. */
    public OidcProvider provider() {
        if (provider == null) {
            throw new AmbitException(SqlState.NOT_FOUND, "this server has no identity provider");
        }
        return provider;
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

    private Identity byToken(Credentials.Token token, String address) {
        if (tokens == null) {
            throw new AmbitException(SqlState.BAD_CREDENTIALS, "this server accepts no tokens");
        }
        Identity shown = tokens.verify(token.text(), address);
        String name = usable(() -> engine.users().find(shown.user()))
                .filter(caller -> shown.actor() == null || isEnabled(new User.Named(shown.actor())))
                .orElseThrow(
                        () -> new AmbitException(SqlState.BAD_CREDENTIALS, "the token's user is unknown or disabled"))
                .username();
        if (token.name() != null && !token.name().equals(name) && !token.name().equals(shown.name())) {
            throw new AmbitException(
                    SqlState.BAD_CREDENTIALS, "the token is not for the user that the connection names");
        }
        return new Identity(shown.user(), name, shown.actor());
    }

    /** A disabled account has none, so that its right password cannot be told from a wrong one. */
    private Optional<String> hashOf(String account) {
        String listed = settings.passwordHashes().get(account);
        return (listed == null ? hashes.get(account) : Optional.of(listed))
                .filter(hash -> isEnabled(new User.Named(account)));
    }

    private Optional<String> storedHash(String account) {
        if (engine.model().directory().password() == null
                && engine.model().directory().account() != null) {
            mistakes.log("a password was given, and the model has no directory.password to check it with");
        }
        Optional<String> hash = usable(() -> engine.users().passwordHash(account));
        if (hash.filter(text ->
                        !text.isEmpty() && ServerSettings.bcryptHash(text).isEmpty())
                .isPresent()) {
            mistakes.log("what directory.password gives for the user \"" + account
                    + "\" is not a bcrypt hash with a cost from 4 to 16");
        }
        return hash;
    }

    private boolean isEnabled(User user) {
        return usable(() -> engine.users().find(user)).isPresent();
    }

    /** To a client, an account that cannot be used is the same as none, so that it learns nothing of who exists. */
    private <T> Optional<T> usable(Supplier<Optional<T>> lookUp) {
        try {
            return lookUp.get();
        } catch (AmbitException e) {
            mistakes.log(e.reason());
            if (e.sqlState().equals(SqlState.UNKNOWN_CALLER)) {
                return Optional.empty();
            }
            throw e;
        }
    }
}
