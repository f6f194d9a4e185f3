package dev.ambit.core.audit;

import com.google.common.base.Ascii;
import com.google.common.collect.Iterables;
import dev.ambit.core.AuditTrail;
import dev.ambit.core.Origin;
import dev.ambit.core.model.Model;
import dev.ambit.core.plan.Footprint;
import dev.ambit.core.plan.Plan;
import dev.ambit.error.AmbitException;
import dev.ambit.error.SqlState;
import dev.ambit.policy.Attribute;
import dev.ambit.policy.Caller;
import dev.ambit.sql.NamedParameters;
import dev.ambit.sql.parse.Grammar;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.TreeSet;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Writes a {@code start} record before the source is asked, and an {@code end} record with the same id after. */
public final class Audit implements AuditTrail, AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Audit.class);

    /** A scope may reach thousands, and every query would repeat them. */
    private static final int MOST_DEPARTMENTS = 100;

    private static final int LONGEST_NAME = 128;

    private final Sink sink;
    private final String modelDigest;
    private final int longestText;
    private final Grammar grammar;
    private final List<String> tenantAttributes;

    // Ids count up from a random start: unique across processes, without a random draw for each query.
    private final UUID firstId = UUID.randomUUID();
    private final AtomicLong count = new AtomicLong();

    /** What the latest write failed to record, until any write succeeds. */
    private final AtomicReference<List<byte[]>> unwritten = new AtomicReference<>(List.of());

    public Audit(Model model) {
        Path file = model.audit().file();
        this.sink = file == null
                ? new LoggerSink()
                : new FileSink(file, model.audit().key());
        this.modelDigest = model.digest();
        this.grammar = model.source().kind().dialect().grammar();
        this.longestText = model.policy().maxSqlLength();
        this.tenantAttributes = Stream.concat(
                        Stream.of("tenant"),
                        model.policy().always().values().stream()
                                .flatMap(always -> NamedParameters.parse(grammar, always.where()).names().stream()))
                .toList();
    }

    /** Throws if the record cannot be written. A refused query lacks a plan, and perhaps a caller. */
    public Entry start(Origin origin, @Nullable String sql, @Nullable Caller caller, @Nullable Plan plan) {
        Entry entry = new Entry(nextId());
        if (!sink.isOn()) {
            return entry;
        }
        SoughtValues sought =
                SoughtValues.in(sql == null ? "" : sql.substring(0, Math.min(sql.length(), longestText)), grammar);
        byte[] start = AuditRecord.of("start", entry.id, record -> {
            writeWho(record, origin, caller);
            if (origin.topic() != null) {
                record.text("conversation", origin.topic().conversation())
                        .text("question", sought.takeFrom(origin.topic().question()));
            }
            record.text("sql", sql == null ? null : sought.sql());
            writeWhat(record, plan);
            record.text("model", modelDigest);
        });
        if (!write(start)) {
            unwritten.set(List.of(start, entry.endRecord(Outcome.REFUSED, SqlState.IO_ERROR, 0)));
            throw new AmbitException(SqlState.IO_ERROR, "the audit cannot be written, so the query is refused")
                    .withHint("The folder of the model's audit.file must exist, be writable and have room.");
        }
        return entry;
    }

    @Override
    public void signInFailed(@Nullable String name, String entrance, Origin.Remote remote, String sqlState) {
        note(
                "signIn",
                record -> record.text("user", name == null ? null : Ascii.truncate(name, LONGEST_NAME, "..."))
                        .text("entrance", entrance)
                        .remote(remote)
                        .text("outcome", Outcome.REFUSED.word())
                        .text("sqlState", sqlState));
    }

    @Override
    public void signInsOmitted(long omitted) {
        note("signIn", record -> record.text("outcome", Outcome.REFUSED.word()).number("omitted", omitted));
    }

    @Override
    public void modelLoaded(String digest, String previous) {
        note(
                "model",
                record ->
                        record.text("model", digest).text("previous", previous).text("outcome", Outcome.OK.word()));
    }

    @Override
    public void modelRefused(String sqlState) {
        note(
                "model",
                record -> record.text("model", modelDigest)
                        .text("outcome", Outcome.REFUSED.word())
                        .text("sqlState", sqlState));
    }

    /**
     * Whether the audit can be written. After a failure only another write can tell, and no query would come to try one while the
     * server reports itself unready. So this retries the records that failed last.
     */
    public synchronized boolean isWritable() {
        List<byte[]> records = unwritten.getAndSet(List.of());
        for (int i = 0; i < records.size(); i++) {
            try {
                sink.write(records.get(i));
            } catch (IOException e) {
                unwritten.set(records.subList(i, records.size()));
                return false;
            }
        }
        return sink.hasRoom();
    }

    @Override
    public void close() {
        sink.close();
    }

    private void writeWho(AuditRecord record, Origin origin, @Nullable Caller caller) throws IOException {
        record.text("user", caller == null ? origin.user().name() : caller.username())
                .optional("actor", origin.actor())
                .text("scope", caller == null ? null : caller.scope().name());
        if (caller != null) {
            List<String> departments = caller.departments();
            record.optional("userId", caller.id())
                    .optional("tenant", tenantOf(caller))
                    .list("roles", new TreeSet<>(caller.roles().keySet()))
                    .list("departments", Iterables.limit(departments, MOST_DEPARTMENTS));
            if (departments.size() > MOST_DEPARTMENTS) {
                record.number("moreDepartments", departments.size() - MOST_DEPARTMENTS);
            }
        }
        record.text("entrance", origin.entrance()).remote(origin.remote());
    }

    private static void writeWhat(AuditRecord record, @Nullable Plan plan) throws IOException {
        Footprint reads = plan == null ? Footprint.NONE : plan.footprint();
        record.text("sentSql", plan == null ? null : plan.sql())
                .list("tables", reads.tables())
                .list("columns", reads.columns())
                .list("masked", reads.masked())
                .list("clear", reads.clear());
        if (plan != null && plan.valuesSought() > 0) {
            record.list("lookups", reads.lookups()).number("lookupValues", plan.valuesSought());
        }
    }

    /** The attribute {@code tenant}, or else the first one that a condition under {@code always} names. */
    private @Nullable String tenantOf(Caller caller) {
        for (String name : tenantAttributes) {
            Attribute tenant = caller.attributes().get(name);
            if (tenant != null) {
                return tenant.spelled(all -> String.join(",", all));
            }
        }
        return null;
    }

    private void note(String event, AuditRecord.Fields fields) {
        if (sink.isOn()) {
            write(AuditRecord.of(event, nextId(), fields));
        }
    }

    private boolean write(byte[] record) {
        try {
            sink.write(record);
            unwritten.set(List.of());
            return true;
        } catch (IOException e) {
            unwritten.set(List.of(record));
            LOG.error("Could not write the audit, so queries are refused", e);
            return false;
        }
    }

    private String nextId() {
        return new UUID(firstId.getMostSignificantBits(), firstId.getLeastSignificantBits() + count.getAndIncrement())
                .toString();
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
            if (sink.isOn()) {
                write(endRecord(outcome, sqlState, rows));
            }
        }

        private byte[] endRecord(Outcome outcome, @Nullable String sqlState, long rows) {
            return AuditRecord.of(
                    "end",
                    id,
                    record -> record.text("outcome", outcome.word())
                            .text("sqlState", sqlState)
                            .number("rows", rows)
                            .number("millis", TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - started)));
        }
    }
}
