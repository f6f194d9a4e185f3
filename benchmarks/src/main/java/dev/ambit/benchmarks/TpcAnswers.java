package dev.ambit.benchmarks;

import static com.google.common.base.Preconditions.checkState;

import dev.ambit.demo.trino.Trino;
import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Compares Ambit's answer to each of TPC's queries, on Trino's built-in catalogs, with Trino's own on a copy that holds only what the caller sees. */
final class TpcAnswers {
    private static final String FAILED = "failed: ";

    private TpcAnswers() {}

    /** It times nothing, so it gives no figure. It throws if any answer differs. */
    static List<Figure> compare() throws IOException, SQLException {
        List<String> wrong = new ArrayList<>();
        for (TpcSet set : List.of(TpcSet.H, TpcSet.DS)) {
            String schema = set.catalog() + ".tiny";
            Map<String, String> queries = set.queries();
            int same = 0;
            int withRows = 0;
            int failing = 0;
            try (Connection ambit = set.governed(Trino.shared(), schema);
                    Connection copy = Trino.shared().connect(set.byHand(Trino.shared(), schema, true))) {
                for (Map.Entry<String, String> query : queries.entrySet()) {
                    String expected = outcome(copy, query.getValue());
                    String actual = outcome(ambit, query.getValue());
                    boolean isSame = actual.equals(expected);
                    System.err.println(set.catalog() + " " + query.getKey() + ": " + actual
                            + (isSame ? "" : ", but the copy gives " + expected));
                    boolean answers = isSame && !actual.startsWith(FAILED);
                    same += answers ? 1 : 0;
                    withRows += answers && !actual.startsWith("0 ") ? 1 : 0;
                    failing += isSame && !answers ? 1 : 0;
                    if (!isSame) {
                        wrong.add(set.catalog() + " " + query.getKey());
                    }
                }
            }
            System.out.printf(
                    "%s: %d of %d queries give the copy's answer, %d of them with rows, and %d fail as they do there%n",
                    set.catalog(), same, queries.size(), withRows, failing);
        }
        checkState(wrong.isEmpty(), "these differ from the copy: %s", wrong);
        return List.of();
    }

    private static String outcome(Connection connection, String sql) {
        try {
            RowDigest digest = new RowDigest();
            Race.query(connection, sql).run(digest);
            return digest.summary();
        } catch (SQLException e) {
            return FAILED + String.valueOf(e.getMessage()).replaceFirst("^Query failed \\(.*?\\): ", "");
        }
    }
}
