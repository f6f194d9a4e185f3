package dev.ambit.agent.chat;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import dev.ambit.agent.Asker;
import dev.ambit.agent.QueryResult;
import dev.ambit.core.Answer;
import dev.ambit.core.Query;
import dev.ambit.core.text.Csv;
import dev.ambit.error.AmbitException;
import java.math.BigDecimal;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Whether a turn's last query gives the rows of the reference SQL. Labels and the order of rows do not count. */
public record Verdict(Kind kind, String detail) {
    public enum Kind {
        RIGHT,
        WRONG,
        UNANSWERED,

        /** The reference itself gives no rows to compare with. */
        SKIPPED
    }

    public static Verdict of(Asker asker, String reference, Supplier<Turn> ask) {
        Multiset<List<@Nullable String>> expected;
        try {
            expected = rows(asker, reference);
        } catch (AmbitException e) {
            return new Verdict(Kind.SKIPPED, "the given SQL fails: " + e.reason());
        }
        try {
            Turn turn = ask.get();
            Optional<String> sql = turn.lastResult().map(QueryResult::sql);
            if (turn.error() != null || sql.isEmpty()) {
                return new Verdict(
                        Kind.UNANSWERED,
                        turn.error() == null ? "no query was run" : turn.error().message());
            }
            // The turn holds only the first rows.
            return rows(asker, sql.get()).equals(expected)
                    ? new Verdict(Kind.RIGHT, "")
                    : new Verdict(Kind.WRONG, sql.get());
        } catch (AmbitException e) {
            return new Verdict(Kind.UNANSWERED, e.reason());
        }
    }

    @Override
    public String toString() {
        return kind.name().toLowerCase(Locale.ROOT) + (detail.isEmpty() ? "" : " (" + detail + ")");
    }

    private static Multiset<List<@Nullable String>> rows(Asker asker, String sql) {
        Multiset<List<@Nullable String>> rows = HashMultiset.create();
        try (Answer answer = asker.run(asker.query(sql, Query.Options.NONE))) {
            while (answer.next()) {
                List<@Nullable String> cells = QueryResult.cells(answer);
                for (int i = 0; i < cells.size(); i++) {
                    String cell = cells.get(i);
                    if (cell != null && answer.columns().get(i).type().isNumber() && Csv.isFinite(cell)) {
                        cells.set(i, new BigDecimal(cell).stripTrailingZeros().toString());
                    }
                }
                rows.add(cells);
            }
        }
        return rows;
    }
}
