package dev.ambit.agent.tools;

import static java.util.stream.Collectors.joining;

import com.google.common.collect.Lists;
import dev.ambit.agent.Asker;
import dev.ambit.core.VisibleTable;
import dev.ambit.core.text.Printable;
import dev.ambit.error.AmbitException;
import dev.ambit.source.value.ValueType;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Example values, from a table's first rows. */
final class Examples {
    private static final int ROWS = 100;
    private static final int SECONDS = 3;
    private static final int SHORT = 20;
    private static final int MOST = 3;
    private static final int MOST_CODES = 12;

    private static final Set<ValueType> TIMES = Set.of(ValueType.DATE, ValueType.TIME, ValueType.TIMESTAMP);
    private static final Set<ValueType> TEXTS = Set.of(ValueType.CHAR, ValueType.TEXT);

    private Examples() {}

    /** By column. Empty if the table is slow or cannot be read, since it can be described without them. */
    static Map<String, List<String>> of(Asker asker, VisibleTable table) {
        List<VisibleTable.Column> columns =
                table.columns().stream().filter(Glimpse::allows).toList();
        List<List<String>> rows;
        try {
            rows = sample(asker, table, columns, SECONDS);
        } catch (AmbitException e) {
            asker.stop().check();
            return Map.of();
        }
        Map<String, List<String>> examples = new HashMap<>();
        for (int i = 0; i < columns.size(); i++) {
            int index = i;
            VisibleTable.Column column = columns.get(i);
            List<String> chosen = choose(column, Lists.transform(rows, row -> row.get(index)));
            examples.put(
                    column.name(),
                    isEnum(column) && !chosen.isEmpty()
                            ? labels(asker, table, column).orElse(chosen)
                            : chosen);
        }
        return examples;
    }

    static List<List<String>> sample(Asker asker, VisibleTable table, List<VisibleTable.Column> columns, int seconds) {
        String sql = columns.stream()
                .map(column -> Glimpse.textOf(asker.engine().dialect(), column))
                .collect(joining(", ", "SELECT ", " FROM " + table.sqlName()));
        return Glimpse.read(asker, sql, ROWS, seconds);
    }

    /** MySQL's kind, which is no type of its own, and so has no labels in the model. */
    private static boolean isEnum(VisibleTable.Column column) {
        return column.typeName().equals("enum");
    }

    /** All that are in use. Empty if that takes too long. */
    private static Optional<List<String>> labels(Asker asker, VisibleTable table, VisibleTable.Column column) {
        String sql = "SELECT DISTINCT " + Glimpse.textOf(asker.engine().dialect(), column) + " FROM " + table.sqlName()
                + " ORDER BY 1";
        try {
            return Optional.of(Glimpse.read(asker, sql, ROWS, SECONDS).stream()
                            .map(row -> row.get(0))
                            .filter(label -> !label.isBlank() && label.length() <= Glimpse.LONGEST)
                            .map(Printable::line)
                            .toList())
                    .filter(labels -> !Glimpse.hasAddress(labels));
        } catch (AmbitException e) {
            asker.stop().check();
            return Optional.empty();
        }
    }

    private static List<String> choose(VisibleTable.Column column, List<String> sample) {
        List<String> filled = sample.stream().filter(value -> !value.isBlank()).toList();
        List<String> distinct = filled.stream().distinct().toList();
        // A few texts that repeat are the codes of a status or the like, and three of five would pass for all.
        boolean areCodes = TEXTS.contains(column.type().valueType())
                && distinct.size() <= MOST_CODES
                && distinct.size() < filled.size();
        List<String> values =
                areCodes ? distinct : distinct.stream().limit(MOST).toList();
        int longest = values.stream().mapToInt(String::length).max().orElse(0);
        if (longest > Glimpse.LONGEST || Glimpse.hasAddress(sample)) {
            return List.of();
        }
        boolean isDate = TIMES.contains(column.type().valueType());
        return values.stream()
                .limit(isDate || (longest > SHORT && !areCodes) ? 1 : values.size())
                .map(Printable::line)
                .toList();
    }
}
