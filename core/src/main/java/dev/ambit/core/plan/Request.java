package dev.ambit.core.plan;

import dev.ambit.algebra.SourceType;
import dev.ambit.source.catalog.ClientSession;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A query to plan.
 *
 * @param questionMarks whether {@code ?} is a parameter and {@code ??} an operator, as in a JDBC prepared statement
 * @param rowLimit the most rows that the source should return
 * @param everyMask whether masks apply even where the caller's roles clear them
 * @param client null unless the caller has a session of their own
 * @param parameterTypes those of the values that the query is given
 * @param rollups the names of those that may answer it
 */
public record Request(
        String sql,
        boolean questionMarks,
        long rowLimit,
        boolean everyMask,
        @Nullable ClientSession client,
        List<SourceType> parameterTypes,
        Set<String> rollups) {
    public Request(String sql, boolean questionMarks, long rowLimit) {
        this(sql, questionMarks, rowLimit, false, null, List.of(), Set.of());
    }

    public Request withRowLimit(long limit) {
        return new Request(sql, questionMarks, limit, everyMask, client, parameterTypes, rollups);
    }

    public Request withRollups(Set<String> allowed) {
        return new Request(sql, questionMarks, rowLimit, everyMask, client, parameterTypes, allowed);
    }
}
