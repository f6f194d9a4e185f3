package dev.ambit.agent.access;

import java.util.List;
import java.util.Map;
import java.util.Set;

/** What some queries read, and how much of it their caller could see. */
public record AccessUsed(Set<Table> tables, Set<View> views) {
    /**
     * One query's reading of a table.
     *
     * @param name its schema and its name in the source
     * @param columns only those that were read
     */
    public record Table(List<String> name, RowsSeen rows, Map<String, ColumnSeen> columns) {}

    /** One of the model's views. {@code definition} is a digest of its SQL. */
    public record View(String name, String definition) {}
}
