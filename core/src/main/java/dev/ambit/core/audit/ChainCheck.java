package dev.ambit.core.audit;

import com.google.common.collect.Comparators;
import com.google.common.hash.HashFunction;
import dev.ambit.core.model.AuditModel;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Follows the chain through the audit's files, up to its first break. It keeps one line in memory at a time. */
public final class ChainCheck {
    /**
     * What was found.
     *
     * @param fault the first break, if there is one
     * @param notes what the check could not vouch for
     */
    public record Report(
            long records, String lastHash, @Nullable String fault, List<String> notes) {}

    /** Two processes that overlapped at an upgrade may be so far out of order. */
    private static final Duration CLOCK_SLACK = Duration.ofSeconds(1);

    private final AuditModel model;
    private static final HashFunction NO_KEY = Seal.hashing("");
    private final List<HashFunction> keys;
    private final List<String> notes = new ArrayList<>();
    private final Set<String> awaited = new HashSet<>();
    private Link last = Link.START;
    private long sealed;
    private long unsealed;
    private long torn;
    private boolean isKeyed;
    private Instant latestUnsealed = Instant.MIN;
    private @Nullable String fault;

    private ChainCheck(AuditModel model) {
        this.model = model;
        this.keys = Stream.concat(Stream.of(model.key()), model.formerKeys().stream())
                .map(Seal::hashing)
                .toList();
    }

    /**
     * Checks the files.
     *
     * @param audit the file that is written to, if {@code files} are all that are kept of it
     * @param expected the hash of a record that must be among them, if one is known
     */
    public static Report run(AuditModel model, AuditFiles files, @Nullable Path audit, @Nullable String expected)
            throws IOException {
        ChainCheck check = new ChainCheck(model);
        // The head is read first, since a server may write meanwhile.
        Optional<Link> head = audit == null ? Optional.empty() : HeadFile.peek(audit);
        head.map(Link::hash).ifPresent(check.awaited::add);
        Optional.ofNullable(expected).ifPresent(check.awaited::add);
        files.read(check::follow);
        if (check.fault == null) {
            check.fault = check.faultAtEnd(head, expected);
        }
        check.noteGaps(head.isPresent());
        return new Report(check.sealed, check.last.hash(), check.fault, check.notes);
    }

    private boolean follow(Path file, long number, String line) {
        String why = Seal.of(line).map(seal -> follow(seal, line)).orElseGet(() -> passOver(line));
        if (!why.isEmpty()) {
            fault = file + ", line " + number + ": " + why;
        }
        return fault == null;
    }

    /** Says why a line breaks the chain; empty if it does not. */
    private String follow(Seal seal, String line) {
        long seq = seal.link().seq();
        if (keys.stream().noneMatch(key -> seal.fits(line, key))) {
            return seal.fits(line, NO_KEY)
                    ? "it is sealed without a key. If it is older than audit.key, add \"\" to audit.formerKeys"
                    : "it was changed" + (sealed == 0 ? ", or sealed with another key" : "");
        }
        boolean wasKeyed = isKeyed;
        isKeyed = !model.key().isEmpty() && !(model.formerKeys().contains("") && seal.fits(line, NO_KEY));
        if (wasKeyed && !isKeyed) {
            return "it is sealed without a key, after a record that has one";
        } else if (sealed == 0 && timeOf(line).plus(CLOCK_SLACK).isBefore(latestUnsealed)) {
            return "a record without a seal stands before it, and is newer";
        } else if (sealed == 0 && unsealed == 0 && seal.opensFile() && seq > 1) {
            notes.add("the files that held the first " + (seq - 1) + " records are not here");
        } else if (seq > last.seq() + 1) {
            return seq == last.seq() + 2
                    ? "record " + (seq - 1) + " is missing before it"
                    : "records " + (last.seq() + 1) + " to " + (seq - 1) + " are missing before it";
        } else if (seq <= last.seq()) {
            return "record " + seq + " stands after record " + last.seq();
        } else if (!seal.prev().equals(last.hash())) {
            return "the record before it was replaced";
        }
        last = seal.link();
        awaited.remove(last.hash());
        sealed++;
        return "";
    }

    private String passOver(String line) {
        if (AuditLines.parse(line).isEmpty()) {
            torn++;
        } else if (sealed > 0) {
            return "it has no seal, so it was added or changed";
        } else {
            unsealed++;
            latestUnsealed = Comparators.max(latestUnsealed, timeOf(line));
        }
        return "";
    }

    private static Instant timeOf(String line) {
        return AuditLines.parse(line).flatMap(AuditLines::timeOf).orElse(Instant.EPOCH);
    }

    private @Nullable String faultAtEnd(Optional<Link> head, @Nullable String expected) {
        if (head.isPresent() && awaited.contains(head.get().hash())) {
            return "the end is missing or was replaced: " + head.get().seq()
                    + " records were written, and the last one here is number " + last.seq();
        } else if (expected != null && awaited.contains(expected)) {
            return "no record has the hash " + expected;
        }
        return sealed + unsealed > 0 && !model.key().isEmpty() && !isKeyed
                ? "the model has audit.key, and no record is sealed with a key"
                : null;
    }

    private void noteGaps(boolean hasHead) {
        if (unsealed > 0) {
            notes.add(unsealed + " records are older than the chain, so nothing vouches for them");
        }
        if (torn > 0) {
            notes.add(torn + " lines are not whole records, as a full disk leaves them");
        }
        if (!hasHead && sealed > 0) {
            notes.add("without the head file, records that were cut off the end would not show");
        }
    }
}
