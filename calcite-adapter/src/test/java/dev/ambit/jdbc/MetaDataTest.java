package dev.ambit.jdbc;

import static dev.ambit.fixture.Answers.rows;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ambit.demo.Shop;
import dev.ambit.fixture.ModelDraft;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

class MetaDataTest {
    @AutoClose
    private static Connection clerk;

    @BeforeAll
    static void connect() throws SQLException {
        clerk = ModelDraft.shop().with("tables.products.except", "['id']").connect("clerk");
    }

    @Test
    void onlyTheModelsTablesAreListed() throws SQLException {
        DatabaseMetaData about = clerk.getMetaData();

        assertThat(rows(about.getTables(null, null, "%", null), "TABLE_NAME"))
                .hasSize(12)
                .contains("SalesTarget", "orders", "paid_orders")
                .doesNotContain("payments", "sys_role");
        assertThat(rows(about.getTables(null, "public", "sys\\_%", new String[] {"TABLE"}), "TABLE_NAME"))
                .containsExactly("sys_dept", "sys_user");
        assertThat(rows(about.getSchemas(), "TABLE_SCHEM")).containsExactly("public");
    }

    @Test
    void hiddenColumnsLeaveNoTrace() throws SQLException {
        DatabaseMetaData about = clerk.getMetaData();

        assertThat(rows(about.getColumns(null, null, "users", null), "COLUMN_NAME"))
                .containsExactly("id", "city");
        assertThat(rows(about.getColumns(null, null, "products", "sku"), "ORDINAL_POSITION"))
                .containsExactly("1");
        assertThat(rows(about.getColumns(null, null, "payments", null))).isEmpty();
        assertThat(rows(about.getPrimaryKeys(null, null, "products"))).isEmpty();
        assertThat(rows(about.getPrimaryKeys(null, null, "orders"), "COLUMN_NAME", "KEY_SEQ"))
                .containsExactly("id|1");
    }

    @Test
    void aMaskedColumnHasItsMasksType() throws SQLException {
        try (Connection admin = ModelDraft.shop().connect("admin")) {
            assertThat(phoneType(admin)).containsExactly("varchar|20");
            assertThat(phoneType(clerk)).containsExactly("text|null");
        }
    }

    /** Database tools call all of these when they connect. */
    @Test
    void everyQuestionWithoutArgumentsIsAnsweredAndNamesNoSource() throws Exception {
        List<String> answers = new ArrayList<>();
        for (Method method : DatabaseMetaData.class.getMethods()) {
            if (method.getParameterCount() == 0) {
                try {
                    Object answer = method.invoke(clerk.getMetaData());
                    answers.add(method.getName() + " " + (answer instanceof ResultSet result ? rows(result) : answer));
                } catch (InvocationTargetException e) {
                    answers.add(method.getName() + " failed: " + e.getCause());
                }
            }
        }

        assertThat(answers)
                .filteredOn(
                        answer -> Stream.of("failed", Shop.ROLE, "127.0.0.1").anyMatch(answer::contains))
                .isEmpty();
        assertThat(answers).contains("getUserName clerk", "getDatabaseProductName Ambit", "isReadOnly true");
    }

    private static List<String> phoneType(Connection connection) throws SQLException {
        return rows(connection.getMetaData().getColumns(null, null, "customers", "phone"), "TYPE_NAME", "COLUMN_SIZE");
    }
}
