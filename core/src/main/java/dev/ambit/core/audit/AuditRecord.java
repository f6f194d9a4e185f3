package dev.ambit.core.audit;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import dev.ambit.core.Origin;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** Writes one record of the audit as JSON. A field whose value is null is written as such, unless it is optional. */
final class AuditRecord {
    private static final JsonFactory JSON = new JsonFactory();
    private static final int VERSION = 1;
    private static final int USUAL_BYTES = 1024;

    interface Fields {
        void write(AuditRecord record) throws IOException;
    }

    private final JsonGenerator json;

    private AuditRecord(JsonGenerator json) {
        this.json = json;
    }

    static byte[] of(String event, String id, Fields fields) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream(USUAL_BYTES);
        try (JsonGenerator json = JSON.createGenerator(bytes)) {
            json.writeStartObject();
            fields.write(new AuditRecord(json)
                    .number("version", VERSION)
                    .text("event", event)
                    .text("id", id)
                    .text("time", Instant.now().toString()));
            json.writeEndObject();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return bytes.toByteArray();
    }

    AuditRecord text(String name, @Nullable String value) throws IOException {
        json.writeStringField(name, value);
        return this;
    }

    AuditRecord optional(String name, @Nullable String value) throws IOException {
        return value == null ? this : text(name, value);
    }

    AuditRecord number(String name, long value) throws IOException {
        json.writeNumberField(name, value);
        return this;
    }

    AuditRecord list(String name, Iterable<String> items) throws IOException {
        json.writeArrayFieldStart(name);
        for (String item : items) {
            json.writeString(item);
        }
        json.writeEndArray();
        return this;
    }

    AuditRecord remote(Origin.@Nullable Remote remote) throws IOException {
        return remote == null ? this : text("address", remote.address()).text("requestId", remote.requestId());
    }
}
