package dev.ambit;

import static dev.ambit.fixture.Answers.rows;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ambit.error.AmbitException;
import dev.ambit.fixture.ModelDraft;
import dev.ambit.fixture.Office;
import dev.ambit.fixture.SmallHeap;
import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Large queries, trees and models work. How their time grows is measured in the benchmarks. */
class SizeTest {
    private final Office office = new Office();

    @Test
    void twoThousandAlternatives() {
        assertVisibleNotes("SELECT id FROM note WHERE " + list(2000, "id = #", " OR "));
        assertVisibleNotes("SELECT id FROM note WHERE " + list(2000, "id + 0 = #", " OR "));
    }

    @Test
    void aListOfAHundredThousand() {
        assertVisibleNotes("SELECT id FROM note WHERE 1 / id >= 0 AND id IN (" + list(100_000, "#", ", ") + ")");
    }

    @Test
    void eighteenChainedTablesEachUsedTwice() {
        String chain = IntStream.rangeClosed(1, 18)
                .mapToObj(n -> ", t%d AS (SELECT a.id + 0 AS id FROM t%d a JOIN t%<d b USING (id))".formatted(n, n - 1))
                .collect(Collectors.joining());

        assertVisibleNotes("WITH t0 AS (SELECT id FROM note)" + chain + " SELECT id FROM t18");
    }

    @Test
    void aTreeOfAHundredThousandDepartments() {
        office.execute(
                "INSERT INTO dept SELECT n, CASE n WHEN 5 THEN 3 ELSE n - 1 END FROM generate_series(5, 100000) n; INSERT INTO note VALUES (5, 100000, 1), (6, 100001, 1)");
        try (Ambit ambit = office.model().open()) {
            assertThat(rows(ambit, "head", Office.NOTES)).containsExactly("2", "3", "5");
        }
    }

    @Test
    void aModelOfThreeThousandTables() {
        for (int batch = 0; batch < 6; batch++) {
            office.execute(list(500, "CREATE TABLE t" + batch + "_# AS SELECT id FROM note", ";"));
        }
        ModelDraft model = office.model();
        for (int n = 0; n < 3000; n++) {
            model.with(
                    "tables.t" + n / 500 + "_" + (1 + n % 500),
                    "{rows: {via: {column: 'id', table: 'note', key: 'id'}}}");
        }
        try (Ambit ambit = model.open()) {
            assertThat(rows(ambit, "head", "SELECT id FROM t5_500 ORDER BY id")).containsExactly("2", "3");
        }
    }

    @Test
    void aSmallHeapStreamsFiveMillionRowsAndRefusesWhatIsTooLarge() throws Exception {
        Path model = office.model().with("limits.maxRows", "5000000").write();
        assertThat(SmallHeap.run(InSmallHeap.class, model))
                .containsExactly(
                        "5000000 rows", "2000 rows", "2000 rows", "54000", "54001", "54000", "54000", "2 rows");
    }

    private void assertVisibleNotes(String sql) {
        try (Ambit ambit = office.model().open()) {
            assertThat(rows(ambit, "head", sql)).containsExactlyInAnyOrder("2", "3");
        }
    }

    private static String list(int count, String item, String separator) {
        return IntStream.rangeClosed(1, count)
                .mapToObj(n -> item.replace("#", Integer.toString(n)))
                .collect(Collectors.joining(separator));
    }

    static final class InSmallHeap {
        private InSmallHeap() {}

        public static void main(String[] arguments) {
            try (Ambit ambit = Ambit.open(Path.of(arguments[0]))) {
                Stream.of(
                                "SELECT generate_series(1, 5000000), 'a row of some length, so that all of them outgrow the heap'",
                                "SELECT repeat('wide', 2500) FROM generate_series(1, 2000)",
                                "SELECT repeat('huge', 250000) FROM generate_series(1, 2000)",
                                "SELECT 1" + ", 1".repeat(5_000_000),
                                "SELECT " + "(".repeat(1_000_000),
                                "SELECT " + "*, ".repeat(300_000) + "1 FROM note a, note b, note c, note d",
                                "SELECT 1 IN (1" + ", (SELECT id FROM note)".repeat(25_000) + ")",
                                "SELECT id FROM note WHERE id IN (2" + ",3".repeat(500_000) + ")")
                        .forEach(sql -> System.out.println(outcome(ambit, sql)));
            }
        }

        private static String outcome(Ambit ambit, String sql) {
            try (Result result = ambit.query("head", sql)) {
                long rows = 0;
                while (result.next()) {
                    rows++;
                }
                return rows + " rows";
            } catch (AmbitException e) {
                return e.sqlState();
            }
        }
    }
}
