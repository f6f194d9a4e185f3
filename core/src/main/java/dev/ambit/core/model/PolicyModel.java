package dev.ambit.core.model;

import com.google.common.collect.Maps;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The parts of a model that decide what a query becomes.
 *
 * @param tables in the file's order
 * @param always the conditions for every table that has a certain column, by name
 * @param unitesRoles whether {@code combineRoles} is {@code "union"}
 * @param lock null unless it is enforced
 * @param functions names to add to the allowlist, each with or without its schema
 * @param fenceEveryScan whether {@code barrier} is {@code "scan"}
 */
public record PolicyModel(
        String schema,
        Map<String, TableModel> tables,
        Map<String, Always> always,
        boolean unitesRoles,
        @Nullable ColumnLock lock,
        Semantics semantics,
        @Nullable String hashKey,
        List<String> functions,
        boolean fenceEveryScan,
        int maxSqlLength,
        int maxDepth) {
    /** One entry under {@code always}. */
    public record Always(
            String column, String where, @Nullable String description) {}

    /** The entries under {@code always} that bind a table with these columns. */
    public Map<String, Always> alwaysOn(TableModel table, Collection<String> columns) {
        return Maps.filterEntries(
                always,
                entry -> columns.contains(entry.getValue().column())
                        && !table.rows().exempt().contains(entry.getKey()));
    }

    /** Leaves out the key. */
    @Override
    public String toString() {
        return "PolicyModel" + tables.keySet();
    }

    /** The computed columns of each table and view that has some, by the model's name for it. */
    public Map<String, Map<String, DimensionModel>> dimensions() {
        Map<String, Map<String, DimensionModel>> all =
                new LinkedHashMap<>(Maps.transformValues(tables, TableModel::dimensions));
        all.putAll(Maps.transformValues(semantics.views(), Semantics.View::dimensions));
        all.values().removeIf(Map::isEmpty);
        return all;
    }
}
