package dev.ambit.agent.tools;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.google.common.collect.Lists;
import dev.ambit.agent.QueryResult;
import dev.ambit.core.text.Printable;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A result for a language model, which must be able to tell a part from the whole. */
final class MarkdownTable {
    static final int MOST_BYTES = 16_000;

    private static final int LONGEST_CELL = 500;
    private static final int LONGEST_SQL = 1500;

    private MarkdownTable() {}

    static String of(QueryResult result) {
        StringBuilder text = new StringBuilder(line(Lists.transform(result.columns(), QueryResult.Column::name)))
                .append(line(Collections.nCopies(result.columns().size(), "---")));
        int bytes = size(text);
        if (bytes > MOST_BYTES) {
            return "The result has too many columns to show. Select fewer.\n";
        }
        int shown = 0;
        for (List<@Nullable String> row : result.rows()) {
            String line = line(row);
            bytes += size(line);
            if (bytes > MOST_BYTES) {
                break;
            }
            text.append(line);
            shown++;
        }
        boolean cut = result.truncated() || shown < result.rows().size();
        String count = shown + (shown == 1 ? " row" : " rows");
        text.append('\n')
                .append(
                        cut
                                ? "The result was cut after " + count
                                        + "; there are more. For totals, aggregate in SQL."
                                : count + "; that is all.");
        result.notices().forEach(notice -> text.append("\nNotice: ").append(notice));
        result.columns()
                .forEach(column -> Optional.ofNullable(column.format())
                        .ifPresent(format -> text.append("\nShow " + column.name() + " as " + format.words() + ".")));
        if (result.paths() != null) {
            result.paths().forEach(path -> text.append("\nPath: ").append(path));
            text.append("\nSQL: ").append(Printable.shortened(result.sql().replace('\n', ' '), LONGEST_SQL));
        }
        return text.append('\n').toString();
    }

    private static String line(List<? extends @Nullable String> cells) {
        return cells.stream()
                .map(cell -> cell == null
                        ? "NULL"
                        : Printable.shortened(cell, LONGEST_CELL).replace("|", "\\|"))
                .collect(joining(" | ", "| ", " |\n"));
    }

    private static int size(CharSequence text) {
        return text.toString().getBytes(UTF_8).length;
    }
}
