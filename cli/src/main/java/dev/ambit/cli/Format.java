package dev.ambit.cli;

import dev.ambit.Result;
import java.io.IOException;
import java.io.Writer;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The ways to print a result. */
enum Format {
    TABLE,
    CSV,
    JSON,
    MARKDOWN;

    private static final Pattern FINITE = Pattern.compile("-?[0-9]+(\\.[0-9]+)?(e[-+]?[0-9]+)?");

    void write(Result result, Writer out) throws IOException {
        switch (this) {
            case TABLE -> TableFormat.write(result, out);
            case CSV -> CsvFormat.write(result, out);
            case JSON -> JsonFormat.write(result, out);
            case MARKDOWN -> MarkdownFormat.write(result, out);
        }
    }

    static boolean isNumeric(Result.Column column) {
        return Number.class.isAssignableFrom(column.javaClass());
    }

    /** Whether a value is a number by its type, and not NaN or an infinity. */
    static boolean isNumber(Result.Column column, String text) {
        return isNumeric(column) && FINITE.matcher(text).matches();
    }

    /** PostgreSQL's text, but with booleans spelled out. */
    static @Nullable String text(Result result, int index, Result.Column column) {
        String text = result.text(index);
        return text != null && column.javaClass() == Boolean.class ? String.valueOf(text.equals("t")) : text;
    }
}
