package dev.ambit.sql.parse;

import static java.util.Objects.requireNonNullElse;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import dev.ambit.error.AmbitException;
import dev.ambit.error.Position;
import dev.ambit.error.SqlState;
import dev.ambit.sql.syntax.Token;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntPredicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Names the character that only looks like SQL's: a no-break space from a web page, a full-width comma from an input
 * method, a curly quote from a word processor.
 *
 * <p>A source reads these as letters of a name, so none is a mistake by itself, and the error may come later and from
 * any stage. {@code SELECT id，name} is an unknown column, and {@code id AS a，name AS b} fails at the second {@code AS}.
 * So they are sought only once a text has failed, and only outside its strings, quoted names and comments.
 */
public final class Lookalikes {
    /** By what each stands for. Spaces, invisible characters and full-width forms are known by their class. */
    private static final Map<String, String> PUNCTUATION = Map.ofEntries(
            Map.entry("'", "‘’‚‛′´"),
            Map.entry("\"", "“”„‟″«»「」"),
            Map.entry("-", "‐‑‒–—―−"),
            Map.entry(",", "、､"),
            Map.entry(".", "。｡"),
            Map.entry("[", "【"),
            Map.entry("]", "】"),
            Map.entry("<", "《〈"),
            Map.entry(">", "》〉"),
            Map.entry("<>", "≠"),
            Map.entry("<=", "≤"),
            Map.entry(">=", "≥"),
            Map.entry("*", "×∗"),
            Map.entry("/", "÷∕"));

    /** One such character. {@code tokenAt} is where the token that holds it begins. */
    private record Found(int character, String meant, Position at, Position tokenAt) {
        String advice() {
            String name = requireNonNullElse(Character.getName(character), "").toLowerCase(Locale.ROOT);
            String code = String.format(Locale.ROOT, "U+%04X", character);
            return "At " + at + " stands " + (meant.isBlank() ? code : Character.toString(character) + " " + code)
                    + " (" + name + "), which SQL takes for a part of a name or a string. "
                    + (meant.isEmpty()
                            ? "Delete it."
                            : meant.isBlank() ? "Type a plain space." : "Type " + meant + " in its place.");
        }
    }

    private Lookalikes() {}

    /** Does some work on a text, such as parsing it, and adds the hint to its failure. */
    public static <T> T hinted(Grammar grammar, String sql, Supplier<T> work) {
        try {
            return work.get();
        } catch (AmbitException e) {
            throw isAboutText(e.sqlState()) ? withHint(e, grammar, sql) : e;
        }
    }

    /**
     * An error at such a character gets no other advice, which would mislead. One elsewhere keeps its own, since a name
     * such as {@code 金额（元）} may be meant.
     */
    public static AmbitException withHint(AmbitException error, Grammar grammar, String sql) {
        List<Found> found = in(grammar, sql);
        if (found.isEmpty()) {
            return error;
        }
        return error.withHint(found.stream()
                .filter(each -> error.position().equals(Optional.of(each.tokenAt())))
                .findFirst()
                .map(Found::advice)
                .orElseGet(() -> error.hint().map(own -> own + " ").orElse("")
                        + found.get(0).advice()));
    }

    private static boolean isAboutText(String sqlState) {
        return (sqlState.startsWith("42") && !sqlState.equals(SqlState.FORBIDDEN))
                || sqlState.equals(SqlState.UNSUPPORTED)
                || sqlState.equals(SqlState.READ_ONLY);
    }

    /** The first of each token. */
    private static List<Found> in(Grammar grammar, String sql) {
        List<Found> found = new ArrayList<>();
        try {
            Lexer lexer = grammar.lexer(sql, false);
            for (Token token = lexer.next(); token.type() != Token.Type.END; token = lexer.next()) {
                if (token.type() == Token.Type.WORD) {
                    first(sql.substring(token.start(), token.end()), token.position(), any -> true)
                            .ifPresent(found::add);
                }
            }
        } catch (AmbitException noToken) {
            noToken.position().flatMap(at -> inBrokenToken(sql, at)).ifPresent(found::add);
        }
        return found;
    }

    /** A string that a curly quote was to end, as in {@code 'Ann’}, or a number that runs on, as in {@code 1，2}. */
    private static Optional<Found> inBrokenToken(String sql, Position at) {
        String line = Splitter.on('\n')
                .splitToStream(sql.replaceFirst("^\uFEFF", ""))
                .skip(at.line() - 1L)
                .findFirst()
                .orElse("");
        String rest = line.substring(
                line.offsetByCodePoints(0, Math.min(at.column() - 1, line.codePointCount(0, line.length()))));
        if (rest.startsWith("'") || rest.startsWith("\"")) {
            return first(rest, at, character -> rest.substring(0, 1).equals(meantBy(character)));
        }
        return first(rest.replaceFirst("(?s)[ \t'\"].*", ""), at, any -> true);
    }

    private static Optional<Found> first(String token, Position start, IntPredicate counts) {
        int[] characters = token.codePoints().toArray();
        for (int i = 0; i < characters.length; i++) {
            String meant = meantBy(characters[i]);
            if (meant != null && counts.test(characters[i])) {
                return Optional.of(
                        new Found(characters[i], meant, new Position(start.line(), start.column() + i), start));
            }
        }
        return Optional.empty();
    }

    /** Empty for a character that is invisible, and null for one that is what it seems. */
    private static @Nullable String meantBy(int character) {
        if (character < 128) {
            return null;
        } else if (Character.isSpaceChar(character) || Character.isISOControl(character)) {
            return " ";
        } else if (Character.getType(character) == Character.FORMAT) {
            return "";
        }
        for (Map.Entry<String, String> plain : PUNCTUATION.entrySet()) {
            if (plain.getValue().indexOf(character) >= 0) {
                return plain.getKey();
            }
        }
        Character.UnicodeBlock block = Character.UnicodeBlock.of(character);
        if (!Character.UnicodeBlock.HALFWIDTH_AND_FULLWIDTH_FORMS.equals(block)
                && !Character.UnicodeBlock.SMALL_FORM_VARIANTS.equals(block)) {
            return null;
        }
        String narrow = Normalizer.normalize(Character.toString(character), Normalizer.Form.NFKC);
        return CharMatcher.ascii().matchesAllOf(narrow) ? narrow : null;
    }
}
