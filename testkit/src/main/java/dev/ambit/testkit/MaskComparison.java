package dev.ambit.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ambit.algebra.MaskFunction;
import dev.ambit.testkit.database.GovernedDatabase;
import dev.ambit.testkit.database.QueryOutcome;
import dev.ambit.testkit.database.TestServer;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import org.jspecify.annotations.Nullable;

/** Runs a mask in Java and in the source's SQL, on texts that are chosen to set the two apart. */
final class MaskComparison {
    private static final String HASH_KEY = "a key for tests";
    private static final int RANDOM_TEXTS = 2000;
    private static final List<@Nullable String> AWKWARD = Arrays.asList(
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

    private MaskComparison() {}

    /**
     * Fails unless both give the same for each text.
     *
     * @param spec the mask as {@link MaskFunction} takes it
     * @param keys the same mask as a model's keys, with single quotes in place of double ones
     */
    static void assertAgree(TestServer server, String spec, String keys) throws SQLException {
        List<@Nullable String> texts = texts(new Random(spec.hashCode()));
        String model = """
                {'hashKey': '%s', 'users': {'ann': {'id': 1, 'roles': {'staff': 'SELF'}}},
                 'tables': {'sample': {'rows': 'all', 'columns': {'content': {%s}}}}}
                """.formatted(HASH_KEY, keys).replace('\'', '"');
        try (GovernedDatabase database = new GovernedDatabase(
                server, "CREATE TABLE sample (n int, content varchar(100));", GovernedDatabase.parseModel(model))) {
            insert(texts, server, database);
            try (Connection connection = database.connect("ann")) {
                QueryOutcome masked = QueryOutcome.of(server, connection, "SELECT content FROM sample ORDER BY n");
                assertThat(masked.message()).isNull();
                assertThat(masked.rows().stream().map(row -> row.get(0)))
                        .containsExactlyElementsOf(texts.stream()
                                .map(text -> MaskFunction.mask(text, spec, HASH_KEY))
                                .toList());
            }
        }
    }

    private static List<@Nullable String> texts(Random random) {
        List<@Nullable String> texts = new ArrayList<>(AWKWARD);
        int[] alphabet = "a1234567@@ \n.中😀\\".codePoints().toArray();
        for (int i = 0; i < RANDOM_TEXTS; i++) {
            int[] text = random.ints(random.nextInt(24), 0, alphabet.length)
                    .map(at -> alphabet[at])
                    .toArray();
            texts.add(new String(text, 0, text.length));
        }
        return texts;
    }

    private static void insert(List<@Nullable String> texts, TestServer server, GovernedDatabase database)
            throws SQLException {
        String sql = "INSERT INTO sample VALUES " + String.join(", ", Collections.nCopies(texts.size(), "(?, ?)"));
        try (Connection connection = server.connect(database.name());
                PreparedStatement statement = connection.prepareStatement(sql)) {
            for (int i = 0; i < texts.size(); i++) {
                statement.setInt(2 * i + 1, i);
                statement.setString(2 * i + 2, texts.get(i));
            }
            statement.execute();
        }
    }
}
