package dev.ambit.cli;

import dev.ambit.Result;
import java.io.IOException;
import java.io.Writer;
import java.util.List;
import java.util.regex.Pattern;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVPrinter;

/** CSV with a header. Text that a spreadsheet would run as a formula gets an apostrophe before it. */
final class CsvFormat {
    private static final CSVFormat CSV =
            CSVFormat.DEFAULT.builder().setRecordSeparator('\n').get();

    /** With the full-width signs, which spreadsheets in East Asian locales also take. */
    private static final Pattern FORMULA = Pattern.compile("[\\t\\r\\n]|[\\s\\p{Z}]*[-=+@－＝＋＠]");

    private CsvFormat() {}

    static void write(Result result, Writer out) throws IOException {
        List<Result.Column> columns = result.columns();
        CSVPrinter csv = CSV.print(out);
        csv.printRecord(columns.stream().map(column -> asText(column.label())).toList());
        while (result.next()) {
            for (int i = 0; i < columns.size(); i++) {
                String text = Format.text(result, i, columns.get(i));
                // An empty cell and not null, so that a lone NULL is written as "" and not as a blank line.
                csv.print(text == null ? "" : Format.isNumber(columns.get(i), text) ? text : asText(text));
            }
            csv.println();
        }
    }

    private static String asText(String text) {
        return (FORMULA.matcher(text).lookingAt() ? "'" : "") + Printable.lines(text);
    }
}
