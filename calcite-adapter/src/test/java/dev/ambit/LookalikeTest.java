package dev.ambit;

import static dev.ambit.fixture.Answers.refusal;
import static dev.ambit.fixture.Answers.rows;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ambit.error.AmbitException;
import dev.ambit.error.SqlState;
import dev.ambit.fixture.Office;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** SQL that was pasted from a web page or a word processor, or typed through an input method. */
class LookalikeTest {
    private static final Office OFFICE = new Office();
    private static final Ambit AMBIT = OFFICE.model().open();

    @AfterAll
    static void close() {
        AMBIT.close();
    }

    /** The character takes the place of each {@code #}. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            00A0 | SELECT#id FROM note                      | column 7 stands U+00A0 (no-break space)
            00A0 | SELECT id#FROM note                      | Type a plain space.
            00A0 | SELECT id FROM#note                      | column 15
            00A0 | SELECT id FROM note#WHERE id = 1         | column 20
            00A0 | SELECT id FROM note WHERE id = 1#OR true | column 33
            3000 | SELECT id FROM note#                     | ideographic space
            202F | SELECT id,#dept FROM note                | narrow no-break space
            200B | SELECT cou#nt(*) FROM note               | Delete it.
            FEFF | SELECT id FROM #note                     | zero width no-break space
            FF0C | SELECT id#dept FROM note                 | ， U+FF0C (fullwidth comma)
            FF0C | SELECT id AS a#dept AS b FROM note       | Type , in its place.
            FF0C | SELECT '，😀', 1#2                       | column 15
            FF08 | SELECT count#*) FROM note                | Type ( in its place.
            FF1B | SELECT id FROM note#                     | Type ; in its place.
            FF11 | SELECT id FROM note LIMIT #              | Type 1 in its place.
            3002 | SELECT n#id FROM note n                  | Type . in its place.
            2019 | SELECT 1 FROM note WHERE region = #east# | right single quotation mark
            2019 | SELECT 1 FROM note WHERE region = 'a，b# | Type ' in its place.
            201C | SELECT #id# FROM note                    | Type " in its place.
            2013 | SELECT id # 1 FROM note                  | en dash
            2265 | SELECT 1 FROM note WHERE id # 2          | Type >= in its place.
            """)
    void theHintNamesTheCharacter(String code, String sql, String words) {
        String typed = sql.replace("#", Character.toString(Integer.parseInt(code, 16)));

        assertThat(refusal(() -> AMBIT.query("root", typed)).hint().orElse("")).contains("U+" + code, words);
    }

    @Test
    void stringsQuotedNamesAndCommentsAreNotBlamed() {
        assertThat(refusal(() -> AMBIT.query("root", "SELECT regoin, '，' AS \"（）\" /* ’ */ FROM note -- ；"))
                        .hint())
                .contains("Did you mean region?");
    }

    @Test
    void aNameMayHoldThemAndAnotherMistakeKeepsItsHint() {
        assertThat(rows(AMBIT, "clerk", "SELECT id AS 金额（元） FROM note")).containsExactly("4");
        assertThat(refusal(() -> AMBIT.query("root", "SELECT id AS 金额（元）, regoin FROM note"))
                        .hint()
                        .orElse(""))
                .startsWith("Did you mean region?");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            tables.note.rows.where | "region = ‘east’"                                      | U+2018
            tables.note.rows.where | "id IN (1，2)"                                         | U+FF0C
            always.west            | {column: "region", where: "region = ‘west’"}           | U+2018
            tables.note.rows.also  | ["id IN (1，2)"]                                       | U+FF0C
            tables.note.columns.secret | {mask: "sql", expression: "left(secret，1)"}       | U+FF0C
            views.both             | {sql: "SELECT id，dept FROM note"}                     | U+FF0C
            metrics.total          | {table: "note", expression: "sum（id）"}               | U+FF08
            directory.tree         | "SELECT id，parent FROM dept"                          | U+FF0C
            directory.tree         | "SELECT 1，2"                                          | U+FF0C
            directory.account      | "SELECT id FROM person WHERE name = :username；"       | U+FF1B
            """)
    void theModelsOwnSqlGetsTheHintToo(String place, String json, String code) {
        AmbitException error = refusal(() -> OFFICE.model().with(place, json).open());

        assertThat(error.sqlState()).isEqualTo(SqlState.BAD_MODEL);
        assertThat(error.hint().orElse("")).contains(code);
    }
}
