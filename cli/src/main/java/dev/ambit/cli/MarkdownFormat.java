package dev.ambit.cli;

import static java.util.Objects.requireNonNullElse;

import dev.ambit.Result;
import dev.ambit.core.text.Printable;
import java.io.IOException;
import java.io.Writer;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** A GitHub table in which values stay text: none becomes a link, an image, HTML or another cell. */
final class MarkdownFormat {
    /** An underscore inside a word is no markup. */
    private static final Pattern MARKUP =
            Pattern.compile("[\\\\`*\\[\\]<>|~&$]|(?<![\\p{L}\\p{N}])_|_(?![\\p{L}\\p{N}])");

    private MarkdownFormat() {}

    static void write(Result result, Writer out) throws IOException {
        List<Result.Column> columns = result.columns();
        out.write(line(columns.stream().map(column -> asText(column.label())).toList()));
        out.write(line(columns.stream()
                .map(column -> Format.isNumeric(column) ? "---:" : "---")
                .toList()));
        while (result.next()) {
            out.write(line(IntStream.range(0, columns.size())
                    .mapToObj(i -> asText(requireNonNullElse(Format.text(result, i, columns.get(i)), "NULL")))
                    .toList()));
        }
    }

    private static String line(List<String> cells) {
        return "| " + String.join(" | ", cells) + " |\n";
    }

    private static String asText(String text) {
        return Printable.line(MARKUP.matcher(text).replaceAll("\\\\$0"));
    }
}
