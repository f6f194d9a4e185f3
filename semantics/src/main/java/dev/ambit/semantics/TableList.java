package dev.ambit.semantics;

import static java.util.stream.Collectors.joining;

import dev.ambit.core.VisibleModel;
import dev.ambit.core.VisibleTable;
import java.util.List;

/** The output of {@code listTables}. */
public final class TableList {
    private static final int MOST_FOUND = 8;
    private static final int MOST_DESCRIBED = 60;
    private static final int MOST_NAMED = 600;
    private static final int MOST_NAMED_AFTER_MISS = 20;

    private TableList() {}

    public static String of(VisibleModel model, String search) {
        List<VisibleTable> tables = model.tables();
        if (search.isBlank()) {
            return all(tables) + Glossary.of(model, tables);
        }
        List<VisibleTable> matches = TableSearch.ranked(model, search);
        if (matches.isEmpty()) {
            // The names may be in another language than the question. A language model can bridge that, and this search
            // cannot.
            return "Nothing matches those words. Try others, or another language, or leave the search out to list all "
                    + tables.size() + " tables. " + named(tables, MOST_NAMED_AFTER_MISS);
        }
        List<VisibleTable> best = matches.stream().limit(MOST_FOUND).toList();
        return described(best)
                + (matches.size() > MOST_FOUND
                        ? "These are the best " + MOST_FOUND + " of " + matches.size() + " matches; "
                                + (matches.size() - MOST_FOUND)
                                + " more are left out. Search more narrowly to see others.\n"
                        : "")
                + Glossary.of(model, best);
    }

    private static String all(List<VisibleTable> tables) {
        if (tables.size() <= MOST_DESCRIBED) {
            return described(tables);
        }
        return "There are " + tables.size() + " tables; search to see what they hold. " + named(tables, MOST_NAMED);
    }

    private static String named(List<VisibleTable> tables, int most) {
        return (tables.size() > most ? "The first are: " : "They are: ")
                + tables.stream().limit(most).map(VisibleTable::sqlName).collect(joining(", ")) + "\n";
    }

    private static String described(List<VisibleTable> tables) {
        return tables.stream()
                .map(table -> "- " + table.sqlName() + Glossary.words(": ", table.meaning()) + "\n")
                .collect(joining());
    }
}
