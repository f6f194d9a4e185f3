package dev.ambit.agent.access;

import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What some queries read, and how much of it their caller could see. */
public record AccessUsed(Set<Table> tables, Set<View> views) {
    /**
     * One query's reading of a table.
     *
     * @param name its schema and its name in the source
     * @param columns only those that were read
     * @param lookups the rows on which {@code MATCHES} could hold, for each column that it was used on; null for none
     * @param view the view that sees more, inside which it was read; else null
     */
    public record Table(
            List<String> name,
            RowsSeen rows,
            Map<String, ColumnSeen> columns,
            @Nullable Map<String, RowsSeen> lookups,
            @Nullable String view) {}

    /** One of the model's views. {@code definition} is a digest of its SQL. */
    public record View(String name, String definition) {}
}
