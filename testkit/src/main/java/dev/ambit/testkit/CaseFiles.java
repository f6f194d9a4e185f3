package dev.ambit.testkit;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.io.Resources;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.stream.Stream;

/** Reads this package's resources, in which a new case is one more line. */
final class CaseFiles {
    private CaseFiles() {}

    /** Without comments and blank lines. */
    static Stream<String> lines(String name) {
        return text(name).lines().filter(line -> !line.isBlank() && !line.startsWith("--"));
    }

    static String text(String name) {
        try {
            return Resources.toString(Resources.getResource(CaseFiles.class, name), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
