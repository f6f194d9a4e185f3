package dev.ambit.core.model;

import com.google.common.collect.Maps;
import dev.ambit.policy.ColumnMask;
import dev.ambit.policy.RowPolicy;
import dev.ambit.policy.Scope;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One entry under {@code tables}, with its named policies filled in. The planner checks it against the source.
 *
 * @param only null unless the entry lists the columns to show
 * @param key empty unless the entry declares one
 * @param grantedTo null for everybody
 */
public record TableModel(
        String name,
        Rows rows,
        @Nullable List<String> only,
        List<String> except,
        Map<String, Column> columns,
        Map<String, DimensionModel> dimensions,
        List<String> key,
        @Nullable Set<String> grantedTo,
        Meaning meaning,
        List<Relationship> relationships) {
    /**
     * The parts of {@code rows}, which {@link RowPolicy} explains. For {@code "all"} there are none.
     *
     * @param exempt the names under {@code always} that the table is free of
     * @param descriptions what callers are told of its conditions
     */
    public record Rows(
            @Nullable String deptColumn,
            @Nullable String userColumn,
            RowPolicy.@Nullable Parent via,
            List<String> wheres,
            List<Also> also,
            Set<String> exempt,
            Map<String, Scope> scopes,
            List<String> descriptions) {
        static final Rows ALL = new Rows(null, null, null, List.of(), List.of(), Set.of(), Map.of(), List.of());
    }

    /** One entry under {@code also}. {@code roles} is null for every role. */
    public record Also(String where, @Nullable Set<String> roles) {}

    /**
     * One entry under {@code columns}.
     *
     * @param decided whether it names a mask, be it "none", so that the column's inputs do not decide for it
     * @param reviewed whether it may stay clear although it looks personal
     * @param grantedTo null for everybody
     */
    public record Column(
            @Nullable ColumnMask mask,
            boolean decided,
            Meaning meaning,
            boolean reviewed,
            @Nullable Set<String> grantedTo) {}

    public boolean shows(String column) {
        return only == null ? !except.contains(column) : only.contains(column);
    }

    /** This entry, but it shows only these columns, and says nothing of those that no longer {@code exist}. */
    public TableModel narrowedTo(List<String> shown, List<String> exist) {
        return new TableModel(
                name,
                rows,
                shown,
                List.of(),
                Maps.filterKeys(columns, exist::contains),
                dimensions,
                exist.containsAll(key) ? key : List.of(),
                grantedTo,
                meaning,
                relationships);
    }

    public Column column(String column) {
        return columns.getOrDefault(column, new Column(null, false, Meaning.NONE, false, null));
    }

    public Map<String, ColumnMask> masks() {
        Map<String, ColumnMask> masks = new LinkedHashMap<>();
        columns.forEach(
                (column, entry) -> Optional.ofNullable(entry.mask()).ifPresent(mask -> masks.put(column, mask)));
        return masks;
    }

    public Map<String, Set<String>> columnGrants() {
        Map<String, Set<String>> grants = new LinkedHashMap<>();
        columns.forEach((column, entry) ->
                Optional.ofNullable(entry.grantedTo()).ifPresent(roles -> grants.put(column, roles)));
        return grants;
    }
}
