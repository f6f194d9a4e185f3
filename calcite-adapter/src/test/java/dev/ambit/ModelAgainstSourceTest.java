package dev.ambit;

import static dev.ambit.fixture.Answers.assertRefused;
import static dev.ambit.fixture.Answers.refusal;
import static dev.ambit.fixture.Answers.rows;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ambit.error.AmbitException;
import dev.ambit.fixture.ModelDraft;
import dev.ambit.fixture.Office;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ModelAgainstSourceTest {
    private static final Office OFFICE = new Office();

    @BeforeAll
    static void createFunctions() {
        OFFICE.execute("""
                CREATE FUNCTION twice(int) RETURNS int IMMUTABLE LANGUAGE sql AS 'SELECT 2 * $1';
                CREATE FUNCTION restless() RETURNS int VOLATILE LANGUAGE sql AS 'SELECT 1';
                CREATE FUNCTION mighty() RETURNS int STABLE SECURITY DEFINER LANGUAGE sql AS 'SELECT 1';
                CREATE FUNCTION notes() RETURNS SETOF note STABLE LANGUAGE sql AS 'TABLE note';
                """);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            tables.ordres                      | {rows: 'all'}  | tables.ordres: the schema "public" has no table | "orders"
            tables.salestarget                 | {rows: 'all'}  | tables.salestarget: the schema | "SalesTarget"
            tables.orders.rows.deptColumn      | 'deptid'       | tables.orders.rows.deptColumn: the table "orders" has no column | "dept_id"
            tables.orders.rows.userColumn      | 'usr_id'       | tables.orders.rows.userColumn: the table | "user_id"
            tables.users.only                  | ['citty']      | tables.users.only: the table | "city"
            tables.orders.except               | ['amuont']     | tables.orders.except: the table | "amount"
            tables.customers.columns.emial     | {mask: 'full'} | tables.customers.columns.emial: the table | "email"
            tables.order_items.rows.via.table  | 'order'        | tables.order_items.rows.via.table: the model has no table | "orders"
            tables.order_items.rows.via.column | 'orderid'      | tables.order_items.rows.via.column: the table | "order_id"
            tables.order_items.rows.via.key    | 'idd'          | tables.order_items.rows.via.key: the table "orders" | "id"
            tables.order_items.rows.via.key    | 'status'       | tables.order_items.rows: operator does not exist |
            tables.orders.rows.via             | {column: 'id', table: 'order_items', key: 'order_id'} | tables.orders.rows.via: it leads in a circle: orders -> order_items -> orders |
            tables.orders.rows.where           | 'amuont > 0'   | tables.orders.rows.where: column | amount
            tables.orders.rows.where           | 'amount >'     | tables.orders.rows.where: syntax error |
            tables.orders.rows.where           | 'true) OR (true' | tables.orders.rows.where: syntax error |
            tables.orders.rows.where           | 'id IN (SELECT order_id FROM paymnts)' | tables.orders.rows.where: | payments
            tables.orders.rows.where           | 'status > id'  | tables.orders.rows: operator does not exist |
            directory.account                  | 'SELECT id FROM nobody' | directory.account: relation "nobody" does not exist |
            directory.account                  | 'SELECT :name' | directory.account: unknown parameter :name | :username
            directory.roles                    | 'SELECT 1'     | directory.roles: must be a query with at least 2 columns |
            """)
    void aMistakeNamesItsPlaceAndTheNearestName(String place, String json, String message, String hint) {
        AmbitException error = refusal(ModelDraft.shop().with(place, json)::open);

        assertThat(error.reason()).startsWith(message);
        assertThat(error.sqlState()).isEqualTo("F0000");
        assertThat(error.hint().orElse("")).contains(hint == null ? "" : hint);
    }

    @ParameterizedTest
    @ValueSource(strings = {"twice", "public.twice"})
    void aFunctionCanBeCalledOnceItIsAdded(String name) {
        try (Ambit without = OFFICE.model().open();
                Ambit with =
                        OFFICE.model().with("functions", "['" + name + "']").open()) {
            assertRefused("42883", "twice", () -> without.query("head", "SELECT twice(id) FROM note"));
            assertThat(rows(with, "head", "SELECT twice(id) FROM note ORDER BY 1"))
                    .containsExactly("4", "6");
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            restless        | VOLATILE
            pg_sleep        | VOLATILE
            set_config      | VOLATILE
            pg_read_file    | VOLATILE
            query_to_xml    | VOLATILE
            table_to_xml    | may read catalogs
            current_setting | may read catalogs
            mighty          | rights
            notes           | returns rows
            thrice          | has no function
            """)
    void aFunctionThatCouldPassThePolicyCannotBeAdded(String name, String cause) {
        assertThat(refusal(OFFICE.model().with("functions", "['twice', '" + name + "']")::open))
                .hasMessageStartingWith("functions[1]: ")
                .hasMessageContainingAll(name, cause);
    }
}
