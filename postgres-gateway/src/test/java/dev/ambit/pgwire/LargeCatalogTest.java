package dev.ambit.pgwire;

import static dev.ambit.fixture.Answers.rows;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ambit.Ambit;
import dev.ambit.fixture.ModelDraft;
import dev.ambit.fixture.Office;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What is sent and audited for a question about one table does not grow with the model. */
class LargeCatalogTest {
    private static final int TABLES = 300;
    private static final int COLUMNS = 50;
    private static final int LONGEST_LINE = 12_000;
    private static final Office OFFICE = new Office();

    @TempDir
    Path folder;

    @BeforeAll
    static void createTables() {
        String columns =
                IntStream.range(2, COLUMNS).mapToObj(i -> "c" + i + " int").collect(joining(", "));
        for (int first = 0; first < TABLES; first += 100) {
            OFFICE.execute(IntStream.range(first, first + 100)
                    .mapToObj(i -> """
                            CREATE TABLE t%1$d (id int PRIMARY KEY, up int REFERENCES t%2$d, %3$s);
                            COMMENT ON COLUMN t%1$d.up IS 'Above %1$d';
                            """.formatted(i, Math.max(0, i - 1), columns))
                    .collect(joining()));
        }
    }

    private static ModelDraft model(int tables, Path audit) {
        ModelDraft model = OFFICE.model().withText("audit.file", audit);
        IntStream.range(0, tables).forEach(i -> model.with("tables.t" + i, "{rows: 'all'}"));
        return model;
    }

    private static String describe(int tables, Path audit) throws IOException {
        try (GatewayFixture gateway = GatewayFixture.start(model(tables, audit))) {
            return GatewayFixture.output(gateway.program("psql", "-X", "-U", "clerk"), "\\d t7\n\\d+ t7\n");
        }
    }

    private static void assertShortLines(Path audit) throws IOException {
        assertThat(Files.readAllLines(audit))
                .isNotEmpty()
                .allSatisfy(
                        line -> assertThat(line).hasSizeLessThan(LONGEST_LINE).doesNotContain("t299"));
    }

    @Test
    void psqlDescribesATableAsItDoesInASmallModel() throws IOException {
        Path small = folder.resolve("small");
        Path large = folder.resolve("large");
        assertThat(describe(TABLES, large))
                .contains("c49", "Above 7", "REFERENCES t6(id)", "TABLE \"t8\" CONSTRAINT")
                .isEqualTo(describe(10, small));
        assertShortLines(large);
        assertThat(Files.size(large)).isLessThan(Files.size(small) + 500);
    }

    @Test
    void jdbcMetadataLeavesShortLines() throws IOException, SQLException {
        Path audit = folder.resolve("audit");
        try (GatewayFixture gateway = GatewayFixture.start(model(TABLES, audit));
                Connection client = gateway.connect("clerk");
                ResultSet columns = client.getMetaData().getColumns(null, "public", "t7", "up");
                ResultSet keys = client.getMetaData().getImportedKeys(null, "public", "t7")) {
            assertThat(columns.next() && keys.next()).isTrue();
            assertThat(List.of(columns.getString("REMARKS"), keys.getString("PKTABLE_NAME")))
                    .containsExactly("Above 7", "t6");
        }
        assertShortLines(audit);
    }

    @Test
    void theWholeInformationSchemaLeavesShortLines() throws IOException {
        Path audit = folder.resolve("audit");
        try (Ambit ambit = model(TABLES, audit).open()) {
            assertThat(rows(
                            ambit,
                            "clerk",
                            "SELECT count(column_name) FROM information_schema.columns WHERE table_name >= 't'"))
                    .containsExactly(Integer.toString(TABLES * COLUMNS));
        }
        assertShortLines(audit);
    }
}
