package dev.ambit.pgwire.binary;

import static dev.ambit.fixture.Answers.assertRefused;
import static dev.ambit.fixture.Answers.rows;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Splitter;
import dev.ambit.demo.Shop;
import dev.ambit.postgres.grammar.Quoting;
import dev.ambit.postgres.system.Types;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.HexFormat;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Each value's bytes are those that PostgreSQL itself sends, and what is read from them is the same value to PostgreSQL. */
class BinaryFormatTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
        bool | t; f
        int2 | -32768
        int4 | 2147483647
        int8 | -9223372036854775808
        oid | 4294967295
        float4 | 1.1; -0; NaN; -Infinity; 1e-45
        float8 | 0.1; 1.7976931348623157e308; Infinity
        numeric | 0; 0.00; -1.50; 10000; 1e30; 0.000001234; 123456789.000100; NaN; Infinity; -Infinity
        text | é😀
        jsonb | {"a": [1, "é"]}
        bytea | \\x00ff; \\x
        uuid | ffffffff-0000-4000-8000-00000000000a
        point | (1.5,-2e20)
        box | (3,4),(1,2)
        date | 2024-02-29; 1999-12-31; 0044-03-15 BC; 5874897-12-31; infinity; -infinity
        time | 00:00; 24:00; 12:34:56.000789
        timetz | 12:00+05:30; 01:02:03.5-08
        timestamp | 1999-12-31 23:59:59.999999; 0001-01-01 00:00 BC; 294276-12-31 23:59:59.999999; -infinity
        timestamptz | 2024-06-01 12:00:00.5+02; 1800-01-01 00:00+00; 0100-01-01 00:00+00 BC; infinity
        interval | 0; 1 year -1 mon; -14 mons 3 days -04:05:06.7; -1 day +100:00:00; -0.000001 s
        _int4 | {}; {1,NULL}; {{1,2,3},{4,5,6}}; [0:1][-2:-2]={{1},{2}}
        _text | {"",NULL,"NULL","a \\"b\\" \\\\","{x,y}",é}
        _timestamptz | {"2024-01-01 00:00+00"}
        """)
    void itIsPostgresOwn(String name, String literals) throws SQLException {
        BinaryFormat format = BinaryFormat.of(Types.BUILT_IN.named(name));
        try (Connection source = Shop.shared().postgres().connect(Shop.DATABASE)) {
            rows(source, "SELECT set_config('TimeZone', 'Asia/Kolkata', false)");
            String send = rows(source, "SELECT typsend FROM pg_type WHERE typname = '" + name + "'")
                    .get(0);
            for (String literal : Splitter.on("; ").split(literals)) {
                String value = Quoting.string(literal) + "::" + name;
                String text = rows(source, "SELECT " + value).get(0);
                byte[] bytes = format.toBinary(text);
                assertThat("\\x" + HexFormat.of().formatHex(bytes))
                        .as(value)
                        .isEqualTo(rows(source, "SELECT " + send + "(" + value + ")")
                                .get(0));
                assertThat(rows(source, "SELECT " + Quoting.string(format.toText(bytes)) + "::" + name))
                        .containsExactly(text);
            }
        }
    }

    @ParameterizedTest
    @CsvSource({
        "int4, 000001",
        "int4, 0000000100",
        "numeric, 0005",
        "jsonb, ''",
        "time, ffffffffffffffff",
        "_int4, 0000000100000000000000177fffffff00000001"
    })
    void brokenBytesAreRefused(String name, String hex) {
        assertRefused(
                "22P03",
                "binary",
                () -> BinaryFormat.of(Types.BUILT_IN.named(name))
                        .toText(HexFormat.of().parseHex(hex)));
    }
}
