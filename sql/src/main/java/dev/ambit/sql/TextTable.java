package dev.ambit.sql;

import com.google.common.base.Splitter;
import com.google.common.io.Resources;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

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

    /** All the words of such a resource. */
    public static Set<String> words(Class<?> owner, String name) {
        return lines(owner, name).stream()
                .flatMap(line -> split(line, ' ').stream())
                .collect(Collectors.toUnmodifiableSet());
    }

    public static List<String> split(String text, char separator) {
        return Splitter.on(separator).omitEmptyStrings().splitToList(text);
    }
}
