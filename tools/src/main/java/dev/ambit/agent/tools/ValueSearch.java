package dev.ambit.agent.tools;

import static java.util.stream.Collectors.joining;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import com.google.common.collect.Lists;
import dev.ambit.agent.Asker;
import dev.ambit.algebra.Names;
import dev.ambit.core.VisibleModel;
import dev.ambit.core.VisibleTable;
import dev.ambit.core.text.Printable;
import dev.ambit.error.AmbitException;
import dev.ambit.error.SqlState;
import dev.ambit.semantics.TableNames;
import dev.ambit.semantics.join.TableField;
import dev.ambit.sql.Dialect;
import java.util.List;

/** The output of {@code findValues}: how a column spells a value, in the rows that the caller sees. */
final class ValueSearch {
    private static final int MOST_SHOWN = 20;
    private static final int MOST_COMPARED = 1000;
    private static final int SECONDS = 10;

    private final Asker asker;
    private final Dialect dialect;
    private final TableField field;

    private ValueSearch(Asker asker, TableField field) {
        this.asker = asker;
        this.dialect = asker.engine().dialect();
        this.field = field;
    }

    static String of(Asker asker, String tableName, String column, String search) {
        if (search.length() > Glimpse.LONGEST || CharMatcher.javaIsoControl().matchesAnyOf(search)) {
            throw new AmbitException(
                    SqlState.BAD_ARGUMENT, "\"search\" must be one line of at most " + Glimpse.LONGEST + " characters");
        }
        VisibleModel model = asker.model();
        VisibleTable table = TableNames.find(model.tables(), tableName);
        TableField field = TableField.of(model, table, column)
                .orElseGet(() ->
                        TableField.find(model, column.contains(".") ? column : table.sqlName() + "." + column, table));
        try {
            return new ValueSearch(asker, field).find(search.strip());
        } catch (AmbitException e) {
            // Its place is in SQL that the asker has not seen.
            throw e.at(null);
        }
    }

    private String find(String search) {
        if (!Glimpse.allows(field.column())) {
            throw refusal("is protected or binary");
        }
        requireNoAddress(Examples.sample(asker, field.table(), List.of(field.column()), SECONDS));
        if (search.isEmpty()) {
            return listed("The values of " + field.sql() + ", the most frequent first", commonest(MOST_SHOWN + 1));
        }
        List<String> found = containing(search);
        if (!found.isEmpty()) {
            return listed(
                    "The values of " + field.sql() + " that have those words in their first " + Glimpse.LONGEST
                            + " characters",
                    found);
        }
        List<String> others = commonest(MOST_COMPARED);
        return "No value has those words in its first " + Glimpse.LONGEST + " characters. "
                + Names.nearest(search, shortOnes(others))
                        .map(nearest -> "Did you mean " + literal(nearest) + "?\n")
                        .orElse("")
                + listed("The values of " + field.sql() + ", the most frequent first", others);
    }

    /** Each word is a literal, and {@code position} has no wildcards. The shortest come first, and so an exact match. */
    private List<String> containing(String search) {
        String conditions = Splitter.on(' ')
                .omitEmptyStrings()
                .splitToStream(search)
                .map(word -> " AND position(lower(" + dialect.string(word) + ") IN lower(v)) > 0")
                .collect(joining());
        return values(conditions, "length(v)", MOST_SHOWN + 1);
    }

    private List<String> commonest(int most) {
        return values("", "count(*) DESC", most);
    }

    private List<String> values(String conditions, String order, int most) {
        String sql = "SELECT v FROM (SELECT " + Glimpse.textOf(dialect, field.column()) + " AS v FROM "
                + field.table().sqlName() + ") texts WHERE length(v) > 0" + conditions + " GROUP BY v ORDER BY " + order
                + ", v";
        return requireNoAddress(Glimpse.read(asker, sql, most, SECONDS));
    }

    private List<String> requireNoAddress(List<List<String>> rows) {
        List<String> values = Lists.transform(rows, row -> row.get(0));
        if (Glimpse.hasAddress(values)) {
            throw refusal("holds addresses");
        }
        return values;
    }

    private String listed(String title, List<String> values) {
        List<String> first = values.stream().limit(MOST_SHOWN).toList();
        List<String> shown = shortOnes(first);
        return title + ":\n"
                + shown.stream().map(value -> "- " + literal(value) + "\n").collect(joining())
                + (shown.size() < first.size()
                        ? "Values of over " + Glimpse.LONGEST
                                + " characters are left out; query them with executeSql.\n"
                        : "")
                + (values.size() > MOST_SHOWN
                        ? "There are more; search more narrowly.\n"
                        : "There are no others in the rows that the user may see, NULL and empty text aside.\n");
    }

    private static List<String> shortOnes(List<String> values) {
        return values.stream()
                .filter(value -> value.length() <= Glimpse.LONGEST)
                .toList();
    }

    private String literal(String value) {
        return Printable.line(dialect.string(value));
    }

    private AmbitException refusal(String why) {
        return new AmbitException(
                        SqlState.FORBIDDEN, "the values of " + field.sql() + " are not listed, since it " + why)
                .withHint(
                        field.column().masked() && field.column().allowsLookup()
                                ? "Find a whole real value with MATCHES(" + field.sql() + ", 'value') in executeSql."
                                : "Use the value as the user gave it.");
    }
}
