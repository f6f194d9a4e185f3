package dev.ambit.testkit.random;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import com.google.common.collect.ImmutableTable;
import com.google.common.collect.Table;
import dev.ambit.testkit.database.QueryOutcome;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What somebody sees of a table: each row's cells by column, under the row's id. An empty cell is NULL. */
record SeenCells(Set<String> labels, Table<String, String, Optional<String>> byRow) {
    /** From the answer to one of {@link RandomSchema#listings}. */
    static SeenCells of(QueryOutcome listing) {
        List<String> labels = listing.labels();
        ImmutableTable.Builder<String, String, Optional<String>> cells = ImmutableTable.builder();
        for (List<@Nullable String> row : listing.rows()) {
            String id = requireNonNull(row.get(labels.indexOf("id")));
            for (int i = 0; i < labels.size(); i++) {
                cells.put(id, labels.get(i), Optional.ofNullable(row.get(i)));
            }
        }
        return new SeenCells(Set.copyOf(labels), cells.buildOrThrow());
    }

    /** Every row and column of any part. A cell has the stored value if some part shows that, or else a mask, or else NULL. */
    static SeenCells union(List<SeenCells> parts, SeenCells stored) {
        Set<String> ids =
                parts.stream().flatMap(part -> part.byRow.rowKeySet().stream()).collect(toSet());
        Set<String> labels =
                parts.stream().flatMap(part -> part.labels.stream()).collect(toSet());
        ImmutableTable.Builder<String, String, Optional<String>> cells = ImmutableTable.builder();
        for (String id : ids) {
            for (String label : labels) {
                List<Optional<String>> shown = parts.stream()
                        .flatMap(part -> Stream.ofNullable(part.byRow.get(id, label)))
                        .toList();
                Optional<String> value = requireNonNull(stored.byRow.get(id, label));
                cells.put(
                        id,
                        label,
                        shown.contains(value)
                                ? value
                                : shown.stream().flatMap(Optional::stream).findFirst());
            }
        }
        return new SeenCells(labels, cells.buildOrThrow());
    }
}
