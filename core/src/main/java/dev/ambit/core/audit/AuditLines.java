package dev.ambit.core.audit;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.time.Instant;
import java.time.format.DateTimeParseException;
import java.util.Optional;

/** Reads a line of the audit as JSON. */
final class AuditLines {
    private static final ObjectMapper JSON = JsonMapper.builder()
            .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
            .build();

    private AuditLines() {}

    /** Empty unless the line is a whole record: a full disk may have left half of one. It has one character for each byte. */
    static Optional<ObjectNode> parse(String line) {
        try {
            return JSON.readTree(line.getBytes(ISO_8859_1)) instanceof ObjectNode record
                    ? Optional.of(record)
                    : Optional.empty();
        } catch (IOException torn) {
            return Optional.empty();
        }
    }

    static Optional<Instant> timeOf(JsonNode record) {
        try {
            return Optional.of(Instant.parse(record.path("time").asText()));
        } catch (DateTimeParseException damaged) {
            return Optional.empty();
        }
    }
}
