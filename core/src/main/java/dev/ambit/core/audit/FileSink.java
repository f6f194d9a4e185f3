package dev.ambit.core.audit;

import com.google.common.util.concurrent.Uninterruptibles;
import java.io.File;
import java.io.FileNotFoundException;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Appends each line with one write, so that several processes can share a file. It is a stream and not a channel, which
 * one interrupted caller would close for all.
 */
final class FileSink implements Sink {
    private static final Logger LOG = LoggerFactory.getLogger(FileSink.class);
    private static final int LEAST_ROOM = 4096;
    private static final Duration LONGEST_WRITE = Duration.ofMillis(10);

    private final Path path;
    private @Nullable OutputStream stream;
    private @Nullable Object openedKey;

    /** At this size the file is known to end with a whole line. */
    private long wholeSize;

    private boolean hasFailed;

    FileSink(Path path) {
        this.path = path;
    }

    @Override
    public boolean isOn() {
        return true;
    }

    @Override
    public synchronized void write(byte[] lines) throws IOException {
        try {
            atStartOfLine().write(lines);
            wholeSize += lines.length;
            hasFailed = false;
        } catch (IOException e) {
            hasFailed = true;
            close();
            throw e;
        }
    }

    @Override
    public synchronized boolean hasRoom() {
        try {
            atStartOfLine();
        } catch (IOException e) {
            close();
            return false;
        }
        // A pipe or a terminal has no disk, and some file systems report no size.
        File file = path.toFile();
        return !file.isFile() || file.getTotalSpace() == 0 || file.getUsableSpace() >= LEAST_ROOM;
    }

    @Override
    public synchronized void close() {
        try {
            if (stream != null) {
                stream.close();
            }
        } catch (IOException e) {
            LOG.warn("Could not close the audit file", e);
        }
        stream = null;
    }

    /** Follows the name, so that no record goes to a file that was rotated away or deleted. */
    private OutputStream atStartOfLine() throws IOException {
        BasicFileAttributes file = attributes();
        if (stream == null || file == null || !Objects.equals(file.fileKey(), openedKey)) {
            close();
            stream = new FileOutputStream(path.toFile(), true);
            // Callers' SQL and the policies' text are not for every user of the machine.
            if (file == null
                    && path.getFileSystem().supportedFileAttributeViews().contains("posix")) {
                Files.setPosixFilePermissions(path, PosixFilePermissions.fromString("rw-r-----"));
            }
            file = Files.readAttributes(path, BasicFileAttributes.class);
            openedKey = file.fileKey();
            wholeSize = 0;
        }
        // A write that failed may have left half a line, be it this process's or that of another which shares the file.
        if (file.isRegularFile() && file.size() != wholeSize) {
            boolean isTorn = isTorn();
            if (isTorn) {
                stream.write('\n');
            }
            wholeSize = file.size() + (isTorn ? 1 : 0);
        }
        return stream;
    }

    private boolean isTorn() throws IOException {
        try (RandomAccessFile file = new RandomAccessFile(path.toFile(), "r")) {
            for (long size = file.length(); size > 0; size = file.length()) {
                file.seek(size - 1);
                if (file.read() == '\n') {
                    return false;
                }
                // Another process may be in the middle of its write.
                Uninterruptibles.sleepUninterruptibly(LONGEST_WRITE);
                if (file.length() == size) {
                    return true;
                }
            }
            return false;
        } catch (FileNotFoundException mayOnlyBeWritten) {
            return hasFailed;
        }
    }

    private @Nullable BasicFileAttributes attributes() throws IOException {
        try {
            return Files.readAttributes(path, BasicFileAttributes.class);
        } catch (NoSuchFileException e) {
            return null;
        }
    }
}
