package dev.ambit.core.model;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.hash.Hashing;
import dev.ambit.error.AmbitException;
import dev.ambit.error.Position;
import dev.ambit.error.SqlState;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import org.jspecify.annotations.Nullable;

/** The model as JSON, with comments and trailing commas: reading it, and its digest. */
final class ModelFile {
    private static final int DIGEST_DIGITS = 16;
    private static final ObjectMapper JSON = JsonMapper.builder()
            .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
            .enable(JsonReadFeature.ALLOW_JAVA_COMMENTS, JsonReadFeature.ALLOW_TRAILING_COMMA)
            .enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
            .build();

    private interface Opener {
        JsonParser open() throws IOException;
    }

    private ModelFile() {}

    static JsonNode read(Path file) {
        return read(file.toString(), () -> JSON.createParser(Files.newInputStream(file)));
    }

    static JsonNode parse(String text) {
        // Jackson skips a byte order mark only in bytes.
        return read("the model's text", () -> JSON.createParser(text.startsWith("\uFEFF") ? text.substring(1) : text));
    }

    private static JsonNode read(String name, Opener opener) {
        try (JsonParser parser = opener.open()) {
            JsonNode root = JSON.readTree(parser);
            if (root == null) {
                throw broken(name, "the file is empty");
            }
            if (parser.nextToken() != null) {
                throw broken(name, place(parser.currentTokenLocation()) + "there is more after the model's last brace");
            }
            return root;
        } catch (JsonProcessingException e) {
            throw broken(name, place(e.getLocation()) + cause(e));
        } catch (NoSuchFileException e) {
            throw broken(name, "there is no such file");
        } catch (AccessDeniedException e) {
            throw broken(name, "permission to read it is denied");
        } catch (IOException e) {
            throw broken(name, "it cannot be read: " + e.getMessage());
        }
    }

    /**
     * The model's digest, which changes with what the model says about queries, and not with the file's layout. Secrets
     * are left out, and so are URLs, which may hold some.
     */
    static String digest(JsonNode root, Map<String, String> environment) {
        ObjectNode open = root.deepCopy();
        JsonNode claims = root.at("/server/tokens/account");
        if (!claims.isMissingNode()) {
            open.set("claims", claims);
        }
        open.remove(List.of("hashKey", "server", "agent"));
        if (open.get("audit") instanceof ObjectNode audit) {
            audit.remove(List.of("key", "formerKeys"));
        }
        open.path("users").forEach(user -> ((ObjectNode) user).remove("passwordHash"));
        for (String source : List.of("/source", "/directory/source")) {
            if (open.at(source) instanceof ObjectNode secrets) {
                secrets.remove(List.of("url", "password"));
            }
        }
        String text = Node.VARIABLE
                .matcher(open.toString())
                .replaceAll(name -> Matcher.quoteReplacement(environment.getOrDefault(name.group(1), "")));
        return Hashing.sha256().hashString(text, UTF_8).toString().substring(0, DIGEST_DIGITS);
    }

    private static String place(@Nullable JsonLocation location) {
        return location == null ? "" : new Position(location.getLineNr(), location.getColumnNr()) + ": ";
    }

    /**
     * Jackson's message, less its advice to programmers and any bare word that it quotes, which may be a password that
     * lacks its quotes.
     */
    private static String cause(JsonProcessingException e) {
        String message = e.getOriginalMessage();
        if (message.startsWith("Duplicate field") && e.getProcessor() instanceof JsonParser parser) {
            String path = parser.getParsingContext().pathAsPointer().toString();
            return path.substring(1).replace('/', '.') + ": this key stands twice";
        }
        if (message.startsWith("Invalid UTF-8")) {
            return "not valid JSON: save the file as UTF-8";
        }
        return "not valid JSON: "
                + message.replaceFirst("token '.*?':", "word:")
                        // Jackson shows only the first byte of such a character, which reads as another one.
                        .replaceFirst(
                                "\\('[\\x80-\\xFF]' \\(code \\d+\\)\\)",
                                "outside ASCII, such as a full-width comma or a no-break space")
                        .replaceFirst("(?s):? enable `.*", "")
                        .replaceFirst("(?s) \\((start marker|for \\w+ starting|not recognized as one).*", "");
    }

    private static AmbitException broken(String name, String cause) {
        return new AmbitException(SqlState.BAD_MODEL, name + ": " + cause);
    }
}
