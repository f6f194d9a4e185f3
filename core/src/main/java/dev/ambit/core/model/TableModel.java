package dev.ambit.core.model;

import com.google.common.collect.Maps;
import dev.ambit.policy.ColumnMask;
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
 * @param rows null for {@code "all"}
 * @param only null unless the entry lists the columns to show
 * @param grantedTo null for everybody
 */
public record TableModel(
        String name,
        @Nullable Rows rows,
        @Nullable List<String> only,
        List<String> except,
        Map<String, Column> columns,
        @Nullable Set<String> grantedTo,
        Meaning meaning,
        List<Relationship> relationships) {
    /** The parts of {@code rows}, of which at least one is present and all must hold. */
    public record Rows(
            @Nullable String deptColumn,
            @Nullable String userColumn,
            @Nullable Via via,
            @Nullable String where,
            Map<String, Scope> scopes) {}

    /** Rows whose {@code column} equals the {@code key} of a row of {@code table} that the caller may see. */
    public record Via(String column, String table, String key) {}

    /**
     * One entry under {@code columns}.
     *
     * @param decided whether it names a mask, be it "none", so that the column's inputs do not decide for it
     * @param reviewed whether it may stay clear although it looks personal
     */
    public record Column(@Nullable ColumnMask mask, boolean decided, Meaning meaning, boolean reviewed) {}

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
                grantedTo,
                meaning,
                relationships);
    }

    public Column column(String column) {
        return columns.getOrDefault(column, new Column(null, false, Meaning.NONE, false));
    }

    public Map<String, ColumnMask> masks() {
        Map<String, ColumnMask> masks = new LinkedHashMap<>();
        columns.forEach(
                (column, entry) -> Optional.ofNullable(entry.mask()).ifPresent(mask -> masks.put(column, mask)));
        return masks;
    }
}
