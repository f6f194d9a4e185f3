package dev.ambit.server;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.ambit.core.AuditTrail;
import dev.ambit.core.Engine;
import dev.ambit.core.EngineHealth;
import dev.ambit.core.QueryObserver;
import dev.ambit.core.Refusals;
import dev.ambit.core.model.ModelDocument;
import dev.ambit.error.AmbitException;
import dev.ambit.error.SqlState;
import dev.ambit.server.settings.ServerLimits;
import dev.ambit.server.settings.ServerSettings;
import dev.ambit.server.signin.SignInMemory;
import java.time.Duration;
import java.time.Instant;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The latest good version of the model's file. Results that are open when it changes are read to their end.
 *
 * <p>Only the source can tell whether a changed version is good. Until it has, nobody is served: the change may be one
 * that takes access away.
 */
public final class LiveModel implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(LiveModel.class);

    /** A refused file is tried again, since the cause may lie in the database. */
    private static final Duration RETRY = Duration.ofSeconds(30);

    /** Between tries to reach the source, while no request prompts one. */
    private static final Duration RECONNECT = Duration.ofSeconds(5);

    /** How long a request waits while another thread opens a changed model. */
    private static final Duration LONGEST_WAIT = Duration.ofSeconds(10);

    /** Time for a request that has just taken the old engine to start its query. */
    private static final Duration HANDOVER = Duration.ofSeconds(30);

    private static final Set<String> UNREACHED = Set.of(SqlState.CONNECTION_FAILURE, SqlState.TOO_MANY_CONNECTIONS);

    private record Retired(Engine engine, Instant since) {}

    /** {@code document} is null if the file is not even JSON. */
    private record Failure(@Nullable ModelDocument document, Instant when) {}

    /** The last try to open a changed model, which did not reach the source. */
    private record Outage(AmbitException error, Instant triedAt) {}

    private final SignInMemory signIns = new SignInMemory();
    private final List<Retired> retired = new CopyOnWriteArrayList<>();
    private final Consumer<ModelDocument> otherSections;
    private final QueryObserver observer;
    private final Lock changing = new ReentrantLock();

    /** The versions that the source has yet to judge, the latest first. If one is broken, the one before it counts. */
    private final Deque<ModelDocument> awaited = new ConcurrentLinkedDeque<>();

    private volatile LoadedModel current;
    private volatile @Nullable Failure failure;
    private volatile @Nullable Outage outage;
    private volatile boolean stopping;
    private long savedAt;

    /** {@code otherSections} throws if a section that an entrance reads is wrong. */
    LiveModel(ModelDocument document, Consumer<ModelDocument> otherSections, QueryObserver observer) {
        this.observer = observer;
        this.otherSections = otherSections;
        this.savedAt = document.file().toFile().lastModified();
        this.current = open(document);
    }

    /** Throws while a changed model cannot be opened for want of the source. */
    public LoadedModel current() {
        if (!awaited.isEmpty()) {
            catchUp();
        }
        return current;
    }

    /** Throws like {@link #current()}. */
    public Engine engine() {
        return current().engine();
    }

    /** Those of the last good model. It never waits or throws. */
    public ServerSettings settings() {
        return current.settings();
    }

    /** Never waits or throws. */
    public ServerLimits limits() {
        return settings().limits();
    }

    public boolean isStopping() {
        return stopping;
    }

    /** Whether the file holds a model that could not be put in force. */
    boolean isStale() {
        return failure != null || outage != null;
    }

    /** That of the last good model. It never waits or throws. */
    EngineHealth health() {
        return current.engine().health();
    }

    /** That of the last good model. It never waits or throws. */
    AuditTrail audit() {
        return current.engine().audit();
    }

    int poolSize() {
        return current.engine().model().source().poolSize();
    }

    int runningQueries() {
        return engines().mapToInt(engine -> engine.health().runningQueries()).sum();
    }

    void refresh() {
        locked(() -> {
            closeRetired();
            if (!stopping) {
                readFile();
                openAwaitedUnlessTriedSince(Instant.now().minus(RECONNECT));
            }
        });
    }

    void drain() {
        locked(() -> {
            stopping = true;
            engines().forEach(Engine::drain);
        });
    }

    @Override
    public void close() {
        locked(() -> {
            stopping = true;
            engines().forEach(Engine::close);
        });
    }

    /** Compares contents and not times, which a mounted volume or a swapped link may leave unchanged. */
    private void readFile() {
        ModelDocument document;
        try {
            document = ModelDocument.read(
                    current.document().file(), current.document().environment());
        } catch (AmbitException e) {
            noteBroken(null, e);
            return;
        }
        if (wasSavedAgain(document) && isBehindSchema()) {
            awaited.push(document);
        } else if (document.equals(current.document())) {
            awaited.clear();
            failure = null;
            outage = null;
        } else if (!isKnownAsBroken(document) && !document.equals(awaited.peek())) {
            awaited.push(document);
        } else if (isKnownAsBroken(document) && !failedLately(document)) {
            retryBroken(document);
        }
    }

    /** To save the file unchanged is how an administrator accepts a change of the source's schema. */
    private boolean wasSavedAgain(ModelDocument document) {
        long before = savedAt;
        savedAt = document.file().toFile().lastModified();
        return savedAt != before && document.equals(current.document());
    }

    private boolean isBehindSchema() {
        try {
            return current.engine().health().isBehindSchema();
        } catch (AmbitException unreached) {
            return false;
        }
    }

    /** The last good model serves meanwhile, unless the source is lost: the fault may have been mended in it. */
    private void retryBroken(ModelDocument document) {
        if (!tryToOpen(document)) {
            failure = null;
            awaited.push(document);
        }
    }

    /** Has a request try the source itself, so that users are served as soon as it is back. */
    private void catchUp() {
        Instant arrival = Instant.now();
        if (!Uninterruptibles.tryLockUninterruptibly(changing, LONGEST_WAIT)) {
            throw notLoaded();
        }
        try {
            openAwaitedUnlessTriedSince(arrival);
            if (!awaited.isEmpty()) {
                throw notLoaded();
            }
        } finally {
            changing.unlock();
        }
    }

    private void openAwaitedUnlessTriedSince(Instant time) {
        Outage last = outage;
        if (!stopping && (last == null || last.triedAt().isBefore(time))) {
            while (!awaited.isEmpty() && tryToOpen(awaited.element())) {
                awaited.poll();
            }
        }
    }

    /** Puts a version in force or finds it broken. False if the source could not be asked. */
    private boolean tryToOpen(ModelDocument document) {
        Instant start = Instant.now();
        try {
            putInForce(open(document));
        } catch (RuntimeException e) {
            AmbitException error = Refusals.of(e);
            if (UNREACHED.contains(error.sqlState())) {
                if (outage == null) {
                    LOG.error(
                            "THE CHANGED MODEL CANNOT BE OPENED, and nobody is served until it can: {}",
                            error.reason());
                }
                outage = new Outage(error, start);
                return false;
            }
            noteBroken(document, error);
        }
        outage = null;
        return true;
    }

    private void putInForce(LoadedModel loaded) {
        LoadedModel old = current;
        current = loaded;
        awaited.clear();
        failure = null;
        retired.add(new Retired(old.engine(), Instant.now()));
        String before = old.engine().model().digest();
        String after = loaded.engine().model().digest();
        audit().modelLoaded(after, before);
        // Or nothing in the old audit would tell that it was moved or switched off.
        if (!Objects.equals(
                old.engine().model().audit().file(),
                loaded.engine().model().audit().file())) {
            old.engine().audit().modelLoaded(after, before);
        }
        LOG.info(
                "The model was reloaded; its digest is {}",
                loaded.engine().model().digest());
    }

    private void noteBroken(@Nullable ModelDocument document, AmbitException error) {
        if (!isKnownAsBroken(document)) {
            audit().modelRefused(error.sqlState());
        }
        if (!failedLately(document)) {
            failure = new Failure(document, Instant.now());
            LOG.error("THE MODEL WAS NOT RELOADED, and the last good one stays in force: {}", error.getMessage());
        }
    }

    private AmbitException notLoaded() {
        Outage last = outage;
        return last != null
                ? last.error()
                : new AmbitException(SqlState.NOT_READY, "a changed model is being loaded").withHint("Try again.");
    }

    private LoadedModel open(ModelDocument document) {
        otherSections.accept(document);
        return LoadedModel.open(document, signIns, observer);
    }

    private boolean isKnownAsBroken(@Nullable ModelDocument document) {
        Failure last = failure;
        return last != null && Objects.equals(last.document(), document);
    }

    private boolean failedLately(@Nullable ModelDocument document) {
        Failure last = failure;
        return last != null && isKnownAsBroken(document) && !hasPassed(RETRY, last.when());
    }

    /** A result may not outlive its policy for longer than it may lie idle. */
    private void closeRetired() {
        for (Retired old : List.copyOf(retired)) {
            if (hasPassed(
                    old.engine().health().runningQueries() == 0 ? HANDOVER : HANDOVER.plus(limits().idle()),
                    old.since())) {
                old.engine().close();
                retired.remove(old);
            }
        }
    }

    private Stream<Engine> engines() {
        return Stream.concat(Stream.of(current.engine()), retired.stream().map(Retired::engine));
    }

    private void locked(Runnable work) {
        changing.lock();
        try {
            work.run();
        } finally {
            changing.unlock();
        }
    }

    private static boolean hasPassed(Duration time, Instant since) {
        return since.plus(time).isBefore(Instant.now());
    }
}
