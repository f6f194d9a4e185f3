package dev.ambit.cli;

import dev.ambit.Result;
import dev.ambit.core.text.Csv;
import dev.ambit.source.value.ValueType;
import java.io.IOException;
import java.io.Writer;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The ways to print a result. */
enum Format {
    TABLE,
    CSV,
    JSON,
    MARKDOWN;

    void write(Result result, Writer out) throws IOException {
        switch (this) {
            case TABLE -> TableFormat.write(result, out);
            case CSV -> writeCsv(result, out);
            case JSON -> JsonFormat.write(result, out);
            case MARKDOWN -> MarkdownFormat.write(result, out);
        }
    }

    static boolean isNumeric(Result.Column column) {
        return Number.class.isAssignableFrom(column.javaClass());
    }

    /** Whether a value is a number by its type, and not NaN or an infinity. */
    static boolean isNumber(Result.Column column, String text) {
        return isNumeric(column) && Csv.isFinite(text);
    }

    /** The source's text, but with booleans spelled out. */
    static @Nullable String text(Result result, int index, Result.Column column) {
        String text = result.text(index);
        return text != null && column.javaClass() == Boolean.class ? String.valueOf(ValueType.isTrue(text)) : text;
    }

    private static void writeCsv(Result result, Writer out) throws IOException {
        List<Result.Column> columns = result.columns();
        Csv csv = new Csv(out, columns.stream().map(Result.Column::label).toList());
        while (result.next()) {
            for (int i = 0; i < columns.size(); i++) {
                String text = text(result, i, columns.get(i));
                // A lone NULL would be a blank line, which the programs down a pipe skip.
                csv.cell(text == null && columns.size() == 1 ? "" : text, isNumeric(columns.get(i)));
            }
            csv.endRow();
        }
    }
}
