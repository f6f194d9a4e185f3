package dev.ambit.core.model;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The parts of a model that decide what a query becomes.
 *
 * @param tables in the file's order
 * @param functions names to add to the allowlist, each with or without its schema
 * @param fenceEveryScan whether {@code barrier} is {@code "scan"}
 */
public record PolicyModel(
        String schema,
        Map<String, TableModel> tables,
        Semantics semantics,
        @Nullable String hashKey,
        List<String> functions,
        boolean fenceEveryScan,
        int maxSqlLength,
        int maxDepth) {

    /** Leaves out the key. */
    @Override
    public String toString() {
        return "PolicyModel" + tables.keySet();
    }
}
