package dev.ambit.server.signin;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.google.common.io.BaseEncoding;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What a client presents. Nothing else that it sends says who it is. */
public sealed interface Credentials {
    /** A service account names the user it acts for as {@code service[user]}. */
    record Password(String name, String password) implements Credentials {
        @Override
        public String toString() {
            return "a password";
        }
    }

    record Token(String text) implements Credentials {
        @Override
        public String toString() {
            return "a token";
        }
    }

    /** A password that was right, kept for a session in its place. It lapses when the password changes. No client sends one. */
    record Remembered(Identity identity, String hash) implements Credentials {
        @Override
        public String toString() {
            return "a session";
        }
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
            return pair.length == 2 ? Optional.of(new Password(pair[0], pair[1])) : Optional.empty();
        }
        return Optional.empty();
    }
}
