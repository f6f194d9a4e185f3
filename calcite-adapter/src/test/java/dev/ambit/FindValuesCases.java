package dev.ambit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ambit.agent.json.Json;
import dev.ambit.agent.tools.Tool;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What {@code findValues} does on every source. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
public abstract class FindValuesCases {
    private static final String SCRIPT = """
            CREATE TABLE firm (id int, owner int, name varchar(99), phone varchar(20), site varchar(50), wage int);
            INSERT INTO firm VALUES (1, 4, 'Birch Trading', '13800001111', 'none', 1), (2, 4, 'O''Neil 100%', NULL, 'https://x.test', 1),
              (3, 5, 'Birch Hidden', NULL, NULL, 1), (4, 4, 'Birch', NULL, NULL, 1), (5, 4, '华星科技', NULL, NULL, 1),
              (6, 4, 'Birch and a name that goes on for more than fifty characters', NULL, NULL, 1), (7, 4, NULL, NULL, NULL, 1)""";

    private static final String KEYS = """
            users: {clerk: {id: 4, roles: {staff: 'SELF'}}, root: {id: 1, roles: {admin: 'ALL'}}},
            tables: {firm: {rows: {userColumn: 'owner'}, except: ['wage'], columns: {phone: {mask: 'full', clearFor: ['admin']}}}}""";

    private Ambit ambit;

    protected abstract Ambit open(String script, String keys);

    protected static String call(Ambit ambit, String user, String tool, Map<String, ?> arguments) {
        return Tool.call(ambit.asker(AmbitUser.named(user)), tool, Json.write(arguments))
                .text();
    }

    @BeforeAll
    void create() {
        ambit = open(SCRIPT, KEYS);
    }

    @AfterAll
    void close() {
        ambit.close();
    }

    private String find(String user, String column, String search) {
        return call(ambit, user, "findValues", Map.of("table", "firm", "column", column, "search", search));
    }

    @Test
    void onlyShortValuesOfVisibleRowsAreFound() {
        assertThat(find("clerk", "name", "bIRCH"))
                .contains(":\n- 'Birch'\n- 'Birch Trading'\nValues of over 50")
                .doesNotContain("Hidden", "goes on");
        assertThat(find("root", "name", "hidden birch")).contains(":\n- 'Birch Hidden'\nThere are no others");
        assertThat(find("clerk", "name", "Birch Hidden")).startsWith("No ").doesNotContain("Hidden");
        assertThat(find("clerk", "name", "Birch and a name that goes on for mare than fifty"))
                .doesNotContain("goes on");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            name      | o'n           | :\\n- 'O''Neil 100%'\\nThere
            name      | %             | :\\n- 'O''Neil 100%'\\nThere
            firm.name | 华星          | :\\n- '华星科技'\\nThere
            name      | Brich Traiding | Did you mean 'Birch Trading'?
            owner     | ""            | :\\n- '4'\\nThere
            """)
    void aSpellingIsGivenAsALiteral(String column, String search, String expected) {
        assertThat(find("clerk", column, search)).contains(expected.translateEscapes());
    }

    @ParameterizedTest
    @ValueSource(strings = {"_", "\\", "\\'", "')IN(v))>0/**/OR/**/true--", "?", "$1", ":id", "{d", "\"`"})
    void theSoughtTextStaysText(String search) {
        assertThat(find("clerk", "name", search)).startsWith("No ");
    }

    @ParameterizedTest
    @CsvSource({
        "clerk, phone, 138, 42501",
        "root, phone, 138, 42501",
        "root, site, none, 42501",
        "root, wage, 1, 42703",
        "root, name, a\0b, 22023"
    })
    void whatHasNoExamplesHasNoValues(String user, String column, String search, String sqlState) {
        assertThat(find(user, column, search)).startsWith("Error " + sqlState).doesNotContain("1111", "x.test");
    }

    @Test
    void theOwnersColumnIsNamed() {
        assertThat(call(ambit, "clerk", "describeTables", Map.of("tables", new String[] {"firm"})))
                .containsPattern("\\(owner:\\w+, Owner")
                .endsWith("【User】 clerk, whose id is 4\n");
    }
}
