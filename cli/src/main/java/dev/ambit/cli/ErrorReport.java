package dev.ambit.cli;

import static java.util.Objects.requireNonNullElse;

import dev.ambit.core.text.Printable;
import dev.ambit.error.AmbitException;
import dev.ambit.error.Position;

/** An error as a person reads it: the cause, the place in the SQL and a hint, with no stack trace. */
final class ErrorReport {
    /** How many characters of a long line are shown on either side of the place. */
    private static final int CONTEXT = 60;

    /** An error, with the SQL that its position counts in. */
    static final class InSql extends RuntimeException {
        private final AmbitException error;
        private final String sql;

        InSql(AmbitException error, String sql) {
            super(error);
            this.error = error;
            this.sql = sql;
        }
    }

    private ErrorReport() {}

    static String of(Exception failure) {
        if (failure instanceof InSql located) {
            return of(located.error, located.sql);
        }
        if (failure instanceof AmbitException error) {
            return of(error, "");
        }
        return "error: " + Printable.lines(requireNonNullElse(failure.getMessage(), failure.toString())) + "\n";
    }

    static String of(AmbitException error, String sql) {
        return "error " + error.sqlState() + ": " + Printable.lines(error.reason()) + "\n"
                + error.position()
                        .map(place -> "  at " + place + "\n" + excerpt(sql, place))
                        .orElse("")
                + error.hint()
                        .map(hint -> "hint: " + Printable.lines(hint) + "\n")
                        .orElse("");
    }

    private static String excerpt(String sql, Position place) {
        int[] line = sql.lines()
                .skip(place.line() - 1L)
                .findFirst()
                .orElse("")
                .replace('\t', ' ')
                .codePoints()
                .toArray();
        if (line.length == 0) {
            return "";
        }
        int at = Math.min(place.column() - 1, line.length);
        int from = Math.max(0, at - CONTEXT);
        String before = (from > 0 ? "..." : "") + Printable.line(new String(line, from, at - from));
        String after = Printable.line(new String(line, at, Math.min(CONTEXT, line.length - at)));
        return "    " + before + after + (line.length - at > CONTEXT ? "..." : "") + "\n" + "    "
                + " ".repeat(TableFormat.width(before)) + "^\n";
    }
}
