package dev.ambit.jdbc;

import static dev.ambit.fixture.Answers.rows;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ambit.demo.Shop;
import dev.ambit.fixture.ModelDraft;
import dev.ambit.fixture.Office;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLClientInfoException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Properties;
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
    void aForeignKeyIsListedOnlyIfBothEndsAreVisible() throws SQLException {
        DatabaseMetaData about = clerk.getMetaData();

        assertThat(rows(about.getImportedKeys(null, "public", "order_items"), "PKTABLE_NAME", "FKCOLUMN_NAME"))
                .containsExactly("orders|order_id");
        assertThat(rows(about.getExportedKeys(null, null, "products"))).isEmpty();
        assertThat(rows(about.getExportedKeys(null, null, "sys_dept"), "FKTABLE_NAME"))
                .containsExactly("SalesTarget", "customers", "orders", "sys_user", "tickets");
        assertThat(rows(
                        about.getCrossReference(null, null, "customers", null, null, "orders"),
                        "FKCOLUMN_NAME",
                        "PKCOLUMN_NAME"))
                .containsExactly("customer_id|id");
        assertThat(rows(about.getImportedKeys(null, null, "order%"))).isEmpty();
    }

    @Test
    void aKeyOfSeveralColumnsIsListedAsPgJdbcListsItUnlessOneIsMasked() throws SQLException {
        Office office = new Office();
        office.execute(
                "ALTER TABLE note ADD UNIQUE (region, id); CREATE TABLE reply (note int, area text, FOREIGN KEY (area, note) REFERENCES note (region, id))");
        ModelDraft model = office.model()
                .with("tables.reply", "{rows: 'all', columns: {area: {mask: 'full', clearFor: ['admin']}}}");
        String[] labels = {
            "PKTABLE_SCHEM",
            "PKTABLE_NAME",
            "PKCOLUMN_NAME",
            "FKTABLE_SCHEM",
            "FKTABLE_NAME",
            "FKCOLUMN_NAME",
            "KEY_SEQ",
            "UPDATE_RULE",
            "DELETE_RULE",
            "DEFERRABILITY"
        };

        try (Connection direct = DriverManager.getConnection(office.url(), office.role(), "");
                Connection root = model.connect("root");
                Connection member = model.connect("member")) {
            assertThat(rows(root.getMetaData().getImportedKeys(null, null, "reply"), labels))
                    .hasSize(2)
                    .isEqualTo(rows(direct.getMetaData().getImportedKeys(null, null, "reply"), labels));
            assertThat(rows(member.getMetaData().getImportedKeys(null, null, "reply")))
                    .isEmpty();
            try (ResultSet key = root.getMetaData().getExportedKeys(null, null, "note")) {
                assertThat(key.next()).isTrue();
                assertThat(key.getShort("KEY_SEQ")).isEqualTo((short) 1);
                assertThat(key.getInt("DELETE_RULE")).isEqualTo(DatabaseMetaData.importedKeyNoAction);
            }
        }
    }

    @Test
    void clientInfoIsKeptWithItsConnection() throws SQLException {
        Connection other = ModelDraft.shop().connect("clerk");
        try (other) {
            other.setClientInfo("ApplicationName", "reports");
            other.setClientInfo("ClientUser", "admin");
            other.setClientInfo("ClientUser", null);
            Properties kept = other.getClientInfo();
            assertThat(kept).containsOnly(Map.entry("ApplicationName", "reports"));
            assertThat(clerk.getClientInfo("ApplicationName")).isNull();

            other.setClientInfo("ClientHostname", "desk");
            other.setClientInfo(kept);
            assertThat(other.getClientInfo()).isEqualTo(kept);
        }
        assertThatThrownBy(() -> other.setClientInfo("ApplicationName", "late"))
                .isInstanceOf(SQLClientInfoException.class);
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
