package dev.ambit.onmysql;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ambit.demo.Question;
import dev.ambit.demo.mysql.Mysql;
import dev.ambit.demo.mysql.MysqlShop;
import dev.ambit.fixture.ModelDraft;
import dev.ambit.testkit.database.QueryOutcome;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Each of the shop's questions gets the server's own answer on the user's share of the shop. */
class MysqlShopTest {
    private final MysqlTestServer server = new MysqlTestServer();

    static List<String> users() {
        return MysqlShop.USERS;
    }

    @ParameterizedTest
    @MethodSource("users")
    void everyQuestionThatTheServerAnswersIsAnsweredAlike(String user) throws SQLException {
        SoftAssertions softly = new SoftAssertions();
        int answered = 0;
        int changedByThePolicy = 0;
        try (Connection ambit = ModelDraft.of(MysqlShop.shared().model()).connect(user);
                Connection copy = MysqlShop.shared().copyFor(user);
                Connection whole = Mysql.shared().connect(MysqlShop.shared().database())) {
            for (Question question : MysqlShop.questions()) {
                QueryOutcome expected = server.ask(copy, question.sql());
                if (!expected.failed()) {
                    softly.assertThat(server.ask(ambit, question.sql()))
                            .as("question %s", question.id())
                            .isEqualTo(expected);
                    answered++;
                    changedByThePolicy += server.ask(whole, question.sql()).equals(expected) ? 0 : 1;
                }
            }
        }
        softly.assertAll();

        assertThat(answered).isGreaterThanOrEqualTo(200);
        assertThat(changedByThePolicy).isGreaterThan(170);
    }
}
