package dev.ambit.core.audit;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.google.common.io.MoreFiles;
import dev.ambit.error.AmbitException;
import dev.ambit.error.SqlState;
import java.io.BufferedReader;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import java.util.zip.ZipException;

/** The audit's file and those that were rotated away from it, which may be compressed with gzip. */
public final class AuditFiles {
    private static final Pattern OTHER_COMPRESSION = Pattern.compile(".*\\.(xz|zst|bz2|lz4|zip)");
    private static final Pattern TIME = Pattern.compile("\"time\":\"([0-9T:.-]+)Z\"");

    /** Takes one line, without its newline and with one character for each byte. It returns false to stop the reading. */
    interface LineReader {
        boolean read(Path file, long number, String line) throws IOException;
    }

    /** What a file's first record says of its place. One from before the chain has the number 0. */
    private record Opening(Path file, long seq, String time) {}

    private final List<Path> files;

    private AuditFiles(List<Path> files) {
        this.files = files;
    }

    /** For {@code audit.jsonl}, also such as {@code audit.jsonl.1}, {@code audit.jsonl-20270131.gz} and {@code audit-2027-01-31.jsonl}. */
    public static AuditFiles around(Path audit) throws IOException {
        String name = audit.getFileName().toString();
        Pattern family = Pattern.compile(Pattern.quote(name) + "([._-]([0-9].*|old|gz))?|"
                + Pattern.quote(MoreFiles.getNameWithoutExtension(audit)) + "[._-][0-9][0-9T._-]*\\."
                + Pattern.quote(MoreFiles.getFileExtension(audit)) + "(\\.gz)?");
        try (Stream<Path> folder = Files.list(audit.toAbsolutePath().getParent())) {
            List<Path> found = folder.filter(file ->
                            family.matcher(file.getFileName().toString()).matches() && Files.isRegularFile(file))
                    .toList();
            if (found.isEmpty()) {
                throw new AmbitException(SqlState.IO_ERROR, "there is no audit at " + audit);
            }
            return of(found);
        }
    }

    /** They may be given in any order. */
    public static AuditFiles of(List<Path> files) throws IOException {
        List<Opening> openings = new ArrayList<>();
        for (Path file : files) {
            read(file, (same, number, line) -> {
                Matcher time = TIME.matcher(line);
                boolean isRecord = line.endsWith("}") && time.find();
                if (isRecord) {
                    openings.add(new Opening(
                            file, Seal.of(line).map(seal -> seal.link().seq()).orElse(0L), time.group(1)));
                }
                return !isRecord;
            });
        }
        List<Path> ordered = new ArrayList<>(openings.stream()
                .sorted(Comparator.comparingLong(Opening::seq).thenComparing(Opening::time))
                .map(Opening::file)
                .toList());
        for (Path file : files) {
            if (!ordered.contains(file)) {
                if (OTHER_COMPRESSION.matcher(file.toString()).matches()) {
                    throw new AmbitException(SqlState.IO_ERROR, file + " cannot be read")
                            .withHint("Of compressed files, only gzip's are read. Unpack it.");
                }
                ordered.add(file);
            }
        }
        return new AuditFiles(ordered);
    }

    public int count() {
        return files.size();
    }

    /** The oldest first. */
    void read(LineReader reader) throws IOException {
        for (Path file : files) {
            if (!read(file, reader)) {
                return;
            }
        }
    }

    private static boolean read(Path file, LineReader reader) throws IOException {
        try (InputStream bytes = Files.newInputStream(file);
                BufferedReader lines = new BufferedReader(new InputStreamReader(
                        file.toString().endsWith(".gz") ? new GZIPInputStream(bytes) : bytes, ISO_8859_1))) {
            long number = 0;
            for (String line = lines.readLine(); line != null; line = lines.readLine()) {
                if (!reader.read(file, ++number, line)) {
                    return false;
                }
            }
            return true;
        } catch (ZipException | EOFException e) {
            throw new AmbitException(SqlState.IO_ERROR, file + " is not a whole gzip file");
        }
    }
}
