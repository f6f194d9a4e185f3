package dev.ambit.core.audit;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.google.common.base.Strings;
import com.google.common.util.concurrent.Uninterruptibles;
import java.io.Closeable;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.channels.FileLock;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.PosixFilePermission;
import java.time.Duration;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A small file beside the audit that holds the last {@link Link}. It carries the chain across rotation, and its lock lets one process
 * append at a time. It is used through calls that an interrupt does not end, since an interrupted caller would close it for all.
 */
final class HeadFile implements Closeable {
    private static final Duration LONGEST_WAIT = Duration.ofSeconds(10);
    private static final Duration PAUSE = Duration.ofNanos(200_000);
    private static final int DIGITS = 18;
    private static final Pattern FORM = Pattern.compile("(\\d{" + DIGITS + "}) ([0-9a-f]{64})\n");
    private static final int BYTES = DIGITS + 66;

    private final Path path;
    private final RandomAccessFile file;
    private final @Nullable Object fileKey;

    private HeadFile(Path path) throws IOException {
        this.path = path;
        this.file = new RandomAccessFile(path.toFile(), "rw");
        this.fileKey = keyOf(path);
    }

    /** A new one is for all who may write the audit. */
    static HeadFile open(Path audit) throws IOException {
        Path path = beside(audit);
        boolean isNew = Files.notExists(path);
        HeadFile head = new HeadFile(path);
        if (isNew && path.getFileSystem().supportedFileAttributeViews().contains("posix")) {
            Set<PosixFilePermission> permissions = Files.getPosixFilePermissions(audit);
            permissions.addAll(Set.of(PosixFilePermission.OWNER_READ, PosixFilePermission.OWNER_WRITE));
            Files.setPosixFilePermissions(path, permissions);
        }
        return head;
    }

    /** For a reader, who takes no lock. */
    static Optional<Link> peek(Path audit) throws IOException {
        return Files.exists(beside(audit)) ? parse(Files.readString(beside(audit), ISO_8859_1)) : Optional.empty();
    }

    /** The name begins with a dot, so that a pattern for the audit's files does not rotate it too. */
    static Path beside(Path audit) {
        return audit.resolveSibling("." + audit.getFileName() + ".head");
    }

    /** Whether it was deleted, so that other processes use another. */
    boolean isReplaced() throws IOException {
        return Files.notExists(path) || !Objects.equals(fileKey, keyOf(path));
    }

    FileLock lock() throws IOException {
        long since = System.nanoTime();
        while (true) {
            FileLock lock = file.getChannel().tryLock();
            if (lock != null) {
                return lock;
            } else if (System.nanoTime() - since > LONGEST_WAIT.toNanos()) {
                throw new IOException(
                        "another process has held the audit's lock for " + LONGEST_WAIT.toSeconds() + " s");
            }
            Uninterruptibles.sleepUninterruptibly(PAUSE);
        }
    }

    Link read() throws IOException {
        byte[] bytes = new byte[BYTES];
        file.seek(0);
        return file.read(bytes) == BYTES ? parse(new String(bytes, ISO_8859_1)).orElse(Link.START) : Link.START;
    }

    void write(Link link) throws IOException {
        file.seek(0);
        file.write((Strings.padStart(Long.toString(link.seq()), DIGITS, '0') + " " + link.hash() + "\n")
                .getBytes(ISO_8859_1));
    }

    @Override
    public void close() throws IOException {
        file.close();
    }

    private static @Nullable Object keyOf(Path path) throws IOException {
        return Files.readAttributes(path, BasicFileAttributes.class).fileKey();
    }

    private static Optional<Link> parse(String text) {
        Matcher head = FORM.matcher(text);
        return head.matches() ? Optional.of(new Link(Long.parseLong(head.group(1)), head.group(2))) : Optional.empty();
    }
}
