package dev.ambit.core.audit;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.collect.Iterables;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * What a search of the audit asks for. A record must meet each part that is not null.
 *
 * @param column as {@code table.column}
 * @param onlyClear whether a protected column, or else {@code column}, must have been read clear
 */
public record AuditFilter(
        @Nullable String user,
        @Nullable String tenant,
        @Nullable String table,
        @Nullable String column,
        boolean onlyClear,
        @Nullable Instant since,
        @Nullable Instant until,
        @Nullable Outcome outcome) {
    /** All but the outcome, which a query's first record lacks. */
    boolean admitsStart(JsonNode record) {
        return (user == null
                        || user.equals(record.path("user").textValue())
                        || user.equals(record.path("actor").textValue()))
                && (tenant == null || tenant.equals(record.path("tenant").textValue()))
                && (table == null || lists(record, "tables", table))
                && (column == null || reads(record, column))
                && (!onlyClear || (column == null ? !record.path("clear").isEmpty() : lists(record, "clear", column)))
                && ((since == null && until == null) || isInPeriod(record));
    }

    boolean admitsOutcome(JsonNode record) {
        return outcome == null || outcome.word().equals(record.path("outcome").textValue());
    }

    private boolean isInPeriod(JsonNode record) {
        return AuditLines.timeOf(record)
                .map(time -> (since == null || !time.isBefore(since)) && (until == null || time.isBefore(until)))
                .orElse(true);
    }

    /** An older record does not list its columns. It counts if it reads the table, and the SQL that was sent names such a column. */
    private static boolean reads(JsonNode record, String column) {
        if (record.has("columns")) {
            return lists(record, "columns", column) || lists(record, "lookups", column);
        }
        int dot = column.lastIndexOf('.');
        return lists(record, "tables", column.substring(0, dot))
                && record.path("sentSql")
                        .asText()
                        .contains('"' + column.substring(dot + 1).replace("\"", "\"\"") + '"');
    }

    private static boolean lists(JsonNode record, String field, String name) {
        return Iterables.any(record.path(field), item -> name.equals(item.textValue()));
    }
}
