package dev.ambit.pgwire;

import static dev.ambit.fixture.Answers.assertRefused;
import static dev.ambit.fixture.Answers.assertSqlState;
import static dev.ambit.fixture.Answers.rows;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ambit.Ambit;
import dev.ambit.demo.Shop;
import dev.ambit.fixture.ModelDraft;
import dev.ambit.fixture.Office;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.postgresql.jdbc.PgResultSetMetaData;

class CatalogTest {
    private static final String CATALOG = "SELECT table_schema || '.' || table_name FROM information_schema.tables"
            + " WHERE table_schema IN ('pg_catalog', 'information_schema') AND left(table_name, 1) <> '_' ORDER BY 1";

    private static List<String> dump(Connection client) throws SQLException {
        List<String> all = new ArrayList<>();
        for (String table : rows(client, CATALOG)) {
            rows(client, "TABLE " + table).forEach(row -> all.add(table + " " + row));
        }
        return all;
    }

    @Test
    void noCatalogTableHasATraceOfWhatIsHidden() throws SQLException {
        try (Connection clerk = GatewayFixture.shop().connect("clerk")) {
            assertThat(String.join("\n", dump(clerk)))
                    .contains("orders", "city")
                    .doesNotContain("payments", "nickname", "card_number", "sys_role", Shop.ROLE, "analyst");
            assertThat(rows(clerk, "SELECT relnatts, reltuples FROM pg_class WHERE oid = 'users'::regclass"))
                    .containsExactly("2|-1");
        }
    }

    @Test
    void theCatalogIsTheSameWhateverIsHidden() throws SQLException {
        Office plain = new Office();
        Office other = new Office();
        other.execute("""
            DROP TABLE note; CREATE TYPE mood AS ENUM ('sad'); CREATE TABLE payroll (id int PRIMARY KEY);
            CREATE TABLE note (pin mood, id int CONSTRAINT pin_and_id PRIMARY KEY, dept int, owner int REFERENCES payroll, region text DEFAULT 'x', secret text);
            """);
        ModelDraft hiding = other.model()
                .with("tables.note.except", "['pin']")
                .with("tables.payroll", "{rows: 'all', grantedTo: ['admin']}");
        try (GatewayFixture one = GatewayFixture.start(plain.model());
                GatewayFixture two = GatewayFixture.start(hiding);
                Connection first = one.connect("clerk");
                Connection second = two.connect("clerk");
                Connection root = two.connect("root")) {
            assertThat(dump(second)).isEqualTo(dump(first));
            assertThat(String.join("\n", dump(root))).contains("payroll");
        }
    }

    @Test
    void neitherANameNorANumberLeadsToAHiddenTable() throws SQLException {
        try (Connection owner = Shop.shared().postgres().connect(Shop.DATABASE);
                Connection clerk = GatewayFixture.shop().connect("clerk")) {
            String oid = rows(owner, "SELECT 'payments'::regclass::oid").get(0);
            assertThat(rows(
                            clerk,
                            "SELECT %1$s::regclass, '%1$s'::regclass::text, concat(%1$s::oid::regclass), to_regclass('payments'), obj_description(%1$s)"
                                    .formatted(oid)))
                    .containsExactly(oid + "|" + oid + "|" + oid + "|null|null");
            assertSqlState("42P01", () -> rows(clerk, "SELECT 'payments'::regclass"));
            assertSqlState("42704", () -> rows(clerk, "SELECT 'payments'::regtype"));
            assertSqlState("22P02", () -> rows(clerk, "SELECT ('pay' || 'ments')::regclass"));
            for (String sql : List.of("TABLE pg_stats", "TABLE pg_stat_activity", "TABLE pg_authid")) {
                assertThat(rows(clerk, sql)).isEmpty();
            }
            assertThat(rows(
                            clerk,
                            "SELECT pg_relation_size('orders'), has_table_privilege(%1$s, 'select'), format_type(%1$s + 2, -1), pg_get_function_result(%1$s)"
                                    .formatted(oid)))
                    .containsExactly("null|null|???|null");
            assertSqlState("22P02", () -> rows(clerk, "SELECT '{payments}'::regclass[]"));
            assertSqlState("42704", () -> rows(clerk, "SELECT '" + Shop.ROLE + "'::regrole"));
            for (String call : List.of(
                    "regclass('payments')", "makeaclitem(10, 10, 'SELECT', false)", "pg_terminate_backend(1)")) {
                assertSqlState("42883", () -> rows(clerk, "SELECT " + call));
            }
        }
    }

    @Test
    void everyTableOfTheCatalogHasPostgresOwnColumns() throws SQLException {
        try (Connection owner = Shop.shared().postgres().connect(Shop.DATABASE);
                Connection clerk = GatewayFixture.shop().connect("clerk")) {
            assertThat(rows(clerk, CATALOG)).hasSizeGreaterThan(180).isEqualTo(rows(owner, CATALOG));
            for (String table : rows(owner, CATALOG)) {
                String sql = "SELECT json_object_keys(to_json(x)) FROM (SELECT t.* FROM (SELECT) one LEFT JOIN " + table
                        + " t ON false) x";
                assertThat(rows(clerk, sql)).isEqualTo(rows(owner, sql));
            }
        }
    }

