package dev.ambit.pgwire.session;

import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import com.google.common.collect.Sets;
import dev.ambit.error.AmbitException;
import dev.ambit.error.SqlState;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BinaryOperator;
import java.util.stream.Stream;

/**
 * How {@code COPY} writes its rows.
 *
 * @param quoted the columns that CSV always puts in quotes
 */
public record CopyFormat(
        Style style, byte delimiter, String nullText, boolean hasHeader, byte quote, byte escape, List<String> quoted) {
    /** No column can have this name. */
    static final List<String> ALL_COLUMNS = List.of("");

    private static final Set<String> OPTIONS =
            Set.of("format", "delimiter", "null", "header", "quote", "escape", "force_quote", "encoding");

    public enum Style {
        TEXT,
        CSV,
        BINARY
    }

    static CopyFormat of(Map<String, List<String>> options) {
        Sets.difference(options.keySet(), OPTIONS).forEach(name -> {
            throw new AmbitException(SqlState.SYNTAX, "option \"" + name + "\" is not one of COPY TO's");
        });
        BinaryOperator<String> option = (name, usual) -> String.join(", ", options.getOrDefault(name, List.of(usual)));
        String format = option.apply("format", "text");
        require(format.matches("text|csv|binary"), "COPY format \"" + format + "\" not recognized");
        Style style = Style.valueOf(Ascii.toUpperCase(format));
        boolean isCsv = style == Style.CSV;
        String header = Ascii.toLowerCase(option.apply("header", "false"));
        require(header.matches("true|on|1|false|off|0"), "header requires a Boolean value");
        boolean hasHeader = header.matches("true|on|1");
        require(option.apply("encoding", "utf8").matches("(?i)utf-?8|unicode"), "COPY writes only UTF8");
        require(
                isCsv || Collections.disjoint(options.keySet(), List.of("quote", "escape", "force_quote")),
                "only CSV has quotes");
        require(
                style != Style.BINARY
                        || !(hasHeader || options.containsKey("delimiter") || options.containsKey("null")),
                "the binary format has no DELIMITER, NULL or HEADER");
        String delimiter = option.apply("delimiter", isCsv ? "," : "\t");
        String nullText = option.apply("null", isCsv ? "" : "\\N");
        String quote = option.apply("quote", "\"");
        String escape = option.apply("escape", quote);
        require(
                Stream.of(delimiter, quote, escape).allMatch(each -> each.matches("[\\p{ASCII}&&[^\r\n]]")),
                "a delimiter, a quote and an escape must each be one ASCII character");
        require(
                isCsv ? !delimiter.equals(quote) : !delimiter.matches("[\\\\.a-z0-9]"),
                "COPY delimiter cannot be \"" + delimiter + "\"");
        require(
                CharMatcher.anyOf("\r\n" + delimiter + (isCsv ? quote : "")).matchesNoneOf(nullText),
                "the text for NULL must hold no line break, delimiter or quote");
        return new CopyFormat(
                style,
                (byte) delimiter.charAt(0),
                nullText,
                hasHeader,
                (byte) quote.charAt(0),
                (byte) escape.charAt(0),
                options.getOrDefault("force_quote", List.of()));
    }

    /** For each column, whether it is always quoted. */
    public List<Boolean> quotes(List<String> labels) {
        boolean isAll = quoted.equals(ALL_COLUMNS);
        for (String column : quoted) {
            if (!isAll && !labels.contains(column)) {
                throw new AmbitException(SqlState.UNKNOWN_COLUMN, "column \"" + column + "\" does not exist");
            }
        }
        return labels.stream().map(label -> isAll || quoted.contains(label)).toList();
    }

    private static void require(boolean condition, String complaint) {
        if (!condition) {
            throw new AmbitException(SqlState.BAD_ARGUMENT, complaint);
        }
    }
}
