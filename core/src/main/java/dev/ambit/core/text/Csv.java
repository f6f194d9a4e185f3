package dev.ambit.core.text;

import java.io.IOException;
import java.io.Writer;
import java.util.List;
import java.util.regex.Pattern;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.QuoteMode;
import org.jspecify.annotations.Nullable;

/** Writes CSV with a header. Text that a spreadsheet would run as a formula gets an apostrophe before it. */
public final class Csv {
    private static final CSVFormat FORMAT =
            CSVFormat.DEFAULT.builder().setRecordSeparator('\n').get();
    private static final CSVFormat QUOTING =
            FORMAT.builder().setQuoteMode(QuoteMode.ALL).get();
    private static final Pattern FINITE = Pattern.compile("-?[0-9]+(\\.[0-9]+)?(e[-+]?[0-9]+)?");

    /** With the full-width signs, which spreadsheets in East Asian locales also take. */
    private static final Pattern FORMULA = Pattern.compile("[\\t\\r\\n]|[\\s\\p{Z}]*[-=+@－＝＋＠]");

    private final Writer out;
    private boolean atStartOfRow = true;

    public Csv(Writer out, List<String> labels) throws IOException {
        this.out = out;
        for (String label : labels) {
            cell(label, false);
        }
        endRow();
    }

    /** Whether a number's text is not NaN or an infinity. */
    public static boolean isFinite(String number) {
        return FINITE.matcher(number).matches();
    }

    /** NULL is nothing at all, and empty text is {@code ""}, as in PostgreSQL's own CSV. */
    public void cell(@Nullable String text, boolean numeric) throws IOException {
        CSVFormat format = "".equals(text) ? QUOTING : FORMAT;
        format.print(text == null || (numeric && isFinite(text)) ? text : asText(text), out, atStartOfRow);
        atStartOfRow = false;
    }

    public void endRow() throws IOException {
        FORMAT.println(out);
        atStartOfRow = true;
    }

    private static String asText(String text) {
        return (FORMULA.matcher(text).lookingAt() ? "'" : "") + Printable.lines(text);
    }
}
