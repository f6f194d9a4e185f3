package dev.ambit.agent.web;

import com.google.common.primitives.Ints;
import dev.ambit.agent.QueryResult;
import dev.ambit.core.Answer;
import dev.ambit.core.text.Csv;
import dev.ambit.core.text.Printable;
import dev.ambit.error.AmbitException;
import dev.ambit.error.SqlState;
import dev.ambit.source.value.ResultColumn;
import dev.ambit.source.value.ValueType;
import java.io.IOException;
import java.io.OutputStream;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import org.dhatim.fastexcel.Workbook;
import org.dhatim.fastexcel.Worksheet;
import org.jspecify.annotations.Nullable;

/** Writes a result as {@code .xlsx}. A value gets a type only where a spreadsheet holds it exactly, and is text otherwise. */
final class Spreadsheet {
    static final String TYPE = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet";

    private static final int MOST_DIGITS = 15;
    private static final int LARGEST_EXPONENT = 300;
    private static final int LONGEST_TEXT = 32_767;
    private static final int ROWS_IN_MEMORY = 1000;
    private static final int WIDTH = 20;

    /** Spreadsheets count from 1900, and take that for a leap year. */
    private static final String DAY = "(19(0[1-9]|[1-9]\\d)|[2-9]\\d{3})-(0[1-9]|1[0-2])-(0[1-9]|[12]\\d|3[01])";

    private static final Pattern DATE = Pattern.compile(DAY);
    private static final Pattern LOCAL_TIME = Pattern.compile(DAY + " \\d\\d:\\d\\d:\\d\\d(\\.\\d{1,3}0*)?");

    /** A reader would take this for the code of a character. */
    private static final Pattern ESCAPE = Pattern.compile("_(?=x\\p{XDigit}{4}_)");

    private Spreadsheet() {}

    static void write(Answer answer, OutputStream out) throws IOException {
        Workbook book = new Workbook(out, "Ambit", "1.0");
        Worksheet sheet = book.newWorksheet("Result");
        List<ResultColumn> columns = answer.columns();
        sheet.freezePane(0, 1);
        for (int i = 0; i < columns.size(); i++) {
            sheet.width(i, WIDTH);
            text(sheet, 0, i, columns.get(i).label());
            sheet.style(0, i).bold().set();
        }
        for (int row = 1; answer.next(); row++) {
            if (row == Worksheet.MAX_ROWS) {
                throw tooLarge("a spreadsheet holds at most " + (Worksheet.MAX_ROWS - 1) + " rows");
            }
            List<@Nullable String> cells = QueryResult.cells(answer);
            for (int i = 0; i < cells.size(); i++) {
                String cell = cells.get(i);
                if (cell != null) {
                    value(sheet, row, i, columns.get(i).type(), cell);
                }
            }
            if (row % ROWS_IN_MEMORY == 0) {
                sheet.flush();
            }
        }
        book.finish();
    }

    private static void value(Worksheet sheet, int row, int column, ValueType type, String cell) {
        if (type.isNumber() && fitsNumber(type, cell)) {
            sheet.value(row, column, new BigDecimal(cell));
        } else if (type == ValueType.BOOLEAN) {
            sheet.value(row, column, Boolean.valueOf(cell));
        } else if (type == ValueType.DATE && DATE.matcher(cell).matches()) {
            sheet.value(row, column, LocalDate.parse(cell));
            sheet.style(row, column).format("yyyy-mm-dd").set();
        } else if (type == ValueType.TIMESTAMP && LOCAL_TIME.matcher(cell).matches()) {
            sheet.value(row, column, LocalDateTime.parse(cell.replace(' ', 'T')));
            sheet.style(row, column).format("yyyy-mm-dd hh:mm:ss").set();
        } else {
            text(sheet, row, column, cell);
        }
    }

    /** A long whole number is likely an id, of which every digit counts. A long fraction, such as an average, is rounded. */
    private static boolean fitsNumber(ValueType type, String cell) {
        if (!Csv.isFinite(cell.toLowerCase(Locale.ROOT))) {
            return false;
        }
        BigDecimal number = new BigDecimal(cell);
        int wholeDigits = number.precision() - number.scale();
        return type == ValueType.DOUBLE
                || type == ValueType.REAL
                || (wholeDigits + Ints.constrainToRange(number.scale(), 0, 2) <= MOST_DIGITS
                        && wholeDigits > -LARGEST_EXPONENT);
    }

    /** A text cell is never a formula, so it needs no apostrophe. */
    private static void text(Worksheet sheet, int row, int column, String text) {
        String shown = Printable.lines(text);
        if (shown.length() > LONGEST_TEXT) {
            throw tooLarge("a spreadsheet's cell holds at most " + LONGEST_TEXT + " characters, and row " + row
                    + " has a longer value");
        }
        sheet.inlineString(row, column, ESCAPE.matcher(shown).replaceAll("_x005F_"));
    }

    private static AmbitException tooLarge(String cause) {
        return new AmbitException(SqlState.SIZE_LIMIT, cause).withHint("Download it as CSV.");
    }
}
