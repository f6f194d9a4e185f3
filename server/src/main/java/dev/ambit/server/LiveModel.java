package dev.ambit.server;

import dev.ambit.error.AmbitException;
import dev.ambit.internal.engine.Engine;
import dev.ambit.internal.model.ModelDocument;
import dev.ambit.server.settings.ServerLimits;
import dev.ambit.server.signin.Passwords;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The latest good version of the model's file. Results that are open when it changes are read to their end. */
public final class LiveModel implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(LiveModel.class);

    /** A refused file is tried again, since the cause may lie in the database. */
    private static final Duration RETRY = Duration.ofSeconds(30);

    /** Time for a request that has just taken the old engine to start its query. */
    private static final Duration HANDOVER = Duration.ofSeconds(30);

    private record Retired(Engine engine, Instant since) {}

    /** {@code document} is null if the file is not even JSON. */
    private record Failure(@Nullable ModelDocument document, Instant when) {}

    private final Passwords passwords = new Passwords();
    private final List<Retired> retired = new CopyOnWriteArrayList<>();
    private final Consumer<ModelDocument> otherSections;
    private volatile Edition current;
    private volatile @Nullable Failure failure;
    private volatile boolean stopping;

    /** {@code otherSections} throws if a section that an entrance reads is wrong. */
    LiveModel(ModelDocument document, Consumer<ModelDocument> otherSections) {
        this.otherSections = otherSections;
        this.current = open(document);
    }

    public Edition current() {
        return current;
    }

    public Engine engine() {
        return current.engine();
    }

    public ServerLimits limits() {
        return current.settings().limits();
    }

    public boolean isStopping() {
        return stopping;
    }

    /** Whether the file holds a model that could not be put in force. */
    boolean isStale() {
        return failure != null;
    }

    int runningQueries() {
        return engines().mapToInt(Engine::runningQueries).sum();
    }

    /** Compares contents and not times, which a mounted volume or a swapped link may leave unchanged. */
    synchronized void refresh() {
        closeRetired();
        ModelDocument document = null;
        try {
            document = ModelDocument.read(
                    current.document().file(), current.document().environment());
            if (document.equals(current.document())) {
                failure = null;
            } else if (!stopping && !failedLately(document)) {
                Edition old = current;
                current = open(document);
                failure = null;
                retired.add(new Retired(old.engine(), Instant.now()));
                LOG.info(
                        "The model was reloaded; its digest is {}",
                        engine().model().digest());
            }
        } catch (AmbitException e) {
            if (!failedLately(document)) {
                failure = new Failure(document, Instant.now());
                LOG.error("THE MODEL WAS NOT RELOADED, and the last good one stays in force: {}", e.getMessage());
            }
        }
    }

    synchronized void drain() {
        stopping = true;
        engines().forEach(Engine::drain);
    }

    @Override
    public synchronized void close() {
        stopping = true;
        engines().forEach(Engine::close);
    }

    private Edition open(ModelDocument document) {
        otherSections.accept(document);
        return Edition.open(document, passwords);
    }

    private boolean failedLately(@Nullable ModelDocument document) {
        Failure last = failure;
        return last != null && Objects.equals(last.document(), document) && !hasPassed(RETRY, last.when());
    }

    /** A result may not outlive its policy for longer than it may lie idle. */
    private void closeRetired() {
        for (Retired old : List.copyOf(retired)) {
            if (hasPassed(
                    old.engine().runningQueries() == 0 ? HANDOVER : HANDOVER.plus(limits().idle()), old.since())) {
                old.engine().close();
                retired.remove(old);
            }
        }
    }

    private Stream<Engine> engines() {
        return Stream.concat(Stream.of(engine()), retired.stream().map(Retired::engine));
    }

    private static boolean hasPassed(Duration time, Instant since) {
        return since.plus(time).isBefore(Instant.now());
    }
}
