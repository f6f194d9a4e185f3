package dev.ambit.cli;

import static java.util.Objects.requireNonNullElse;

import dev.ambit.Result;
import dev.ambit.core.text.Printable;
import java.io.IOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jline.utils.AttributedString;

/** A table for the terminal. It holds its rows to measure them, so it is given previews only. */
final class TableFormat {
    /** One long value does not make every line that long. */
    private static final int WIDEST_PADDING = 200;

    private TableFormat() {}

    static void write(Result result, Writer out) throws IOException {
        List<Result.Column> columns = result.columns();
        List<String> header =
                columns.stream().map(column -> Printable.line(column.label())).toList();
        int[] widths = header.stream().mapToInt(TableFormat::width).toArray();
        List<List<String>> rows = new ArrayList<>();
        while (result.next()) {
            List<String> row = new ArrayList<>();
            for (int i = 0; i < widths.length; i++) {
                row.add(Printable.line(requireNonNullElse(Format.text(result, i, columns.get(i)), "NULL")));
                widths[i] = Math.max(widths[i], Math.min(width(row.get(i)), WIDEST_PADDING));
            }
            rows.add(row);
        }
        String rule = IntStream.of(widths)
                .mapToObj(width -> "-".repeat(width + 2))
                .collect(Collectors.joining("+", "+", "+\n"));
        out.write(rule + line(header, columns, widths) + rule);
        for (List<String> row : rows) {
            out.write(line(row, columns, widths));
        }
        out.write((rows.isEmpty() ? "" : rule) + footer(rows.size(), result.isTruncated()) + "\n");
    }

    private static String line(List<String> cells, List<Result.Column> columns, int[] widths) {
        StringBuilder line = new StringBuilder("|");
        for (int i = 0; i < widths.length; i++) {
            String padding = " ".repeat(Math.max(0, widths[i] - width(cells.get(i))));
            line.append(' ')
                    .append(Format.isNumeric(columns.get(i)) ? padding + cells.get(i) : cells.get(i) + padding)
                    .append(" |");
        }
        return line.append('\n').toString();
    }

    private static String footer(int rows, boolean truncated) {
        String count = rows + (rows == 1 ? " row" : " rows");
        return truncated
                ? "(only the first " + count + "; there are more, which --format csv gives)"
                : "(" + count + ")";
    }

    /** The terminal cells that a printable line takes: two for a Chinese character, none for a combining accent. */
    static int width(String line) {
        return new AttributedString(line).columnLength();
    }
}
