package dev.ambit.agent;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.ambit.algebra.Notice;
import dev.ambit.core.Answer;
import dev.ambit.core.Explained;
import dev.ambit.core.Query;
import dev.ambit.core.model.MetricFormat;
import dev.ambit.error.AmbitException;
import dev.ambit.error.SqlState;
import dev.ambit.policy.lineage.ColumnOrigin;
import dev.ambit.semantics.join.JoinPath;
import dev.ambit.semantics.metric.MetricRequest;
import dev.ambit.semantics.metric.MetricSql;
import dev.ambit.semantics.metric.MetricWriter;
import dev.ambit.source.value.ResultColumn;
import dev.ambit.source.value.ValueType;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A result with what the pipeline knows of it. Stored conversations hold it as JSON.
 *
 * @param rows the source's text, which is exact, but with booleans spelled out
 * @param scope the one that applied, or {@code MIXED}
 * @param limited the tables whose rows the policy limited
 * @param sentSql with placeholders for the policies' conditions
 * @param paths the joins that were found for a metric request; null for other results
 * @param explanation null in a result that was stored without one
 */
public record QueryResult(
        String sql,
        List<Column> columns,
        List<List<@Nullable String>> rows,
        boolean truncated,
        String scope,
        List<String> limited,
        List<String> notices,
        String sentSql,
        @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable List<JoinPath> paths,
        @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable Reasons explanation) {
    /** {@code type} is the source's short name for it. */
    public record Column(
            String name,
            String type,
            boolean numeric,
            boolean masked,

            @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable
            MetricFormat format) {}

    /** The rows are held in memory, and a wide enough result would fill it. */
    private static final int MOST_CHARACTERS = 4 << 20;

    private static final int CHARACTERS_PER_CELL = 8;

    public static QueryResult of(Asker asker, String sql, long mostRows) {
        return of(asker, sql, null, mostRows);
    }

    public static QueryResult of(Asker asker, MetricRequest request, long mostRows) {
        try {
            MetricSql written = MetricWriter.write(asker.model(), request);
            return of(asker, written.sql(), written, mostRows);
        } catch (AmbitException e) {
            // Its place is in SQL that the asker has not seen.
            throw e.at(null);
        }
    }

    private static QueryResult of(Asker asker, String sql, @Nullable MetricSql metrics, long mostRows) {
        Query query = asker.query(sql, new Query.Options(mostRows, 0, 0));
        try (Answer answer = asker.run(query)) {
            List<List<@Nullable String>> rows = new ArrayList<>();
            boolean cut = !readAll(answer, rows);
            Explained explained = asker.engine().queries().explain(query);

            List<Column> columns = new ArrayList<>();
            for (ResultColumn column : answer.columns()) {
                boolean masked = explained.lineage().outputs().get(columns.size()).stream()
                        .anyMatch(ColumnOrigin::isMasked);
                columns.add(new Column(
                        column.label(),
                        column.typeName(),
                        column.type().isNumber(),
                        masked,
                        metrics == null ? null : metrics.formats().get(columns.size())));
            }
            List<Notice> notices = metrics == null ? answer.notices() : metrics.noticesWith(answer.notices());
            return new QueryResult(
                    sql,
                    columns,
                    rows,
                    cut,
                    explained.scope(),
                    explained.limited(),
                    Notice.texts(notices),
                    explained.shownSql(),
                    metrics == null ? null : metrics.paths(),
                    Reasons.of(explained, notices));
        }
    }

    /** The answer's current row. */
    public static List<@Nullable String> cells(Answer answer) {
        List<@Nullable String> cells = new ArrayList<>();
        try {
            for (ResultColumn column : answer.columns()) {
                String text = answer.text(cells.size());
                cells.add(
                        text != null && column.type() == ValueType.BOOLEAN
                                ? String.valueOf(ValueType.isTrue(text))
                                : text);
            }
        } catch (SQLException e) {
            throw new AmbitException(SqlState.CANCELLED, "the result was closed while it was read", e);
        }
        return cells;
    }

    /** False if rows were left out. */
    private static boolean readAll(Answer answer, List<List<@Nullable String>> rows) {
        long characters = 0;
        while (answer.next()) {
            List<@Nullable String> cells = cells(answer);
            characters += cells.stream()
                    .mapToLong(cell -> CHARACTERS_PER_CELL + (cell == null ? 0L : cell.length()))
                    .sum();
            if (characters > MOST_CHARACTERS) {
                return false;
            }
            rows.add(cells);
        }
        return !answer.isTruncated();
    }
}
