package dev.ambit.pgwire;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.google.common.collect.Maps;
import com.google.common.net.InetAddresses;
import dev.ambit.core.Origin;
import dev.ambit.error.AmbitException;
import dev.ambit.error.SqlState;
import dev.ambit.pgwire.protocol.Fatal;
import dev.ambit.pgwire.protocol.Message;
import dev.ambit.pgwire.protocol.Replies;
import dev.ambit.server.ServerContext;
import dev.ambit.server.signin.Credentials;
import dev.ambit.server.signin.Identity;
import io.netty.channel.Channel;
import io.netty.handler.ssl.SslHandler;
import java.net.InetSocketAddress;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** From a client's first message to a signed-in user. Any error ends the connection. */
final class Handshake {
    private static final Pattern OPTION = Pattern.compile("\\s*(?:-c\\s*|--)([\\w-]+)=(\\S*)\\s*");
    private static final String EXTENSION = "_pq_.";

    private final ServerContext server;
    private final Replies replies;
    private final Channel channel;
    private volatile @Nullable AmbitException refusal;
    private @Nullable Map<String, String> parameters;

    Handshake(ServerContext server, Replies replies, Channel channel) {
        this.server = server;
        this.replies = replies;
        this.channel = channel;
    }

    /** Whoever the client turns out to be. */
    void refuse(AmbitException reason) {
        refusal = reason;
    }

    /** Empty while more is to come. */
    Optional<Login> answer(Message message) {
        if (message instanceof Message.Startup startup) {
            start(startup);
            return Optional.empty();
        } else if (message instanceof Message.Password password && parameters != null) {
            return Optional.of(signIn(parameters, password.text()));
        }
        throw Fatal.violation("expected a password");
    }

    private void start(Message.Startup startup) {
        AmbitException refused = refusal;
        if (refused != null) {
            throw refused;
        } else if (server.model().isStopping()) {
            throw new AmbitException("57P03", "the server is stopping");
        } else if (!server.address().host().isLoopbackAddress()
                && channel.pipeline().get(SslHandler.class) == null) {
            throw new AmbitException(SqlState.UNKNOWN_CALLER, "this server accepts only connections over TLS")
                    .withHint("Connect with sslmode=require or stricter.");
        } else if (startup.parameters().getOrDefault("user", "").isEmpty()) {
            throw new AmbitException(SqlState.UNKNOWN_CALLER, "the startup message names no user");
        }
        List<String> extensions = startup.parameters().keySet().stream()
                .filter(name -> name.startsWith(EXTENSION))
                .toList();
        if (startup.minorVersion() > 0 || !extensions.isEmpty()) {
            replies.onlyVersionThreeZero(extensions);
        }
        parameters = Maps.filterKeys(startup.parameters(), name -> !name.startsWith(EXTENSION));
        // A bcrypt hash can be checked only against the password itself, which rules out SCRAM.
        replies.askForPassword();
    }

    private Login signIn(Map<String, String> given, String secret) {
        Map<String, String> settings = new LinkedHashMap<>(given);
        String name = requireNonNull(settings.remove("user"));
        String database = requireNonNullElse(settings.remove("database"), "");
        String address = InetAddresses.toAddrString(((InetSocketAddress) channel.remoteAddress()).getAddress());
        Origin.Remote remote = new Origin.Remote(address, UUID.randomUUID().toString());
        Credentials credentials = Credentials.of(name, secret);
        Identity identity = server.signIn(credentials, Login.ENTRANCE, remote);
        settings.putAll(options(requireNonNullElse(settings.remove("options"), "")));
        return new Login(
                server,
                identity,
                server.model().current().authenticator().remember(credentials, identity),
                remote,
                database.isEmpty() ? server.model().engine().model().policy().schema() : database,
                settings);
    }

    private static Map<String, String> options(String text) {
        Map<String, String> settings = new LinkedHashMap<>();
        Matcher option = OPTION.matcher(text.strip());
        while (option.lookingAt()) {
            settings.put(option.group(1).replace('-', '_'), option.group(2));
            option.region(option.end(), option.regionEnd());
        }
        if (option.regionStart() < option.regionEnd()) {
            throw new AmbitException(SqlState.SYNTAX, "options can hold only settings, each as -c name=value");
        }
        return settings;
    }
}
