package dev.ambit.realschema;

import static dev.ambit.fixture.Answers.rows;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ambit.Ambit;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What an open model does when the source's schema changes. The office looks for changes before every query. */
class SchemaChangeTest {
    private static final String TABLES = """
            client: {rows: {deptColumn: 'dept'}, except: ['pin'], columns: {email: {mask: 'email'}, city: {description: 'Home'}}},
            call: {rows: {via: {column: 'client', table: 'client', key: 'id'}}},
            memo: {rows: {where: 'id IN (SELECT memo FROM share WHERE reader = :id)'}},
            contact: {rows: 'all', columns: {email: {mask: 'email'}}},
            dept: {rows: 'all'}
            """;
    private static final String CLIENTS = "SELECT * FROM client";

    private final CustomSchema schema = new CustomSchema("""
            CREATE TABLE client (id int PRIMARY KEY, dept int, name text, email text, pin text, city text);
            INSERT INTO client VALUES (1, 2, 'Ann', 'ann@x.com', '1234', 'Oslo'), (2, 1, 'Bo', 'bo@x.com', '9999', 'Rome');
            CREATE TABLE call AS SELECT id AS client FROM client;
            CREATE TABLE memo AS SELECT 1 AS id;
            CREATE TABLE share AS SELECT 1 AS memo, 4 AS reader, 3 AS writer;
            CREATE VIEW contact AS SELECT name, email FROM client
            """);

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ALTER TABLE client RENAME email TO x; ALTER TABLE client RENAME name TO email; ALTER TABLE client RENAME x TO name | client call
            ALTER TABLE client RENAME pin TO code                                                   | client call
            ALTER TABLE client DROP pin                                                             | client call
            ALTER TABLE client DROP dept, ADD dept int DEFAULT 2                                    | client call
            ALTER TABLE client ALTER dept TYPE int8 USING 2                                         | client call
            ALTER TABLE client RENAME id TO number                                                  | call
            ALTER TABLE call RENAME TO old_call; CREATE TABLE call AS TABLE old_call                | call
            ALTER TABLE share RENAME reader TO x; ALTER TABLE share RENAME writer TO reader         | memo
            ALTER TABLE share ADD id int                                                            | memo
            CREATE OR REPLACE VIEW contact AS SELECT email AS name, name AS email FROM client       | contact
            DROP VIEW contact                                                                       | contact
            """)
    void aTableIsRefusedOnceItsProtectionMayHaveSlipped(String change, String refused) {
        try (Ambit ambit = schema.open(TABLES)) {
            rows(ambit, "member", CLIENTS);
            schema.execute(change);
            for (String table : List.of("client", "call", "memo", "contact", "dept")) {
                assertThat(CustomSchema.outcome(ambit, "SELECT * FROM " + table))
                        .as(table)
                        .startsWith(refused.contains(table) ? "55000" : "[");
            }
        }
    }

    @Test
    void itStaysRefusedUntilTheModelIsLoadedAgain() {
        try (Ambit ambit = schema.open(TABLES)) {
            schema.execute("ALTER TABLE client RENAME pin TO code");
            assertThat(CustomSchema.outcome(ambit, CLIENTS)).startsWith("55000").doesNotContain("pin", "code");
            schema.execute("ALTER TABLE client RENAME code TO pin");
            assertThat(CustomSchema.outcome(ambit, CLIENTS)).startsWith("55000");
        }
        try (Ambit ambit = schema.open(TABLES)) {
            assertThat(CustomSchema.outcome(ambit, CLIENTS)).isEqualTo("[1|2|Ann|a***@x.com|Oslo]");
        }
    }

    @Test
    void aNewColumnIsHiddenAndADroppedOneGoes() {
        try (Ambit ambit = schema.open(TABLES)) {
            rows(ambit, "member", CLIENTS);
            schema.execute("""
                    ALTER TABLE client ADD ssn text DEFAULT 'secret', DROP city;
                    CREATE OR REPLACE VIEW contact AS SELECT name, email, ssn FROM client
                    """);
            assertThat(CustomSchema.outcome(ambit, CLIENTS)).isEqualTo("[1|2|Ann|a***@x.com]");
            assertThat(CustomSchema.outcome(ambit, "TABLE contact LIMIT 1")).isEqualTo("[Ann|a***@x.com]");
            assertThat(CustomSchema.outcome(ambit, "SELECT ssn FROM client")).startsWith("42703");
            assertThat(
                            CustomSchema.outcome(
                                    ambit,
                                    "SELECT column_name FROM information_schema.columns WHERE table_name = 'client' ORDER BY ordinal_position"))
                    .isEqualTo("[id, dept, name, email]");
            schema.execute("ALTER TABLE client ADD city text DEFAULT 'secret'");
            assertThat(CustomSchema.outcome(ambit, CLIENTS)).isEqualTo("[1|2|Ann|a***@x.com]");
        }
    }

    @Test
    void anOpenTableMayBeMadeAgain() {
        try (Ambit ambit = schema.open(TABLES)) {
            schema.execute("DROP TABLE dept");
            assertThat(CustomSchema.outcome(ambit, "TABLE dept")).startsWith("55000");
            schema.execute("CREATE TABLE dept AS SELECT 'secret' AS budget, 7 AS id");
            assertThat(CustomSchema.outcome(ambit, "TABLE dept")).isEqualTo("[7]");
        }
    }

    @Test
    void whatCanFailIsWorkedOutAgain() {
        try (Ambit ambit = schema.open(TABLES)) {
            String sql = "SELECT id FROM client WHERE city = $1";
            schema.execute("ALTER TABLE client ALTER city TYPE varchar(20)");
            assertThat(ambit.explain("member", sql).sentSql()).doesNotContain("OFFSET");
            schema.execute("CREATE CAST (varchar AS timestamptz) WITH INOUT AS IMPLICIT");
            assertThat(ambit.explain("member", sql).sentSql()).contains("OFFSET");
        }
    }
}
