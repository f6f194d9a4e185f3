package dev.ambit.internal.engine;

import dev.ambit.internal.audit.Origin;
import dev.ambit.internal.source.Argument;
import dev.ambit.internal.source.Arguments;
import dev.ambit.internal.system.Client;
import java.util.ArrayList;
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
     * @param client null unless the query came over PostgreSQL's protocol
     */
    public record Options(
            long stopAfter,
            int timeoutSeconds,
            int fetchSize,
            boolean everyMask,
            @Nullable Client client) {
        public static final Options NONE = new Options(0, 0, 0);

        public Options(long stopAfter, int timeoutSeconds, int fetchSize) {
            this(stopAfter, timeoutSeconds, fetchSize, false, null);
        }

        public Options withEveryMask() {
            return new Options(stopAfter, timeoutSeconds, fetchSize, true, client);
        }
    }

    /** A query whose parameters are written {@code $1}, {@code $2} and so on. */
    public static Query of(Origin origin, String sql, List<?> values, Options options) {
        List<@Nullable Argument> arguments = new ArrayList<>(values.size());
        values.forEach(value -> arguments.add(Arguments.of(value)));
        return new Query(origin, sql, false, arguments, options);
    }
}