    @Test
    void aResultTellsItsTableAndItsSizeWherePostgresWould() throws SQLException {
        try (Connection clerk = GatewayFixture.shop().connect("clerk");
                Statement statement = clerk.createStatement();
                ResultSet result = statement.executeQuery(
                        "WITH o AS (TABLE orders) SELECT o.id AS n, p.salary, v.id, o.id + 1, now()::timestamp(2) FROM o, user_profile p, paid_orders v ORDER BY 1")) {
            PgResultSetMetaData columns = result.getMetaData().unwrap(PgResultSetMetaData.class);
            List<String> told = new ArrayList<>();
            for (int i = 1; i <= columns.getColumnCount(); i++) {
                told.add(columns.getBaseTableName(i) + "." + columns.getBaseColumnName(i) + " " + columns.getScale(i));
            }
            assertThat(told).containsExactly("orders.id 0", "user_profile.salary 2", "paid_orders.id 0", ". 0", ". 2");
            assertThat(columns.isNullable(1)).isEqualTo(ResultSetMetaData.columnNoNulls);
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT column_name, ordinal_position, is_nullable, data_type, character_maximum_length, numeric_precision, numeric_precision_radix, numeric_scale, datetime_precision, udt_schema, udt_name FROM information_schema.columns WHERE table_name IN ('orders', 'products', 'tickets') ORDER BY table_name, 2",
                "SELECT attrelid::regclass, attname, format_type(atttypid, atttypmod), atttypid::regtype FROM pg_attribute WHERE attrelid = to_regclass('public.products') AND attnum > 0 ORDER BY attnum DESC",
                "SELECT conname, confrelid::regclass || '', pg_get_constraintdef(oid) FROM pg_constraint WHERE conrelid = 'order_items'::regclass AND contype IN ('p', 'f') ORDER BY 1",
                "SELECT a.attname FROM pg_index i JOIN pg_attribute a ON a.attrelid = i.indrelid AND a.attnum = ANY (i.indkey) WHERE indrelid = '\"SalesTarget\"'::regclass AND indisprimary ORDER BY 1",
                "SELECT k.column_name, u.table_name, u.column_name FROM information_schema.key_column_usage k JOIN information_schema.constraint_column_usage u USING (constraint_name) WHERE k.table_name = 'orders' ORDER BY 1",
                "SELECT to_regclass('Orders'), ('Us' || 'ers')::regclass, 'int'::regtype, 'timestamp(3)'::regtype, to_regtype('hstore'), format_type(1114, 3), format_type(1560, 8), format_type(1015, 9), pg_table_is_visible(1259), current_setting('x.y', true)",
                "SELECT format_type(1042, -1), format_type(1560, -1), format_type(1186, 2147418115), obj_description('orders'::regclass, 'pg_proc'), has_column_privilege('orders', 'id', 'select'), '{23,25}'::oid[]::regtype[]::text",
                "SELECT t.typname, t.typreceive::oid, t.typalign, p.proname, p.proargtypes, r.rngsubtype FROM pg_type t LEFT JOIN pg_proc p ON p.oid = t.typreceive LEFT JOIN pg_range r ON r.rngtypid = t.oid WHERE t.oid < 10000 ORDER BY t.oid",
                "SELECT enumlabel FROM pg_enum WHERE enumtypid = 'ticket_priority'::regtype ORDER BY enumsortorder",
                "SELECT oid, typname, typlen, typtype, typelem, typarray FROM pg_type WHERE typname IN ('int4', '_text', 'numeric', 'tstzrange') ORDER BY 1"
            })
    void whereNothingIsHiddenItAnswersAsPostgresDoes(String sql) throws SQLException {
        try (Connection owner = Shop.shared().postgres().connect(Shop.DATABASE);
                Connection admin = GatewayFixture.shop().connect("admin")) {
            assertThat(rows(admin, sql)).isNotEmpty().isEqualTo(rows(owner, sql));
        }
    }

    @Test
    void otherEntrancesHaveTheInformationSchemaAlone() {
        try (Ambit ambit = ModelDraft.shop().open()) {
            assertThat(
                            rows(
                                    ambit,
                                    "clerk",
                                    "SELECT column_name FROM information_schema.columns WHERE table_schema = current_schema() AND table_name IN ('users', 'payments')"))
                    .containsExactly("id", "city");
            List.of("tables", "columns", "column_privileges", "table_constraints", "routines")
                    .forEach(table -> assertThat(rows(ambit, "clerk", "TABLE information_schema." + table))
                            .noneMatch(row -> row.contains("payments")));
            assertRefused("42P01", "pg_class", () -> ambit.query("clerk", "TABLE pg_class"));
        }
    }
}
