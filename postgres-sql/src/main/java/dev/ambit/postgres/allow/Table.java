package dev.ambit.postgres.allow;

import com.google.common.base.Splitter;
import com.google.common.io.Resources;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.List;

/** Reads one of this package's tables. */
final class Table {
    private Table() {}

    /** Its lines, without comments and blank ones. */
    static List<String> lines(String name) {
        try {
            return Resources.readLines(Resources.getResource(Table.class, name), StandardCharsets.UTF_8).stream()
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
