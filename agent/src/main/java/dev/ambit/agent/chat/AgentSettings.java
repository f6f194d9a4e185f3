package dev.ambit.agent.chat;

import dev.ambit.core.model.ModelDocument;
import dev.ambit.core.model.ModelLoader;
import dev.ambit.core.model.Node;
import dev.ambit.error.AmbitException;
import dev.ambit.error.SqlState;
import dev.ambit.source.SourceKinds;
import dev.ambit.sql.NamedParameters;
import dev.ambit.sql.parse.Grammar;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The model's {@code agent} section.
 *
 * @param endpoint null if no language model is set
 * @param profile a query for further facts about the caller
 * @param stall how long the language model may stay silent
 * @param contextTokens how much it can hold; zero if that is not known
 */
public record AgentSettings(
        @Nullable Endpoint endpoint,
        @Nullable NamedParameters profile,
        Store store,
        int maxRounds,
        Duration timeout,
        Duration stall,
        int contextTokens,
        int questionsPerMinute) {
    /** An OpenAI-compatible API. */
    public record Endpoint(
            URI baseUrl, String model, @Nullable String apiKey) {
        @Override
        public String toString() {
            return model;
        }
    }

    /** Where conversations are kept. */
    public sealed interface Store {
        record File(Path path) implements Store {}

        record Postgres(
                String url,
                @Nullable String username,
                @Nullable String password) implements Store {
            @Override
            public String toString() {
                return "PostgreSQL";
            }
        }
    }

    private static final String BASE_URL = "AMBIT_LLM_BASE_URL";
    private static final String MODEL = "AMBIT_LLM_MODEL";
    private static final String API_KEY = "AMBIT_LLM_API_KEY";

    public static AgentSettings read(ModelDocument document) {
        Node agent = document.root()
                .section("agent")
                .withKeys(
                        "baseUrl",
                        "model",
                        "apiKey",
                        "profile",
                        "store",
                        "maxRounds",
                        "timeoutSeconds",
                        "stallSeconds",
                        "contextTokens",
                        "questionsPerMinute");
        return new AgentSettings(
                endpoint(agent),
                agent.optional("profile").map(sql -> profile(sql, document)).orElse(null),
                store(agent.section("store"), document),
                (int) agent.number("maxRounds", 10, 1, 100),
                Duration.ofSeconds(agent.number("timeoutSeconds", 180, 1, 3600)),
                Duration.ofSeconds(agent.number("stallSeconds", 60, 1, 3600)),
                (int) agent.number("contextTokens", 0, 4000, 100_000_000),
                (int) agent.number("questionsPerMinute", 20, 1, 100_000));
    }

    public Endpoint requireEndpoint() {
        if (endpoint == null) {
            throw new AmbitException(SqlState.NOT_READY, "no language model is set")
                    .withHint("Set " + BASE_URL + ", " + MODEL + " and " + API_KEY
                            + ", or agent.baseUrl, agent.model and agent.apiKey in the model.");
        }
        return endpoint;
    }

    private static @Nullable Endpoint endpoint(Node agent) {
        Optional<URI> url = agent.optionalOrVariable("baseUrl", BASE_URL).map(Node::httpUrl);
        Optional<String> model = agent.optionalOrVariable("model", MODEL).map(Node::text);
        if (url.isPresent() != model.isPresent()) {
            throw agent.error("a language model needs both a base URL (baseUrl or " + BASE_URL
                    + ") and a name (model or " + MODEL + ")");
        }
        return url.isEmpty()
                ? null
                : new Endpoint(
                        url.get(),
                        model.orElseThrow(),
                        agent.optionalOrVariable("apiKey", API_KEY)
                                .map(AgentSettings::apiKey)
                                .orElse(null));
    }

    /** The HTTP client would refuse such a header too, but quote it. */
    private static String apiKey(Node key) {
        String text = key.text().strip();
        if (!text.matches("[ -~]+")) {
            throw key.error("a key can hold only printable ASCII characters");
        }
        return text;
    }

    private static NamedParameters profile(Node sql, ModelDocument document) {
        String text = sql.text();
        Grammar grammar = ModelLoader.load(document).source().kind().dialect().grammar();
        try {
            return NamedParameters.parse(grammar, text);
        } catch (AmbitException e) {
            throw sql.error(e.reason());
        }
    }

    private static Store store(Node store, ModelDocument document) {
        if (store.optional("url").isEmpty()) {
            return new Store.File(store.withKeys("file", "url")
                    .optional("file")
                    .map(document::beside)
                    .orElse(document.file().toAbsolutePath().resolveSibling("conversations.db")));
        }
        store.withKeys("url", "username", "password");
        return new Store.Postgres(
                postgresUrl(store.required("url")),
                store.text("username"),
                store.optional("password").map(Node::anyText).orElse(null));
    }

    /** The store is Ambit's own database, whatever kind the source is. */
    private static String postgresUrl(Node url) {
        if (!url.text().startsWith("jdbc:postgresql:")
                || SourceKinds.ofUrl(url.text()).isEmpty()) {
            throw url.error("not a PostgreSQL JDBC URL").withHint("Write jdbc:postgresql://HOST:PORT/DATABASE.");
        }
        return url.text();
    }
}
