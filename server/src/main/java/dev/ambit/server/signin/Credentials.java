package dev.ambit.server.signin;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.google.common.io.BaseEncoding;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What a client presents. Nothing else that it sends says who it is. */
public sealed interface Credentials {
    /** The name that came with them, if any did. It is only the client's word until they are checked. */
    @Nullable
    String name();

    /** A service account names the user it acts for as {@code service[user]}. */
    record Password(String name, String password) implements Credentials {
        @Override
        public String toString() {
            return "a password";
        }
    }

    /** {@code name} is the user whom the token must be for, if the client has named one beside it. */
    record Token(String text, @Nullable String name) implements Credentials {
        private static final Pattern JWT = Pattern.compile("eyJ[\\w-]+\\.[\\w-]+\\.[\\w-]*");
        private static final Pattern BEARER = Pattern.compile("(?i)Bearer +(.*)");

        public Token(String text) {
            this(text, null);
        }

        /** Takes the text with or without the word "Bearer". */
        public static Token of(String text) {
            Matcher bearer = BEARER.matcher(text.strip());
            return new Token(bearer.matches() ? bearer.group(1) : text.strip());
        }

        @Override
        public String toString() {
            return "a token";
        }
    }

    /** A password that was right, kept for a session in its place. It lapses when the password changes. No client sends one. */
    record Remembered(Identity identity, String hash) implements Credentials {
        @Override
        public String name() {
            return identity.name();
        }

        @Override
        public String toString() {
            return "a session";
        }
    }

    /** For a client that can send only a name and a password. It may put a JWT there, or any token after the word "Bearer". */
    static Credentials of(String name, String secret) {
        return Token.JWT.matcher(secret).matches() || secret.matches("Bearer \\S{16,}")
                ? new Token(Token.of(secret).text(), name)
                : new Password(name, secret);
    }

    /** Reads HTTP's {@code Authorization} header. Empty if it is absent, malformed or of another scheme. */
    static Optional<Credentials> ofHeader(@Nullable String header) {
        String[] parts = requireNonNullElse(header, "").strip().split(" +", 2);
        if (parts.length == 2 && parts[0].equalsIgnoreCase("Bearer")) {
            return Optional.of(new Token(parts[1]));
        }
        if (parts.length == 2
                && parts[0].equalsIgnoreCase("Basic")
                && BaseEncoding.base64().canDecode(parts[1])) {
            String[] pair = new String(BaseEncoding.base64().decode(parts[1]), UTF_8).split(":", 2);
            return pair.length == 2 ? Optional.of(of(pair[0], pair[1])) : Optional.empty();
        }
        return Optional.empty();
    }
}
