package dev.ambit.core.audit;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Streams the records that a filter admits. A query's two records come as one: its {@code start}, with what its {@code end} adds. */
public final class AuditSearch {
    /** Bounds the memory for queries that await their end, which those of a killed process never get. */
    private static final long MOST_WAITING_BYTES = 8 << 20;

    private static final List<String> OF_THE_END = List.of("outcome", "sqlState", "rows", "millis");

    /** Takes each record that is found, as one line of JSON. */
    public interface Finds {
        void accept(String json) throws IOException;
    }

    private final AuditFilter filter;
    private final Finds finds;

    /** The lines of queries that have started and not ended, by id, the oldest first. */
    private final Map<String, String> waiting = new LinkedHashMap<>();

    private long waitingBytes;
    private long found;

    private AuditSearch(AuditFilter filter, Finds finds) {
        this.filter = filter;
        this.finds = finds;
    }

    /** Gives how many were found. */
    public static long run(AuditFiles files, AuditFilter filter, Finds finds) throws IOException {
        AuditSearch search = new AuditSearch(filter, finds);
        files.read((file, number, line) -> {
            Optional<ObjectNode> record = AuditLines.parse(line);
            if (record.isPresent()) {
                search.take(record.get(), line);
            }
            return true;
        });
        search.giveUpWaiting(0);
        return search.found;
    }

    private void take(ObjectNode record, String line) throws IOException {
        String event = record.path("event").asText();
        String id = record.path("id").asText();
        if (event.equals("end")) {
            if (waiting.containsKey(id)) {
                ObjectNode start = endWaiting(id);
                give(start.setAll(record.retain(OF_THE_END)));
            }
        } else if (filter.admitsStart(record)) {
            if (!event.equals("start")) {
                give(record);
            } else if (waiting.putIfAbsent(id, line) == null) {
                waitingBytes += line.length();
                giveUpWaiting(MOST_WAITING_BYTES);
            }
        }
    }

    /** Gives the oldest queries without an outcome, until no more than so many bytes wait. The latest may be longer by itself. */
    private void giveUpWaiting(long mostBytes) throws IOException {
        while (waitingBytes > mostBytes && (mostBytes == 0 || waiting.size() > 1)) {
            give(endWaiting(waiting.keySet().iterator().next()));
        }
    }

    private ObjectNode endWaiting(String id) {
        String line = requireNonNull(waiting.remove(id));
        waitingBytes -= line.length();
        return AuditLines.parse(line).orElseThrow();
    }

    private void give(ObjectNode record) throws IOException {
        if (filter.admitsOutcome(record)) {
            found++;
            finds.accept(record.remove(List.of("opensFile", "prev", "hash")).toString());
        }
    }
}
