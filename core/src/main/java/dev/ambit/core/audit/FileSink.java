package dev.ambit.core.audit;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.google.common.hash.HashFunction;
import java.io.File;
import java.io.FileNotFoundException;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.RandomAccessFile;
import java.nio.channels.FileLock;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Appends each record to a file as the next link of its chain, which several processes can share. It writes to a stream and not to a
 * channel, which one interrupted caller would close for all.
 */
final class FileSink implements Sink {
    private static final Logger LOG = LoggerFactory.getLogger(FileSink.class);
    private static final int LEAST_ROOM = 4096;

    /** A file's lock belongs to the whole process, so the sinks of one process take turns by this. */
    private static final Object TURN = new Object();

    /** The latest key for each file. A query that began under an earlier model ends under it too, so that no key follows a later one. */
    private static final Map<Path, HashFunction> KEYS = new ConcurrentHashMap<>();

    private static final HashFunction NO_KEY = Seal.hashing("");

    private static final Executor AFTER_A_BURST =
            CompletableFuture.delayedExecutor(Burst.LENGTH.toMillis(), TimeUnit.MILLISECONDS);

    /** The sink that keeps its lock for a {@link Burst}, and has yet to write its head file. */
    private static @Nullable Kept kept;

    private record Kept(FileSink sink, HeadFile head, FileLock lock) {}

    private final Path path;
    private final Burst burst = new Burst(System.nanoTime());

    private @Nullable OutputStream stream;
    private @Nullable HeadFile head;
    private @Nullable Object openedKey;

    /** At this size the file is known to end with {@link #last}; -1 if there is no such size. */
    private long knownSize = -1;

    private Link last = Link.START;
    private boolean hasFailed;

    FileSink(Path path, String key) {
        this.path = path;
        if (!key.isEmpty()) {
            KEYS.put(path, Seal.hashing(key));
        }
    }

    @Override
    public boolean isOn() {
        return true;
    }

    @Override
    public void write(byte[] record) throws IOException {
        synchronized (TURN) {
            try {
                while (stream == null || !tryToAppend(stream, record)) {
                    open();
                }
                hasFailed = false;
            } catch (IOException e) {
                hasFailed = true;
                close();
                throw e;
            }
        }
    }

    @Override
    public boolean hasRoom() {
        synchronized (TURN) {
            try {
                if (stream == null || opened() == null) {
                    open();
                }
            } catch (IOException e) {
                close();
                return false;
            }
        }
        // A pipe or a terminal has no disk, and some file systems report no size.
        File file = path.toFile();
        return !file.isFile() || file.getTotalSpace() == 0 || file.getUsableSpace() >= LEAST_ROOM;
    }

    @Override
    @SuppressWarnings("try") // The resources are only there to be closed.
    public void close() {
        synchronized (TURN) {
            // Closing a file gives up every lock that the process has on it, whichever sink took it.
            endBurst();
            try (OutputStream audit = stream;
                    HeadFile beside = head) {
                stream = null;
                head = null;
            } catch (IOException e) {
                LOG.warn("Could not close the audit file", e);
            }
        }
    }

    /** False if the file was rotated away or deleted, so that no record goes there. */
    private boolean tryToAppend(OutputStream out, byte[] record) throws IOException {
        if (head == null || (kept != null && kept.sink == this)) {
            return append(out, record);
        }
        endBurst();
        HeadFile beside = head;
        FileLock lock = beside.lock();
        try {
            if (!append(out, record)) {
                return false;
            }
            beside.write(last);
            if (burst.beginsWith(System.nanoTime())) {
                AFTER_A_BURST.execute(FileSink::endBurst);
                kept = new Kept(this, beside, lock);
            }
            return true;
        } finally {
            if (kept == null) {
                lock.release();
            }
        }
    }

    @SuppressWarnings("try") // The lock is only there to be released.
    private static void endBurst() {
        synchronized (TURN) {
            Kept ended = kept;
            kept = null;
            if (ended != null) {
                try (FileLock lock = ended.lock) {
                    ended.head.write(ended.sink.last);
                } catch (IOException e) {
                    LOG.warn("Could not write the audit's head file", e);
                }
            }
        }
    }

    private boolean append(OutputStream out, byte[] record) throws IOException {
        BasicFileAttributes file = opened();
        if (file == null) {
            return false;
        }
        if (file.isRegularFile() && file.size() != knownSize) {
            if (head != null && head.isReplaced()) {
                return false;
            }
            if (knownSize >= 0) {
                burst.sawAnotherWriter(System.nanoTime());
            }
            knownSize = file.size();
            catchUp(out);
        }
        Seal.Sealed sealed = Seal.put(record, last, knownSize <= 0, KEYS.getOrDefault(path, NO_KEY));
        out.write(sealed.line());
        knownSize = Math.max(knownSize, 0) + sealed.line().length;
        last = sealed.link();
        return true;
    }

    /** Learns what other processes have written. One that failed may have left half a line, or a line that the head lacks. */
    private void catchUp(OutputStream out) throws IOException {
        String end = endOfFile();
        if (knownSize > 0 && !end.endsWith("\n")) {
            out.write('\n');
            knownSize++;
        }
        last = last.orLater(head == null ? Link.START : head.read())
                .orLater(Seal.of(end.strip()).map(Seal::link).orElse(Link.START));
    }

    private String endOfFile() throws IOException {
        try (RandomAccessFile file = new RandomAccessFile(path.toFile(), "r")) {
            byte[] end = new byte[(int) Math.min(file.length(), Seal.MOST_BYTES)];
            file.seek(file.length() - end.length);
            file.readFully(end);
            return new String(end, ISO_8859_1);
        } catch (FileNotFoundException mayOnlyBeWritten) {
            return hasFailed ? "" : "\n";
        }
    }

    private void open() throws IOException {
        close();
        boolean isNew = Files.notExists(path);
        stream = new FileOutputStream(path.toFile(), true);
        // Callers' SQL and the policies' text are not for every user of the machine.
        if (isNew && path.getFileSystem().supportedFileAttributeViews().contains("posix")) {
            Files.setPosixFilePermissions(path, PosixFilePermissions.fromString("rw-r-----"));
        }
        BasicFileAttributes file = Files.readAttributes(path, BasicFileAttributes.class);
        openedKey = file.fileKey();
        knownSize = -1;
        try {
            head = file.isRegularFile() ? HeadFile.open(path) : null;
        } catch (FileNotFoundException folderIsClosed) {
            LOG.warn(
                    "The audit's chain will break at a rotation, or if two processes write at once: {}",
                    folderIsClosed.getMessage());
        }
    }

    /** Null unless the path still names the file that is open. */
    private @Nullable BasicFileAttributes opened() throws IOException {
        try {
            BasicFileAttributes file = Files.readAttributes(path, BasicFileAttributes.class);
            return Objects.equals(file.fileKey(), openedKey) ? file : null;
        } catch (NoSuchFileException e) {
            return null;
        }
    }
}
