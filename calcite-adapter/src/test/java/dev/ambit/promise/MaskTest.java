package dev.ambit.promise;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ambit.algebra.MaskFunction;
import dev.ambit.postgres.grammar.Quoting;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Each mask gives the same value in Java and in SQL. */
class MaskTest {
    private static final List<String> AWKWARD = Arrays.asList(
            null,
            "",
            " ",
            "a",
            "@",
            "@@",
            "@b",
            "a@",
            "a@b",
            "@a@b",
            "a@b@c",
            "ab",
            "abc",
            "123456",
            "1234567",
            "12345678",
            "13800138000",
            "张三@例子.中国",
            "😀😀😀😀😀😀😀😀",
            "😀@x",
            "e\u0301e\u0301e\u0301e\u0301",
            "it's \\ 100%",
            "call 1234567 or a@b.c, then\nmail c@d\tsoon",
            "1234567@x",
            "x1234567@y z",
            "1234567@ a",
            "a\u3000b@c\u00a0d",
            "１２３４５６７８",
            "trailing  ",
            "$1 \\1 &");

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
        full        | 'mask': 'full'                                  | 13800138000       | ******
        partial:2:4 | 'mask': 'partial', 'keepFirst': 2, 'keepLast': 4 | 13800138000      | 13****8000
        partial:0:1 | 'mask': 'partial', 'keepLast': 1                | abc               | ****c
        partial:1:0 | 'mask': 'partial', 'keepFirst': 1               | ab                | ******
        partial:3:2 | 'mask': 'phone'                                 | 13800138000       | 138****00
        email       | 'mask': 'email'                                 | ann@a@example.com | a***@example.com
        redact      | 'mask': 'redact'                                | 123456, 1234567 a@b | 123456, **** ****
        null        | 'mask': 'null'                                  | secret            |
        """)
    void javaAndSqlAgree(String spec, String json, String example, String masked) throws SQLException {
        assertThat(MaskFunction.mask(example, spec, "")).isEqualTo(masked);
        assertAgree(spec, json);
    }

    @Test
    void theHashIsHmacSha256() throws SQLException {
        // Test case 2 of RFC 4231.
        assertThat(MaskFunction.mask("what do ya want for nothing?", "hash", "Jefe"))
                .isEqualTo("5bdcc146bf60754e6a042426089575c7");
        assertAgree("hash", "'mask': 'hash'");
    }

    @Test
    void aMaskTakesAnyTypeAsText() throws SQLException {
        Path model = ScratchDatabases.model(
                "CREATE TABLE t AS SELECT 123456789 AS n, 'abcdefg'::char(10) AS c, ARRAY[1, 2] AS a, current_date AS d",
                "'t': {'rows': 'all', 'columns': {'n': {'mask': 'phone'}, 'c': {'mask': 'phone'}, 'a': {'mask': 'null'},"
                        + " 'd': {'mask': 'null'}}}");
        assertThat(ScratchDatabases.ask(model, "SELECT n, c, pg_typeof(n), pg_typeof(a), d + 1 FROM t")
                        .rows())
                .containsExactly(Arrays.asList("123****89", "abc****fg", "text", "integer[]", null));
    }

    private static void assertAgree(String spec, String json) throws SQLException {
        List<String> values = new ArrayList<>(AWKWARD);
        Random random = new Random(spec.hashCode());
        int[] alphabet = "a1234567@@ \n.中😀\\".codePoints().toArray();
        for (int i = 0; i < 2000; i++) {
            int[] text = random.ints(random.nextInt(24), 0, alphabet.length)
                    .map(at -> alphabet[at])
                    .toArray();
            values.add(new String(text, 0, text.length));
        }
        String array = values.stream()
                .map(value -> value == null ? "NULL" : Quoting.string(value))
                .collect(Collectors.joining(", "));
        Path model = ScratchDatabases.model(
                "CREATE TABLE t AS SELECT * FROM unnest(ARRAY[" + array + "]) WITH ORDINALITY u (value, n)",
                "'t': {'rows': 'all', 'columns': {'value': {" + json + "}}}");
        assertThat(ScratchDatabases.ask(model, "SELECT value FROM t ORDER BY n").rows().stream()
                        .map(row -> row.get(0)))
                .containsExactlyElementsOf(values.stream()
                        .map(value -> MaskFunction.mask(value, spec, ScratchDatabases.HASH_KEY))
                        .toList());
    }
}
