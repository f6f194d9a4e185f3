package dev.ambit.ledger;

import com.google.common.collect.ImmutableMap;
import dev.ambit.testkit.random.Choices;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Makes expressions on the columns that are in scope. Many can fail, but only on the values of a poisoned {@link LedgerRow}. */
final class LedgerTerms {
    private static final Map<String, Stuff> HOLES = Map.of(
            "W",
            Stuff.WHOLE,
            "D",
            Stuff.DECIMAL,
            "T",
            Stuff.TEXT,
            "Y",
            Stuff.DAY,
            "L",
            Stuff.LARGE,
            "U",
            Stuff.UNSIGNED,
            "F",
            Stuff.DOUBLE,
            "J",
            Stuff.DOCUMENT,
            "P",
            Stuff.PATTERN,
            "K",
            Stuff.KIND);

    /** {@code table} is the alias of the table that it is a column of; empty for any other. */
    record Term(String sql, Stuff stuff, String table) {}

    private static final Map<String, Stuff> COLUMNS = ImmutableMap.<String, Stuff>builder()
            .put("id", Stuff.WHOLE)
            .put("parent", Stuff.WHOLE)
            .put("uniq", Stuff.WHOLE)
            .put("dept", Stuff.WHOLE)
            .put("n", Stuff.LARGE)
            .put("salary", Stuff.LARGE)
            .put("bonus", Stuff.LARGE)
            .put("u", Stuff.UNSIGNED)
            .put("amount", Stuff.DECIMAL)
            .put("f", Stuff.DOUBLE)
            .put("word", Stuff.TEXT)
            .put("email", Stuff.TEXT)
            .put("code", Stuff.TEXT)
            .put("doc", Stuff.DOCUMENT)
            .put("re", Stuff.PATTERN)
            .put("day", Stuff.DAY)
            .put("born", Stuff.DAY)
            .put("kind", Stuff.KIND)
            .buildOrThrow();

    private final Choices choices;
    private final List<Term> scope;
    private final LedgerQueries queries;
    private final Idiom idiom;
    private final boolean hasSubqueries;

    LedgerTerms(Choices choices, List<Term> scope, LedgerQueries queries, boolean hasSubqueries) {
        this.hasSubqueries = hasSubqueries;
        this.idiom = queries.idiom();
        this.choices = choices;
        this.scope = scope;
        this.queries = queries;
    }

    static List<Term> columnsOf(String alias) {
        return COLUMNS.entrySet().stream()
                .map(column -> new Term(alias + "." + column.getKey(), column.getValue(), alias))
                .toList();
    }

    /** A value that a select list can give. */
    Term any(int depth) {
        if (!choices.oneIn(2)) {
            Term column = choices.from(scope);
            return new Term(column.sql(), column.stuff(), "");
        }
        Stuff stuff = choices.from(List.of(Stuff.WHOLE, Stuff.WHOLE, Stuff.DECIMAL, Stuff.TEXT, Stuff.DAY));
        return new Term(of(stuff, depth), stuff, "");
    }

    String of(Stuff stuff, int depth) {
        if (depth == 0 || !choices.oneIn(2)) {
            return column(stuff);
        }
        List<String> forms = idiom.forms(stuff);
        return fill(forms.isEmpty() ? column(stuff) : choices.from(forms), depth - 1);
    }

    String condition(int depth) {
        if (depth == 0) {
            return fill(choices.of("W < 15", "W = #", "W > #", "W IS NOT NULL", "T <> 'ash'"), 0);
        }
        return switch (choices.below(8)) {
            case 0, 1 -> fill(choices.from(idiom.safeTests()), depth - 1);
            case 2, 3 -> fill(choices.from(idiom.failingTests()), depth - 1);
            case 4 -> fill(choices.from(idiom.junctions()), depth - 1);
            case 5 -> hasSubqueries ? queries.test(this, depth - 1) : guess();
            case 6 -> guess();
            default -> queries.isRisky() ? fill(idiom.riskyTest(), 0) : fill("W <> " + queries.parameter(), 0);
        };
    }

    List<Term> scope() {
        return scope;
    }

    /** What a caller would ask to learn of one hidden row. */
    private String guess() {
        String table = choices.from(scope).table();
        if (table.isEmpty()) {
            return condition(0);
        }
        return choices.oneIn(3)
                ? queries.lookup(table)
                : "(" + table + ".id = " + (1 + choices.below(Ledger.ROWS))
                        + choices.of(")", " AND " + table + ".word = 'ash')");
    }

    private String column(Stuff stuff) {
        List<Term> fitting =
                scope.stream().filter(term -> term.stuff() == stuff).toList();
        if (!fitting.isEmpty()) {
            return choices.from(fitting).sql();
        }
        return switch (stuff) {
            case WHOLE, LARGE, UNSIGNED -> "(1 + 2)";
            case DECIMAL, DOUBLE -> "1.25";
            case TEXT, PATTERN, KIND -> "'mid'";
            case DAY -> "DATE '2024-02-01'";
            case DOCUMENT -> "'[1]'";
        };
    }

    /** Each capital that stands alone becomes an expression, and each {@code #} an id. */
    String fill(String template, int depth) {
        return Pattern.compile("\\b[WDTYLUFJPKCS]\\b|#")
                .matcher(template)
                .replaceAll(hole -> Matcher.quoteReplacement(
                        switch (hole.group()) {
                            case "#" -> Integer.toString(1 + choices.below(Ledger.ROWS));
                            case "C" -> "(" + condition(depth) + ")";
                            case "S" -> hasSubqueries ? queries.scalar(this, depth) : column(Stuff.WHOLE);
                            default -> of(HOLES.get(hole.group()), depth);
                        }));
    }
}
