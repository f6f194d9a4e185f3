package dev.ambit.core.schema;

import dev.ambit.core.model.RollupModel;
import dev.ambit.policy.TablePolicy;
import dev.ambit.policy.rollup.Rollup;
import dev.ambit.source.value.ValueType;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * A rollup, checked against the source.
 *
 * @param usable null if no query can ever use it
 * @param flaws why that is so, or else which of its metrics it cannot give
 */
public record BoundRollup(
        String name,
        RollupModel written,
        TablePolicy base,
        @Nullable Usable usable,
        List<String> flaws) {
    /**
     * What is needed to make it and to use it.
     *
     * @param query gives its rows, for an administrator
     * @param digest changes with anything that would change those rows' meaning
     * @param keyTypes those of its first columns
     * @param indexed the columns that a scope is tested on, and that an index can hold
     * @param readsZone whether its rows could be others in another time zone
     */
    public record Usable(
            Rollup rollup,
            String query,
            String digest,
            List<ValueType> keyTypes,
            List<String> indexed,
            boolean readsZone) {}

    public String schema() {
        return base.stored().getQualifiedName().get(0);
    }

    public String table() {
        return tableOf(name);
    }

    /** It has one row, which says when the rollup was made, and from what. */
    public String stateTable() {
        return "ambit_state_" + name.toLowerCase(Locale.ROOT);
    }

    static String tableOf(String name) {
        return "ambit_rollup_" + name.toLowerCase(Locale.ROOT);
    }
}
