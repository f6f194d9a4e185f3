package dev.ambit.postgres.allow;

import com.google.common.base.Splitter;
import com.google.common.io.Resources;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.List;

/** Reads a table of facts that is kept as a resource. */
public final class TextTable {
    private TextTable() {}

    /** The lines of the resource beside {@code owner}, without comments and blank ones. */
    public static List<String> lines(Class<?> owner, String name) {
        try {
            return Resources.readLines(Resources.getResource(owner, name), StandardCharsets.UTF_8).stream()
                    .filter(line -> !line.isBlank() && !line.startsWith("#"))
                    .toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static List<String> split(String text, char separator) {
        return Splitter.on(separator).omitEmptyStrings().splitToList(text);
    }
}
