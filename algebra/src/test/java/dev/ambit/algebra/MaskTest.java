package dev.ambit.algebra;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.hash.Hashing;
import java.util.HexFormat;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What each mask means in Java. */
class MaskTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        full        | ''                  | ******
        full        |                     | ******
        null        | secret              |
        partial:2:4 | 12345678            | 12****5678
        partial:2:4 | 1234567             | ******
        partial:0:0 | ab                  | ****
        partial:1:1 | 😀ab😀              | 😀****😀
        partial:1:1 | 😀a😀               | ******
        email       | ann@a@example.com   | a***@example.com
        email       | 😀x@example.com     | 😀***@example.com
        email       | @example.com        | ******
        email       | no address          | ******
        redact      | 123456 and 1234567  | 123456 and ****
        redact      | mail a@b.c or a @ b | mail **** or a @ b
        """)
    void showsOnlyWhatItPromises(String spec, String value, String masked) {
        assertThat(Mask.parse(spec).apply(value, "")).isEqualTo(masked);
    }

    @ParameterizedTest
    @ValueSource(strings = {"partial:1:1", "email", "redact", "hash"})
    void aMaskThatReadsItsValueKeepsNull(String spec) {
        assertThat(Mask.parse(spec).readsValue()).isTrue();
        assertThat(Mask.parse(spec).apply(null, "key")).isNull();
    }

    @Test
    void fullAndNullReadNothing() {
        assertThat(List.<Mask>of(new Mask.Full(), new Mask.Null())).noneMatch(Mask::readsValue);
    }

    @ParameterizedTest
    @ValueSource(strings = {"full", "partial:3:2", "email", "redact", "hash", "null"})
    void aSpecReadsBack(String spec) {
        assertThat(Mask.parse(spec).spec()).isEqualTo(spec);
    }

    @ParameterizedTest
    @ValueSource(strings = {"none", "", "partial:-1:2"})
    void aMistakenSpecIsRefused(String spec) {
        assertThatThrownBy(() -> Mask.parse(spec)).isInstanceOf(IllegalArgumentException.class);
    }

    /** A source without HMAC computes it from the padded keys. A key of over 64 bytes is hashed first. */
    @ParameterizedTest
    @ValueSource(ints = {1, 64, 65, 200})
    void thePaddedKeysGiveTheSameHash(int keyLength) {
        String key = "k".repeat(keyLength);
        String inner = sha256(Mask.Hash.innerKey(key) + HexFormat.of().formatHex("值".getBytes(UTF_8)));
        assertThat(new Mask.Hash().apply("值", key))
                .isEqualTo(sha256(Mask.Hash.outerKey(key) + inner).substring(0, Mask.Hash.DIGITS));
    }

    private static String sha256(String hex) {
        return Hashing.sha256().hashBytes(HexFormat.of().parseHex(hex)).toString();
    }
}
