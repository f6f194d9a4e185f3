package dev.ambit.sql;

import com.google.common.base.Splitter;
import com.google.common.io.Resources;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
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

    /** The words of such a resource, by the heading in square brackets under which they stand. */
    public static Map<String, List<String>> sections(Class<?> owner, String name) {
        Map<String, List<String>> sections = new LinkedHashMap<>();
        List<String> current = new ArrayList<>();
        for (String line : lines(owner, name)) {
            if (line.startsWith("[")) {
                current = new ArrayList<>();
                sections.put(line.substring(1, line.length() - 1), current);
            } else {
                current.addAll(split(line, ' '));
            }
        }
        return sections;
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
