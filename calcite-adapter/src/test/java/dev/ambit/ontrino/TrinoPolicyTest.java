package dev.ambit.ontrino;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ambit.Ambit;
import dev.ambit.demo.mysql.Mysql;
import dev.ambit.demo.trino.Trino;
import dev.ambit.fixture.Answers;
import dev.ambit.fixture.ModelDraft;
import dev.ambit.fixture.NeedsTrino;
import dev.ambit.fixture.Office;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What a model can say on Trino: catalogs, keys, typed values, and a directory elsewhere. */
@NeedsTrino
class TrinoPolicyTest {

    private static final String ANN =
            "users: {ann: {id: 1, roles: {staff: 'DEPT'}, departments: [1], attributes: {since: '2024-02-01', least: '9.5', cities: ['Oslo', \"it's\"], none: []}}}";

    @Test
    void oneQueryJoinsCatalogsUnderOnePolicy() {
        String crm = Trino.shared()
                .create(
                        "pg",
                        "CREATE TABLE client AS SELECT * FROM (VALUES (1, 1, 'ann@x.org'), (2, 2, 'bob@x.org')) v(id, team, email)");
        String lake = Trino.shared()
                .create(
                        "lake",
                        "CREATE TABLE sale AS SELECT * FROM (VALUES (1, 1, 10), (2, 2, 20), (3, 1, 30)) v(id, client, amount)");
        try (Ambit ambit =
                ModelDraft.onTrino(lake, ANN + """
                , tables: {'%s.client': {rows: {deptColumn: 'team'}, columns: {email: {mask: 'email'}}},
                '%s.sale': {rows: {via: {column: 'client', table: '%1$s.client', key: 'id'}}}, 'tpch.tiny.region': {rows: 'all', only: ['r_regionkey', 'r_name']}}""".formatted(crm, lake)).open()) {
            assertThat(Answers.rows(
                            ambit,
                            "ann",
                            "SELECT %s.client.email, r.r_name, sum(amount) FROM %s.sale JOIN %1$s.client ON client.id = sale.client JOIN TPCH.Tiny.region r ON r_regionkey = team GROUP BY 1, 2"
                                    .formatted(crm, lake)))
                    .containsExactly("a***@x.org|AMERICA|40");
            assertThat(Answers.rows(ambit, "ann", "SELECT count(*) FROM sale, \"tpch.tiny\".region"))
                    .containsExactly("10");
            assertThatThrownBy(() -> Answers.rows(ambit, "ann", "SELECT 1 FROM client"))
                    .hasMessageContaining("Did you mean " + crm + ".client?");
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            made >= :since                          | 2 5
            price BETWEEN :least AND 100            | 1
            place.city IN (:cities)                 | 1
            place.city = ANY(:cities) OR id = :id + 2 | 1 3
            id NOT IN (:none) AND team = :id        | 1 2 3 4
            contains(:cities, place.city)           | 1
            'staff' IN (:roles) AND seen < :since   | 1 4
            :id IN (SELECT n FROM part) AND id < 3  | 1 2
            """)
    void aCallersValueTakesItsColumnsType(String where, String ids) {
        try (Ambit ambit = ModelDraft.onTrino(
                        Depot.schema(), ANN + ", tables: {kit: {rows: {where: \"" + where + "\"}}}")
                .open()) {
            assertThat(String.join(" ", Answers.rows(ambit, "ann", "SELECT id FROM kit ORDER BY 1")))
                    .isEqualTo(ids);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"id = :since", "made = :least", "price = :since"})
    void aValueThatDoesNotFitFailsWhateverTheRowsAndIsNotShown(String where) {
        try (Ambit ambit = ModelDraft.onTrino(Depot.schema(), ANN + ", tables: {kit: {rows: {where: '" + where + "'}}}")
                .open()) {
            assertThatThrownBy(() -> Answers.rows(ambit, "ann", "SELECT id FROM kit WHERE id = 99"))
                    .hasMessageContaining("the row policy of kit does not fit")
                    .hasMessageNotContainingAny("2024", "9.5");
        }
    }

    @Test
    void eachTypeCanBeMaskedAndLookedUp() {
        try (Ambit ambit = ModelDraft.onTrino(Depot.schema(), ANN + """
                , tables: {kit: {rows: {deptColumn: 'team'}, columns: {made: {mask: 'year'}, sent: {mask: 'year'}, place: {mask: 'null'}, tags: {mask: 'partial', keepFirst: 3},
                raw: {mask: 'partial', keepLast: 2}, code: {mask: 'redact'}, big: {mask: 'full', lookup: true}, name: {mask: 'full', lookup: true}}}}""").open()) {
            assertThat(Answers.rows(
                            ambit,
                            "ann",
                            "SELECT made, CAST(sent AS varchar), place.city IS NULL, tags, raw, code FROM kit WHERE MATCHES(name, 'Lamp') AND MATCHES(big, ?)",
                            1))
                    .containsExactly("2024-01-01|2024-01-01 00:00:00.000 Asia/Shanghai|true|[\"a****|****ff|ab");
            assertThat(Answers.rows(
                            ambit, "ann", "SELECT id FROM kit WHERE MATCHES(name, 'secret') OR MATCHES(name, 'lamp')"))
                    .isEmpty();
            // Trino would convert the column to this scale, and overflow on a hidden value.
            assertThatThrownBy(() -> Answers.rows(ambit, "ann", "SELECT id FROM kit WHERE MATCHES(big, 0.5)"))
                    .hasMessageContaining("not of its column's type");
        }
    }

    @Test
    void aDeclaredKeyLetsAMetricCountEachRowOnce() {
        String tables =
                ", tables: {kit: {rows: {deptColumn: 'team'}%s}, part: {rows: 'all'}}, views: {dear: {sql: 'SELECT id, price FROM kit WHERE price > 0'%1$s}}, metrics: {worth: {table: 'kit', expression: 'sum(price)'}, dear_worth: {table: 'dear', expression: 'sum(price)'}}";
        for (String sql : List.of(
                "SELECT MEASURE(worth) FROM kit k JOIN part ON part.kit = k.id",
                "SELECT MEASURE(dear_worth) FROM dear k JOIN part ON part.kit = k.id")) {
            try (Ambit keyed = ModelDraft.onTrino(Depot.schema(), ANN + tables.formatted(", key: 'id'"))
                            .open();
                    Ambit plain = ModelDraft.onTrino(Depot.schema(), ANN + tables.formatted(""))
                            .open()) {
                assertThat(Answers.rows(keyed, "ann", sql)).containsExactly("129.50");
                assertThatThrownBy(() -> Answers.rows(plain, "ann", sql)).hasMessageContaining("no primary key");
            }
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            hashKey: 'a long and secret key', tables: {kit: {rows: 'all', columns: {name: {mask: 'hash'}}}} | Trino would keep the hashKey in its query history
            tables: {'system.runtime.queries': {rows: 'all'}}   | the system catalog cannot be used
            tables: {'nowhere.a.b': {rows: 'all'}}              | has no table "b"
            tables: {kit: {rows: 'all', key: ['idd']}}          | Did you mean "id"?
            tables: {kit: {rows: {where: 'name = 1'}}}          | Cannot apply operator
            tables: {kit: {rows: 'all'}}, functions: ['uuid']   | must be scalar and deterministic
            """)
    void aMistakeInTheModelIsNamed(String keys, String message) {
        assertThatThrownBy(() -> ModelDraft.onTrino(Depot.schema(), keys).open())
                .hasMessageContaining(message)
                .hasMessageNotContaining("secret key");
    }

    @Test
    void aModelCanAllowAPluginsFunction() {
        String sql = "SELECT st_x(st_point(weight, 0)) FROM kit WHERE id = 1";
        try (Ambit with = ModelDraft.onTrino(
                                Depot.schema(), ANN + ", tables: {kit: {rows: 'all'}}, functions: ['ST_X', 'ST_Point']")
                        .open();
                Ambit without = Depot.model().open()) {
            assertThat(Answers.rows(with, "ann", sql)).containsExactly("1.5");
            assertThatThrownBy(() -> Answers.rows(without, "ann", sql)).hasMessageContaining("is not allowed");
        }
    }

    static Stream<String> directories() {
        String script =
                "CREATE TABLE staff (id int, name varchar(9), team int);\nINSERT INTO staff VALUES (7, 'eve', 2)";
        Office office = new Office();
        office.execute(script);
        String mysql = Mysql.shared().create(script);
        return Stream.of(
                "source: {url: '" + Mysql.shared().url(mysql) + "', username: '" + Mysql.READER + "'},",
                "source: {url: '" + Trino.shared().url(Trino.shared().create("pg", script)) + "', username: 'reader'},",
                "source: {url: '" + office.url() + "', username: '" + office.role() + "'},");
    }

    @ParameterizedTest
    @MethodSource("directories")
    void theDirectoryCanLiveInAnyDatabase(String source) {
        try (Ambit ambit = ModelDraft.onTrino(Depot.schema(), "directory: {" + source + """
                account: 'SELECT id FROM staff WHERE name = :username', roles: "SELECT 'staff', 'DEPT' FROM staff WHERE id = :id",
                departments: 'SELECT team FROM staff WHERE id = :id'}, tables: {kit: {rows: {deptColumn: 'team'}}}""")
                .open()) {
            assertThat(Answers.rows(ambit, "eve", "SELECT id FROM kit")).containsExactly("5");
            assertThatThrownBy(() -> Answers.rows(ambit, "Eve", "SELECT id FROM kit"))
                    .hasMessageContaining("Eve");
        }
    }

    @Test
    void aColumnThatChangesUnderItsMaskRefusesTheTable() {
        String schema = Trino.shared()
                .create("lake", "CREATE TABLE person AS SELECT 1 AS id, 'ann@x.org' AS email, 'Ann' AS name");
        try (Ambit ambit = ModelDraft.onTrino(
                        schema,
                        ANN
                                + ", directory: {refreshSeconds: 0}, tables: {person: {rows: 'all', columns: {email: {mask: 'email'}}}}")
                .open()) {
            Trino.shared().execute(schema, "ALTER TABLE person ADD COLUMN ssn varchar");
            assertThat(Answers.rows(ambit, "ann", "SELECT * FROM person")).containsExactly("1|a***@x.org|Ann");
            Trino.shared()
                    .execute(
                            schema,
                            "ALTER TABLE person RENAME COLUMN email TO other;\nALTER TABLE person RENAME COLUMN name TO email");
            assertThatThrownBy(() -> Answers.rows(ambit, "ann", "SELECT * FROM person"))
                    .hasMessageContaining("is refused");
        }
    }
}
