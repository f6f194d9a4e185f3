package dev.ambit;

import static dev.ambit.fixture.Answers.refusal;
import static dev.ambit.fixture.Answers.rows;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.ambit.demo.Shop;
import dev.ambit.fixture.Answers;
import dev.ambit.fixture.ModelDraft;
import dev.ambit.fixture.Office;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Instant;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AuditTest {
    private static final Office OFFICE = new Office();

    @TempDir
    Path folder;

    @Test
    void aQueryHasAStartBeforeItsRowsAndAnEndAfter() throws IOException {
        String sql = "SELECT email FROM customers\nWHERE id > $1 LIMIT 3";
        try (Ambit ambit = open()) {
            Result result = ambit.query("manager", sql, 0);
            assertThat(records()).hasSize(1);
            rows(result);
        }

        JsonNode start = records().get(0);
        JsonNode end = records().get(1);
        assertThat(start.fieldNames())
                .toIterable()
                .containsExactly(
                        "version",
                        "event",
                        "id",
                        "time",
                        "user",
                        "scope",
                        "userId",
                        "roles",
                        "departments",
                        "entrance",
                        "sql",
                        "sentSql",
                        "tables",
                        "columns",
                        "masked",
                        "clear",
                        "model",
                        "seq",
                        "opensFile",
                        "prev",
                        "hash");
        assertThat(end.fieldNames())
                .toIterable()
                .containsExactly(
                        "version",
                        "event",
                        "id",
                        "time",
                        "outcome",
                        "sqlState",
                        "rows",
                        "millis",
                        "seq",
                        "prev",
                        "hash");
        assertThat(texts(start, "version", "event", "user", "scope", "entrance", "sql"))
                .containsExactly("1", "start", "manager", "DEPT_AND_SUB", "api", sql);
        assertThat(start.get("sentSql").asText()).contains("dept_id");
        assertThat(start.get("tables")).hasToString("[\"customers\"]");
        assertThat(start.get("masked")).hasToString("[\"customers.email\"]");
        assertThat(texts(end, "event", "id", "outcome", "sqlState", "rows"))
                .containsExactly("end", start.get("id").asText(), "ok", "null", "3");
        assertThat(Instant.parse(end.get("time").asText())).isAfter(Instant.EPOCH);
    }

    @ParameterizedTest
    @CsvSource({
        "clerk,   DELETE FROM orders, refused, 25006",
        "clerk,   TABLE payments,     refused, 42P01",
        "clerk,   SELECT $1,          refused, 42P02",
        "retired, SELECT 1,           refused, 28000",
        "clerk,   SELECT 1 / 0,       failed,  22012"
    })
    void aRefusalOrFailureHasBothRecords(String user, String sql, String outcome, String sqlState) throws IOException {
        try (Ambit ambit = open()) {
            refusal(() -> ambit.query(user, sql));
        }

        assertThat(records()).hasSize(2);
        assertThat(texts(records().get(0), "user", "sql")).containsExactly(user, sql);
        assertThat(texts(records().get(1), "outcome", "sqlState", "rows")).containsExactly(outcome, sqlState, "0");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            root  | SELECT count(*) FROM note                                   | ''                                    | ''
            root  | SELECT count(*) FROM (TABLE note) n WHERE EXISTS (TABLE note) | ''                                  | ''
            root  | TABLE note                                                  | id dept owner region secret           | secret
            root  | SELECT n FROM note n                                        | id dept owner region secret           | secret
            root  | SELECT id FROM note ORDER BY length(secret)                 | id secret                             | secret
            root  | SELECT count(*) FROM note, string_to_table(secret, NULL)    | secret                                | secret
            root  | SELECT 1 FROM dept d JOIN LATERAL (SELECT FROM note WHERE secret > 's') n ON true | secret          | secret
            head  | SELECT secret FROM note                                     | secret                                | ''
            """)
    void theColumnsThatAreReadAreListedAndThoseThatAreReadClear(String user, String sql, String columns, String clear)
            throws IOException {
        try (Ambit ambit = OFFICE.model()
                .withText("audit.file", file())
                .with("tables.note.columns.secret", "{mask: 'null', clearFor: ['admin']}")
                .open()) {
            rows(ambit, user, sql);
        }

        assertThat(names(records().get(0).get("columns"))).isEqualTo(columns);
        assertThat(names(records().get(0).get("clear"))).isEqualTo(clear);
    }

    @Test
    void theRolesDepartmentsAndTenantInForceAreRecorded() throws IOException {
        try (Ambit ambit = OFFICE.model()
                .withText("audit.file", file())
                .with("always.area", "{column: 'region', where: 'region = :region'}")
                .open()) {
            rows(ambit, "head", Office.NOTES);
        }

        assertThat(Stream.of("userId", "roles", "departments", "tenant")
                        .map(records().get(0)::get)
                        .map(JsonNode::toString))
                .containsExactly("\"2\"", "[\"head\"]", "[\"2\",\"3\"]", "\"east\"");
    }

    @Test
    void noValueOrSecretIsWritten() throws IOException {
        List<String> values;
        try (Ambit ambit = open()) {
            values = rows(ambit, "clerk", "SELECT name FROM customers WHERE name <> $1 LIMIT 1", "an argument");
            values.addAll(rows(ambit, "clerk", "SELECT sku FROM products LIMIT 1"));
            refusal(() -> rows(ambit, "clerk", "SELECT name::int FROM customers"));
        }

        assertThat(values).hasSize(2);
        assertThat(Files.readString(file()))
                .contains("sha256")
                .doesNotContain(values)
                .doesNotContain("an argument", "hash-secret", Shop.PASSWORD, "127.0.0.1", "invalid input");
    }

    @Test
    void aRotatedFileIsStartedAnew() throws IOException {
        try (Ambit ambit = open()) {
            rows(ambit, "clerk", "SELECT 1");
            Files.move(file(), folder.resolve("old.jsonl"));
            rows(ambit, "clerk", "SELECT 2");
        }

        assertThat(records()).hasSize(2);
        assertThat(records().get(0).get("sql").asText()).isEqualTo("SELECT 2");
    }

    @Test
    void aRecordNeverJoinsALineThatWasTorn() throws IOException {
        String torn = "{\"version\":1,\"eve";
        Files.writeString(file(), torn);
        try (Ambit restarted = open()) {
            rows(restarted, "clerk", "SELECT 1");
            // As another process would leave it.
            Files.writeString(file(), torn, StandardOpenOption.APPEND);
            rows(restarted, "clerk", "SELECT 2");
        }
        assertThat(Files.readAllLines(file()))
                .map(line -> line.equals(torn)
                        ? "torn"
                        : ModelDraft.parse(line).get("event").asText())
                .containsExactly("torn", "start", "end", "torn", "start", "end");
    }

    private Ambit open() {
        return ModelDraft.shop()
                .withText("audit.file", file())
                .withText("hashKey", "hash-secret")
                .withText("tables.products.columns.sku.mask", "hash")
                .open();
    }

    private Path file() {
        return folder.resolve("audit.jsonl");
    }

    private List<JsonNode> records() throws IOException {
        return Answers.audit(file());
    }

    private static List<String> texts(JsonNode record, String... fields) {
        return Stream.of(fields).map(field -> record.get(field).asText()).toList();
    }

    private static String names(JsonNode columns) {
        return columns.valueStream()
                .map(name -> name.asText().replace("note.", ""))
                .collect(Collectors.joining(" "));
    }
}
