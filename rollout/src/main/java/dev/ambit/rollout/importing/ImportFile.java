package dev.ambit.rollout.importing;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import com.fasterxml.jackson.dataformat.yaml.YAMLParser;
import dev.ambit.error.AmbitException;
import dev.ambit.error.SqlState;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;

/** Reads the file to import, which is JSON if it opens with a brace, and YAML otherwise. */
final class ImportFile {
    static final int MOST_BYTES = 32_000_000;

    /** Just below the YAML parser's own limit, whose complaint would not say what to do. */
    static final int MOST_YAML_BYTES = 3_000_000;

    private static final ObjectMapper JSON = JsonMapper.builder()
            .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
            .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
            .build();
    private static final YAMLMapper YAML = YAMLMapper.builder()
            .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
            .enable(YAMLParser.Feature.PARSE_BOOLEAN_LIKE_WORDS_AS_STRINGS)
            .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
            .build();

    private ImportFile() {}

    static JsonNode read(Path file) throws IOException {
        if (Files.isDirectory(file)) {
            throw Members.refusal(file + ": it is a folder");
        }
        try (InputStream in = Files.newInputStream(file)) {
            byte[] bytes = in.readNBytes(MOST_BYTES + 1);
            requireAtMost(MOST_BYTES, bytes, file, "a file");
            String text =
                    UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes)).toString().replaceFirst("^\uFEFF", "");
            if (text.isBlank()) {
                throw Members.refusal(file + ": the file is empty");
            } else if (text.stripLeading().startsWith("{")) {
                return JSON.readTree(text);
            }
            requireAtMost(MOST_YAML_BYTES, bytes, file, "YAML");
            refuseAliases(text, file);
            return YAML.readTree(text);
        } catch (JsonProcessingException e) {
            JsonLocation at = e.getLocation();
            String cause = e.getOriginalMessage().startsWith("Trailing token")
                    ? "there is more after the first document"
                    : e.getOriginalMessage().replaceFirst("(?s) \\((start marker|for \\w+ starting).*", "");
            throw Members.refusal(file + ": " + (at == null ? "" : "line " + at.getLineNr() + ": ")
                    + "not valid JSON or YAML: " + cause);
        } catch (CharacterCodingException e) {
            throw Members.refusal(file + ": save the file as UTF-8");
        } catch (NoSuchFileException e) {
            throw Members.refusal(file + ": there is no such file");
        } catch (AccessDeniedException e) {
            throw Members.refusal(file + ": permission to read it is denied");
        }
    }

    private static void requireAtMost(int most, byte[] bytes, Path file, String what) {
        if (bytes.length > most) {
            throw new AmbitException(
                    SqlState.SIZE_LIMIT, file + ": " + what + " to import may have at most " + most + " bytes");
        }
    }

    /** Jackson reads {@code *name} as the text "name", which could pass for a column. */
    private static void refuseAliases(String text, Path file) throws IOException {
        try (YAMLParser parser = YAML.getFactory().createParser(text)) {
            while (parser.nextToken() != null) {
                if (parser.isCurrentAlias()) {
                    throw Members.refusal(file + ": line "
                                    + parser.currentTokenLocation().getLineNr() + ": the alias *" + parser.getText()
                                    + " cannot be read")
                            .withHint("Write its value in its place.");
                }
            }
        }
    }
}
