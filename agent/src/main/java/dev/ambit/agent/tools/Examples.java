package dev.ambit.agent.tools;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.ambit.agent.Asker;
import dev.ambit.agent.QueryResult;
import dev.ambit.core.Answer;
import dev.ambit.core.Query;
import dev.ambit.core.VisibleTable;
import dev.ambit.core.text.Printable;
import dev.ambit.error.AmbitException;
import dev.ambit.source.value.ValueType;
import dev.ambit.sql.Dialect;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Example values. They are read afresh for each call, as the caller, and never from a column that has a mask. */
final class Examples {
    private static final Query.Options SAMPLE = new Query.Options(100, 3, 0).withEveryMask();
    private static final int SHORT = 20;
    private static final int LONGEST = 50;
    private static final int MOST = 3;
    private static final Pattern ADDRESS = Pattern.compile("\\w@\\w|://");

    private static final Set<ValueType> TIMES = Set.of(ValueType.DATE, ValueType.TIME, ValueType.TIMESTAMP);

    private Examples() {}

    /** By column. Empty if the table is slow or cannot be read, since it can be described without them. */
    static Map<String, List<String>> of(Asker asker, VisibleTable table) {
        List<VisibleTable.Column> columns = table.columns().stream()
                .filter(column -> !column.sensitive() && column.type().valueType() != ValueType.BYTES)
                .toList();
        Dialect dialect = asker.engine().dialect();
        String sql = columns.stream()
                .map(column -> dialect.phrases().firstCharacters(dialect.identifier(column.name()), LONGEST + 1))
                .collect(joining(", ", "SELECT ", " FROM " + table.sqlName()));
        List<List<@Nullable String>> rows = new ArrayList<>();
        Query query = asker.query(sql, SAMPLE);
        try {
            if (couldOutliveAccess(asker, query)) {
                return Map.of();
            }
            try (Answer answer = asker.run(query)) {
                while (answer.next()) {
                    rows.add(QueryResult.cells(answer));
                }
            }
        } catch (AmbitException e) {
            asker.stop().check();
            return Map.of();
        }
        Map<String, List<String>> examples = new HashMap<>();
        for (int i = 0; i < columns.size(); i++) {
            int index = i;
            examples.put(
                    columns.get(i).name(),
                    choose(
                            columns.get(i),
                            rows.stream()
                                    .map(row -> requireNonNullElse(row.get(index), ""))
                                    .toList()));
        }
        return examples;
    }

    /** Under such a policy a stored result is checked against the source, which the words about an example cannot be. */
    private static boolean couldOutliveAccess(Asker asker, Query query) {
        return asker.log() != null
                && asker.engine().queries().explain(query).limited().stream()
                        .anyMatch(asker.clearance()::dependsOnOtherRows);
    }

    private static List<String> choose(VisibleTable.Column column, List<String> sample) {
        List<String> values = sample.stream()
                .filter(value -> !value.isBlank())
                .distinct()
                .limit(MOST)
                .toList();
        int longest = values.stream().mapToInt(String::length).max().orElse(0);
        if (longest > LONGEST || sample.stream().anyMatch(ADDRESS.asPredicate())) {
            return List.of();
        }
        boolean isDate = TIMES.contains(column.type().valueType());
        return values.stream()
                .limit(isDate || longest > SHORT ? 1 : MOST)
                .map(Printable::line)
                .toList();
    }
}
