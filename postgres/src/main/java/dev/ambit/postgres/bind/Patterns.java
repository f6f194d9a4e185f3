package dev.ambit.postgres.bind;

import java.util.regex.Pattern;

/** Tells the patterns that PostgreSQL can try on any text without an error. */
final class Patterns {
    /** Matching recurses once for each {@code %}, and a long enough pattern would exhaust the source's stack. */
    private static final int LONGEST_LIKE = 1000;

    /** With small counts and no inner anchors, this keeps the automaton far from the size that the source refuses. */
    private static final int LONGEST_REGEX = 50;

    private static final String PLAIN = "[\\p{L}\\p{N} @_,:/.]";
    private static final String ESCAPE = "\\\\[dswDSW.+*?()|$^-]";
    private static final String BRACKETS = "\\[\\^?+(?:[a-z]-[a-z]|[A-Z]-[A-Z]|[0-9]-[0-9]|" + PLAIN + ")++]";
    private static final String COUNT = "[*+?]|\\{(?:1?[0-9]|[0-9],[0-9]?)}";
    private static final String PIECE = "\\||(?:-|%s|%s|%s)(?:%s)?+".formatted(PLAIN, ESCAPE, BRACKETS, COUNT);
    private static final Pattern SIMPLE_REGEX =
            Pattern.compile("\\^?+(?:%1$s|\\((?:%1$s)++\\)[*+?]?+)*+\\$?+".formatted(PIECE));
    private static final Pattern RANGE = Pattern.compile("(?=(\\w)[-,](\\w))");

    private Patterns() {}

    /** One that ends in its escape character fails, but only on a value that matches as far as that. */
    static boolean isSafeLike(String pattern) {
        return pattern.length() <= LONGEST_LIKE && !pattern.endsWith("\\");
    }

    /**
     * A malformed one fails only when a row reaches it. So this accepts just a simple form that is surely valid: characters,
     * classes, small counts, alternatives and one level of groups, with each range in order. An anchor may
     * only begin or end it, since each one elsewhere can double the automaton.
     */
    static boolean isSafeRegex(String pattern) {
        return pattern.length() <= LONGEST_REGEX
                && SIMPLE_REGEX.matcher(pattern).matches()
                && RANGE.matcher(pattern)
                        .results()
                        .allMatch(range -> range.group(1).compareTo(range.group(2)) <= 0);
    }
}
