package dev.ambit.onmysql;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ambit.Ambit;
import dev.ambit.demo.mysql.Mysql;
import dev.ambit.error.SqlState;
import dev.ambit.fixture.Answers;
import dev.ambit.fixture.ModelDraft;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A policy's comparisons are exact, although MySQL's own are blind to case, accents, trailing space and type. */
class MysqlPolicyTest {
    private static final String DATABASE = Mysql.shared().create("""
        CREATE TABLE doc (id int PRIMARY KEY, owner varchar(9), number int, readers varchar(30), phone varchar(20), pay int, KEY (owner), KEY (phone)) COLLATE utf8mb4_general_ci;
        INSERT INTO doc VALUES (1, 'ana', 1, 'bob,ana', 'ab1234567', 5), (2, 'ANA', 0, 'ANA', 'AB1234567', 0), (3, 'ana ', 2, 'ána', NULL, NULL),
          (4, 'ána', NULL, '', '', 7), (5, '0', 3, '', '0', 5), (6, '7up', 4, '', '7', 5);
        CREATE TABLE page (id int PRIMARY KEY, owner varchar(9) CHARACTER SET latin1);
        INSERT INTO page SELECT id, owner FROM doc;
        CREATE TABLE account (id int PRIMARY KEY, name varchar(20) UNIQUE, reach varchar(9)) COLLATE utf8mb4_general_ci;
        INSERT INTO account VALUES (1, 'admin', 'ALL'), (2, 'ana', 'SELF');
        CREATE TABLE kinds (id int, born date, seen datetime(3), amount decimal(6, 2), doc json, bytes varbinary(9), code char(12) CHARACTER SET latin1);
        INSERT INTO kinds VALUES (1, '1990-05-06', '1990-05-06 07:08:09.123', 1234.5, '{"a": 1}', 0x00ff10, 'é12345678');
        """);

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
        {userColumn: 'owner'}                           | ana  | 1
        {userColumn: 'owner'}                           | ANA  | 2
        {userColumn: 'owner'}                           | "ana " | 3
        {userColumn: 'owner'}                           | 0    | 5
        {userColumn: 'owner'}                           | 7    | ""
        {userColumn: 'number'}                          | 1    | 1
        {where: 'owner = :id'}                          | ána  | 4
        {where: ':id IN (owner, readers)'}              | ana  | 1
        {where: 'owner <> :id'}                         | ana  | 2,3,4,5,6
        {where: 'owner IN (:departments)'}              | ana  | 1
        {where: 'owner = CONCAT(:id)'}                  | ana  | 1
        {where: 'owner LIKE :id'}                       | ana  | 1
        {where: 'FIND_IN_SET(:id, readers)'}            | ana  | 1
        {where: 'number <= :id'}                        | 1    | 1,2
        {deptColumn: 'owner', userColumn: 'readers'}    | ANA  | 2
        """)
    void aCallersValueIsComparedExactly(String rows, String id, String ids) {
        try (Ambit ambit = model(id).with("tables.doc.rows", rows).open()) {
            assertThat(String.join(",", Answers.rows(ambit, "u", "SELECT id FROM doc ORDER BY id")))
                    .isEqualTo(ids);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"1x", "x", "", "1 OR 1", "1e0"})
    void aValueThatIsNoNumberMatchesNoNumber(String id) {
        try (Ambit ambit = model("1")
                .withText("users.u.attributes.mine", id)
                .with("tables.doc.rows", "{where: 'number = :mine'}")
                .open()) {
            Answers.assertRefused(
                    SqlState.BAD_MODEL, "does not fit", () -> Answers.rows(ambit, "u", "SELECT id FROM doc"));
        }
    }

    @Test
    void aChildFollowsItsParentExactly() {
        try (Ambit ambit = model("1")
                .with("tables.doc.rows", "{userColumn: 'number'}")
                .with("tables.page.rows", "{via: {column: 'owner', table: 'doc', key: 'owner'}}")
                .open()) {
            assertThat(Answers.rows(ambit, "u", "SELECT id FROM page")).containsExactly("1");
        }
    }

    @Test
    void aLookupIsExact() {
        try (Ambit ambit = model("1")
                .with(
                        "tables.doc",
                        "{rows: 'all', columns: {phone: {mask: 'phone', lookup: ['staff']}, pay: {mask: 'null', lookup: ['staff']}}}")
                .open()) {
            assertThat(Answers.rows(ambit, "u", "SELECT id FROM doc WHERE MATCHES(phone, 'ab1234567')"))
                    .containsExactly("1");
            assertThat(Answers.rows(ambit, "u", "SELECT id FROM doc WHERE MATCHES(phone, $1)", 0))
                    .containsExactly("5");
            assertThat(Answers.rows(ambit, "u", "SELECT id FROM doc WHERE MATCHES(phone, '\\00\\07\\0')"))
                    .isEmpty();
            assertThat(Answers.rows(ambit, "u", "SELECT id FROM doc WHERE MATCHES(pay, 7)"))
                    .containsExactly("4");
            Answers.assertRefused(
                    "22018",
                    "not a number",
                    () -> Answers.rows(ambit, "u", "SELECT id FROM doc WHERE MATCHES(pay, $1)", "x"));
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
        born   | {mask: 'year'}                        | 1990-01-01
        seen   | {mask: 'year'}                        | 1990-01-01 00:00:00
        born   | {mask: 'partial', keepFirst: 4}       | 1990****
        amount | {mask: 'partial', keepLast: 3}        | ****.50
        amount | {mask: 'sql', expression: 'ROUND(amount, -2)'} | 1200
        doc    | {mask: 'full'}                        | ******
        doc    | {mask: 'null'}                        | null
        bytes  | {mask: 'partial', keepFirst: 4}       | \\x00****
        code   | {mask: 'phone'}                       | é12****78
        code   | {mask: 'sql', expression: 'IF(TRUE, CONCAT(LEFT(code, 2), 0, 0), 0)'} | é100
        code   | {mask: 'redact'}                      | é****
        code   | {mask: 'phone', clearFor: ['staff']}  | é12345678
        """)
    void aMaskTakesAnyType(String column, String mask, String masked) {
        try (Ambit ambit = model("1")
                .with("tables.kinds", "{rows: 'all', columns: {" + column + ": " + mask + "}}")
                .open()) {
            assertThat(Answers.rows(ambit, "u", "SELECT " + column + " FROM kinds"))
                    .containsExactly(masked);
            assertThat(Answers.rows(ambit, "u", "SELECT CONCAT_WS('/', x, x, x) FROM kinds".replace("x", column)))
                    .containsExactly(masked.equals("null") ? "" : String.join("/", masked, masked, masked));
        }
    }

    @Test
    void theDirectoryKnowsAUserOnlyByTheirExactName() {
        try (Ambit ambit =
                withDirectory("SELECT id FROM account WHERE name = :username").open()) {
            assertThat(Answers.rows(ambit, "admin", "SELECT COUNT(*) FROM doc")).containsExactly("6");
            assertThat(Answers.rows(ambit, "ana", "SELECT id FROM doc")).containsExactly("3");
            for (String name : List.of("Admin", "admin ", "ádmin")) {
                assertThat(Answers.refusal(() -> ambit.query(name, "SELECT 1")).sqlState())
                        .isEqualTo(SqlState.UNKNOWN_CALLER);
            }
        }
    }

    @Test
    void theDirectoryTakesNoNameForTheNumberThatItBeginsWith() {
        try (Ambit ambit =
                withDirectory("SELECT id FROM account WHERE id = :username").open()) {
            assertThat(Answers.rows(ambit, "1", "SELECT COUNT(*) FROM doc")).containsExactly("6");
            Answers.assertRefused(SqlState.CONNECTION_FAILURE, "22018", () -> ambit.query("1f0c-77aa", "SELECT 1"));
        }
    }

    private static ModelDraft withDirectory(String account) {
        return ModelDraft.onMysql(DATABASE, "tables: {doc: {rows: {userColumn: 'number'}}}")
                .withText("directory.account", account)
                .withText("directory.roles", "SELECT 'staff', reach FROM account WHERE id = :id");
    }

    private static ModelDraft model(String id) {
        return ModelDraft.onMysql(
                DATABASE, "users: {u: {id: '%1$s', roles: {staff: 'DEPT'}, departments: ['%1$s']}}".formatted(id));
    }
}
