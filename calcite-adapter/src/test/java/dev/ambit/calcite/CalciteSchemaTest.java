package dev.ambit.calcite;

import static dev.ambit.fixture.Answers.rows;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.ambit.Ambit;
import dev.ambit.fixture.Answers;
import dev.ambit.fixture.ModelDraft;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CalciteSchemaTest {
    @TempDir
    static Path folder;

    @AutoClose
    private static Connection calcite;

    @AutoClose
    private static Ambit ambit;

    @BeforeAll
    static void connect() throws IOException, SQLException {
        Files.copy(ModelDraft.shop().withText("audit.file", "audit.jsonl").write(), folder.resolve("ambit.json"));
        Path model = Files.writeString(folder.resolve("calcite.json"), """
                {"version": "1.0", "defaultSchema": "shop", "schemas": [
                  {"name": "shop", "type": "custom", "factory": "dev.ambit.calcite.AmbitSchemaFactory",
                   "operand": {"model": "ambit.json", "user": "manager"}},
                  {"name": "own", "type": "custom", "factory": "dev.ambit.calcite.AmbitSchemaFactory",
                   "operand": {"model": "ambit.json", "user": "clerk"}}]}
                """);
        calcite = DriverManager.getConnection("jdbc:calcite:unquotedCasing=UNCHANGED;model=" + model);
        ambit = ModelDraft.shop().open();
    }

    @Test
    void eachSchemaHasItsOwnCallersRowsAndMasks() throws SQLException {
        assertThat(rows(calcite, "SELECT username, password FROM own.sys_user")).containsExactly("clerk|******");
        assertThat(rows(calcite, "SELECT username FROM shop.sys_user"))
                .contains("analyst")
                .doesNotContain("admin");
        assertThatThrownBy(() -> rows(calcite, "SELECT * FROM payments")).hasMessageContaining("not found");
        assertThatThrownBy(() -> rows(calcite, "SELECT password FROM users")).hasMessageContaining("not found");
    }

    @Test
    void filtersAndProjectionsArePushedDown() throws IOException, SQLException {
        List<String> found = rows(calcite, "SELECT id FROM orders WHERE status = 'paid' AND amount > 1000");

        List<JsonNode> audit = Answers.audit(folder.resolve("audit.jsonl"));
        assertThat(audit.get(audit.size() - 2).get("sql").asText())
                .startsWith("SELECT \"id\", \"status\", \"amount\" FROM orders WHERE")
                .contains("\"status\" = 'paid'", "\"amount\" > 1000");
        assertThat(audit.get(audit.size() - 1).get("rows").asInt()).isPositive().isEqualTo(found.size());
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT count(*) FROM orders",
                "SELECT id FROM orders WHERE status IN ('paid', 'cancelled')",
                "SELECT id FROM orders WHERE status NOT IN ('paid', 'cancelled') AND id BETWEEN 10 AND 900",
                "SELECT id FROM orders WHERE 500 > id AND channel LIKE 'p%'",
                "SELECT id FROM orders WHERE buyer_id IS NULL OR buyer_id < 20",
                "SELECT id FROM orders WHERE id < 99.5",
                "SELECT id FROM orders WHERE CAST(status AS VARCHAR(3)) = 'pai'",
                "SELECT id FROM orders WHERE CAST(amount AS INTEGER) > 5000 AND discount > 0.1",
                "SELECT id, order_date, amount FROM orders WHERE order_date > DATE '2020-01-01' AND id < 200",
                "SELECT name FROM products WHERE NOT active",
                "SELECT id FROM customers WHERE email = 'c***@example.com'",
                "SELECT user_id FROM user_profile WHERE salary IS NULL",
                "SELECT c.name, sum(o.amount) FROM orders o JOIN customers c ON c.id = o.customer_id GROUP BY c.name"
            })
    void calciteAgreesWithPostgres(String sql) throws SQLException {
        assertThat(rows(calcite, sql)).isNotEmpty().containsExactlyInAnyOrderElementsOf(rows(ambit, "manager", sql));
    }

    @ParameterizedTest
    @ValueSource(strings = {"orders", "products", "tickets", "customers", "user_profile"})
    void everyTypeOfTheShopCanBeRead(String table) throws SQLException {
        assertThat(rows(calcite, "SELECT * FROM " + table)).hasSameSizeAs(rows(ambit, "manager", "TABLE " + table));
    }
}
