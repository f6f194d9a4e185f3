package dev.ambit.rollout;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.google.common.collect.Maps;
import dev.ambit.core.model.ColumnLock;
import dev.ambit.core.model.PolicyModel;
import dev.ambit.core.model.TableModel;
import dev.ambit.source.catalog.StoredTable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/** Writes the {@link ColumnLock}, and says what has changed since. Unless it is enforced a new column shows, and may be a secret. */
record LockFile(Path file) {
    void write(Map<String, StoredTable> tables) throws IOException {
        ObjectMapper json = new ObjectMapper();
        Map<String, Object> content = new LinkedHashMap<>();
        content.put("version", 1);
        content.put("tables", new TreeMap<>(Maps.transformValues(tables, StoredTable::columnNames)));
        Map<String, Map<String, Set<String>>> generated = new TreeMap<>();
        tables.forEach((name, table) -> table.columns().stream()
                .filter(column -> !column.generatedFrom().isEmpty())
                .forEach(column -> generated
                        .computeIfAbsent(name, first -> new TreeMap<>())
                        .put(column.name(), new TreeSet<>(column.generatedFrom()))));
        if (!generated.isEmpty()) {
            content.put("generated", generated);
        }
        Files.writeString(file, json.valueToTree(content).toPrettyString() + "\n");
    }

    /** The errors. */
    List<String> losses(Map<String, StoredTable> tables, PolicyModel model) {
        return ColumnLock.read(file).stream()
                .flatMap(lock -> model.tables().values().stream()
                        .flatMap(table ->
                                lock
                                        .losses(
                                                model,
                                                table,
                                                requireNonNull(tables.get(table.name()))
                                                        .columnNames())
                                        .stream()))
                .toList();
    }

    /** The warnings. */
    List<String> news(Map<String, StoredTable> tables, PolicyModel model) {
        ColumnLock lock = ColumnLock.read(file).orElse(null);
        if (lock == null) {
            return List.of(
                    "no columns are recorded in " + file.getFileName() + " yet. Review them, then run check --accept");
        }
        boolean isEnforced = model.lock() != null;
        List<String> news = new ArrayList<>();
        tables.forEach((name, table) -> {
            TableModel written = requireNonNull(model.tables().get(name));
            if (!lock.tables().containsKey(name)) {
                news.add(name + " is new in the model since check --accept"
                        + (isEnforced ? ", so all its columns are hidden" : ""));
            } else {
                table.columns().stream()
                        .filter(column -> !lock.covers(name, column))
                        .map(StoredTable.Column::name)
                        .forEach(column -> news.add(name + "." + column
                                + (lock.columnsOf(name).contains(column)
                                        ? " is no longer generated as it was at"
                                        : " is new since")
                                + " check --accept, and "
                                + (isEnforced || !written.shows(column)
                                        ? "hidden"
                                        : written.column(column).mask() == null ? "callers see it" : "masked")));
            }
        });
        return news;
    }
}
