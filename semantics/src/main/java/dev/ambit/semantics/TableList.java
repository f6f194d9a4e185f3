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

    private TableList() {}

    public static String of(VisibleModel model, String search) {
        List<VisibleTable> tables = model.tables();
        if (search.isBlank()) {
            return all(tables) + Glossary.of(model, tables);
        }
        List<VisibleTable> found =
                TableSearch.ranked(model, search).stream().limit(MOST_FOUND).toList();
        // The names may be in another language than the question. A language model can bridge that, and this search
        // cannot.
        return found.isEmpty()
                ? "Nothing matches those words. Try others, or another language.\n" + all(tables)
                : described(found) + Glossary.of(model, found);
    }

    private static String all(List<VisibleTable> tables) {
        if (tables.size() <= MOST_DESCRIBED) {
            return described(tables);
        }
        return "There are " + tables.size() + " tables; search to see what they hold. "
                + (tables.size() > MOST_NAMED ? "The first are: " : "They are: ")
                + tables.stream().limit(MOST_NAMED).map(VisibleTable::sqlName).collect(joining(", ")) + "\n";
    }

    private static String described(List<VisibleTable> tables) {
        return tables.stream()
                .map(table -> "- " + table.sqlName() + Glossary.words(": ", table.meaning()) + "\n")
                .collect(joining());
    }
}
