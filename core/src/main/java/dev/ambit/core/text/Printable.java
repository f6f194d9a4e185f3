package dev.ambit.core.text;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Makes text safe to show: stored data must not move the cursor, recolour the screen or reorder a line. */
public final class Printable {
    /** Control characters, line separators, and the marks that override the direction of text. */
    private static final String UNSAFE = "[\\p{Cc}\\u2028\\u2029\\u202A-\\u202E\\u2066-\\u2069]";

    private static final Pattern IN_LINE = Pattern.compile(UNSAFE);
    private static final Pattern IN_LINES = Pattern.compile("(?!\\n|\\t|\\r\\n)" + UNSAFE);

    private Printable() {}

    /** The text on one line, with escapes as in JSON. */
    public static String line(String text) {
        return escape(IN_LINE, text);
    }

    /** The same, but tabs and line ends stay. */
    public static String lines(String text) {
        return escape(IN_LINES, text);
    }

    private static String escape(Pattern unsafe, String text) {
        return unsafe.matcher(text)
                .replaceAll(match -> Matcher.quoteReplacement(
                        switch (match.group()) {
                            case "\n" -> "\\n";
                            case "\r" -> "\\r";
                            case "\t" -> "\\t";
                            default -> "\\u%04x".formatted(match.group().codePointAt(0));
                        }));
    }

    /** On one line, and no longer than {@code longest} characters. */
    public static String shortened(String text, int longest) {
        return line(
                text.codePointCount(0, text.length()) > longest
                        ? text.substring(0, text.offsetByCodePoints(0, longest)) + "… (cut)"
                        : text);
    }
}
