package dev.ambit.internal.audit;

import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.PosixFilePermissions;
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

    private final Path path;
    private @Nullable OutputStream stream;
    private @Nullable Object openedKey;
    private boolean torn;

    FileSink(Path path) {
        this.path = path;
    }

    @Override
    public boolean isOn() {
        return true;
    }

    @Override
    public synchronized void write(byte[] line) throws IOException {
        OutputStream out = current();
        try {
            // A write that failed may have left half a line.
            if (torn && Files.size(path) > 0) {
                out.write('\n');
            }
            out.write(line);
            torn = false;
        } catch (IOException e) {
            torn = true;
            close();
            throw e;
        }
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
    private OutputStream current() throws IOException {
        if (stream == null || !Objects.equals(key(), openedKey)) {
            close();
            boolean isNew = Files.notExists(path);
            stream = new FileOutputStream(path.toFile(), true);
            openedKey = key();
            // Callers' SQL and the policies' text are not for every user of the machine.
            if (isNew && path.getFileSystem().supportedFileAttributeViews().contains("posix")) {
                Files.setPosixFilePermissions(path, PosixFilePermissions.fromString("rw-r-----"));
            }
        }
        return stream;
    }

    private @Nullable Object key() throws IOException {
        try {
            return Files.readAttributes(path, BasicFileAttributes.class).fileKey();
        } catch (NoSuchFileException e) {
            return null;
        }
    }
}
