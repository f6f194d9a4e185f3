package dev.ambit.cli;

import dev.ambit.MetricQuery;
import java.time.LocalDate;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options with which {@code query} asks for metrics, in place of SQL. */
final class MetricOptions {
    @Option(
            names = {"--metrics", "--metric"},
            paramLabel = "NAME",
            split = ",",
            required = true,
            description = "The metrics.")
    String[] metrics = {};

    @Option(
            names = {"--by", "--dimensions"},
            paramLabel = "TABLE.COLUMN",
            split = ",",
            description = "Columns to group by.")
    String[] dimensions = {};

    @Option(names = "--filter", paramLabel = "SQL", description = "A condition on rows.")
    String[] filters = {};

    @Option(names = "--grain", paramLabel = "PERIOD", description = "day, week, month, quarter or year.")
    @Nullable
    String grain;

    @Option(
            names = "--time",
            paramLabel = "TABLE.COLUMN",
            description = "The column for the grain, if not each metric's own.")
    @Nullable
    String time;

    @Option(names = "--from", paramLabel = "DATE", description = "The first day that counts.")
    @Nullable
    LocalDate from;

    @Option(names = "--to", paramLabel = "DATE", description = "The first day that does not.")
    @Nullable
    LocalDate to;

    @Option(names = "--having", paramLabel = "SQL", description = "A condition on metrics.")
    String[] having = {};

    @Option(names = "--order-by", paramLabel = "NAME", split = ",", description = "Names to sort by; -NAME descends.")
    String[] orderBy = {};

    @Option(names = "--limit", paramLabel = "N", description = "The most rows.")
    @Nullable
    Long limit;

    @Option(names = "--via", paramLabel = "TABLE.COLUMN", split = ",", description = "Foreign keys to follow.")
    String[] via = {};

    @Option(names = "--show-sql", description = "Print the SQL that was written, on standard error.")
    boolean showsSql;

    MetricQuery query() {
        MetricQuery query = MetricQuery.of(metrics)
                .dimensions(dimensions)
                .filters(filters)
                .timeGrain(grain)
                .timeDimension(time)
                .timeRange(from, to)
                .having(having)
                .orderBy(orderBy)
                .via(via);
        return limit == null ? query : query.limit(limit);
    }
}
