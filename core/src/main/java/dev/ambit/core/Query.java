package dev.ambit.core;

import dev.ambit.source.catalog.ClientSession;
import dev.ambit.source.value.Argument;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What an entrance asks of the engine.
 *
 * @param questionMarks whether {@code ?} is a parameter, as in a JDBC prepared statement
 * @param arguments for the caller's parameters, in order; null where one is not bound
 */
public record Query(
        Origin origin, String sql, boolean questionMarks, List<@Nullable Argument> arguments, Options options) {
    /**
     * The caller's wishes, none of which can widen the model's limits. Zero is no wish.
     *
     * @param stopAfter the most rows that are wanted; to stop there is no error
     * @param everyMask whether masks apply even where the caller's roles clear them
     * @param client null unless the caller has a session of their own
     * @param snapshot null for the latest data
     */
    public record Options(
            long stopAfter,
            int timeoutSeconds,
            int fetchSize,
            boolean everyMask,
            @Nullable ClientSession client,
            @Nullable Snapshot snapshot) {
        public static final Options NONE = new Options(0, 0, 0);

        public Options(long stopAfter, int timeoutSeconds, int fetchSize) {
            this(stopAfter, timeoutSeconds, fetchSize, false, null, null);
        }

        public Options withEveryMask() {
            return new Options(stopAfter, timeoutSeconds, fetchSize, true, client, snapshot);
        }
    }

    /** A query without parameters. */
    public static Query of(Origin origin, String sql, Options options) {
        return new Query(origin, sql, false, List.of(), options);
    }
}
