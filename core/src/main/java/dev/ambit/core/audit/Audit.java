package dev.ambit.core.audit;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.google.common.primitives.Bytes;
import dev.ambit.core.Origin;
import dev.ambit.core.model.Model;
import dev.ambit.core.plan.Plan;
import dev.ambit.error.AmbitException;
import dev.ambit.error.SqlState;
import dev.ambit.policy.Caller;
import dev.ambit.sql.parse.Grammar;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Writes a {@code start} record before the source is asked, and an {@code end} record with the same id after. */
public final class Audit implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Audit.class);
    private static final JsonFactory JSON = new JsonFactory();
    private static final int VERSION = 1;
    private static final int USUAL_BYTES = 1024;

    private interface Fields {
        void write(JsonGenerator json) throws IOException;
    }

    private final Sink sink;
    private final String modelDigest;
    private final int longestText;
    private final Grammar grammar;

    // Ids count up from a random start: unique across processes, without a random draw for each query.
    private final UUID firstId = UUID.randomUUID();
    private final AtomicLong count = new AtomicLong();

    /** What the latest write failed to record, until any write succeeds. */
    private final AtomicReference<byte @Nullable []> unwritten = new AtomicReference<>();

    public Audit(Model model) {
        Path file = model.auditFile();
        this.sink = file == null ? new LoggerSink() : new FileSink(file);
        this.modelDigest = model.digest();
        this.grammar = model.source().kind().dialect().grammar();
        this.longestText = model.policy().maxSqlLength();
    }

    /** Throws if the record cannot be written. A refused query lacks a plan, and perhaps a caller. */
    public Entry start(Origin origin, @Nullable String sql, @Nullable Caller caller, @Nullable Plan plan) {
        Entry entry = new Entry(
                new UUID(firstId.getMostSignificantBits(), firstId.getLeastSignificantBits() + count.getAndIncrement())
                        .toString());
        if (!sink.isOn()) {
            return entry;
        }
        SoughtValues sought =
                SoughtValues.in(sql == null ? "" : sql.substring(0, Math.min(sql.length(), longestText)), grammar);
        byte[] start = line("start", entry.id, json -> {
            json.writeStringField("user", origin.user());
            if (origin.actor() != null) {
                json.writeStringField("actor", origin.actor());
            }
            json.writeStringField(
                    "scope", caller == null ? null : caller.scope().name());
            json.writeStringField("entrance", origin.entrance());
            if (origin.topic() != null) {
                json.writeStringField("conversation", origin.topic().conversation());
                json.writeStringField("question", sought.takeFrom(origin.topic().question()));
            }
            json.writeStringField("sql", sql == null ? null : sought.sql());
            json.writeStringField("sentSql", plan == null ? null : plan.sql());
            writeList(json, "tables", plan == null ? List.of() : plan.tables());
            writeList(json, "masked", plan == null ? List.of() : plan.lineage().masked());
            if (plan != null && plan.valuesSought() > 0) {
                writeList(
                        json,
                        "lookups",
                        plan.lineage().lookups().values().stream().distinct().toList());
                json.writeNumberField("lookupValues", plan.valuesSought());
            }
            json.writeStringField("model", modelDigest);
        });
        try {
            write(start);
        } catch (IOException e) {
            unwritten.set(Bytes.concat(start, entry.endLine(Outcome.REFUSED, SqlState.IO_ERROR, 0)));
            LOG.error("Could not write the audit, so a query was refused", e);
            throw new AmbitException(SqlState.IO_ERROR, "the audit cannot be written, so the query is refused")
                    .withHint("The folder of the model's audit.file must exist, be writable and have room.");
        }
        return entry;
    }

    /**
     * Whether the audit can be written. After a failure only another write can tell, and no query would come to try one
     * while the server reports itself unready. So this retries the records that failed last.
     */
    public boolean isWritable() {
        byte[] lines = unwritten.getAndSet(null);
        try {
            if (lines != null) {
                write(lines);
            }
            return sink.hasRoom();
        } catch (IOException e) {
            unwritten.compareAndSet(null, lines);
            return false;
        }
    }

    @Override
    public void close() {
        sink.close();
    }

    private void write(byte[] lines) throws IOException {
        sink.write(lines);
        unwritten.set(null);
    }

    private static byte[] line(String event, String id, Fields fields) {
        ByteArrayOutputStream line = new ByteArrayOutputStream(USUAL_BYTES);
        try (JsonGenerator json = JSON.createGenerator(line)) {
            json.writeStartObject();
            json.writeNumberField("version", VERSION);
            json.writeStringField("event", event);
            json.writeStringField("id", id);
            json.writeStringField("time", Instant.now().toString());
            fields.write(json);
            json.writeEndObject();
            json.writeRaw('\n');
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return line.toByteArray();
    }

    private static void writeList(JsonGenerator json, String name, List<String> items) throws IOException {
        json.writeArrayFieldStart(name);
        for (String item : items) {
            json.writeString(item);
        }
        json.writeEndArray();
    }

    /** A query whose start is on record. */
    public final class Entry {
        private final String id;
        private final long started = System.nanoTime();

        private Entry(String id) {
            this.id = id;
        }

        /** Never throws: the rows have been read by now, and the start record tells of the query. */
        public void end(Outcome outcome, @Nullable String sqlState, long rows) {
            if (!sink.isOn()) {
                return;
            }
            byte[] end = endLine(outcome, sqlState, rows);
            try {
                write(end);
            } catch (IOException e) {
                unwritten.set(end);
                LOG.error("Could not write the end of query {} to the audit", id, e);
            }
        }

        private byte[] endLine(Outcome outcome, @Nullable String sqlState, long rows) {
            return line("end", id, json -> {
                json.writeStringField("outcome", outcome.word());
                json.writeStringField("sqlState", sqlState);
                json.writeNumberField("rows", rows);
                json.writeNumberField("millis", TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - started));
            });
        }
    }
}
