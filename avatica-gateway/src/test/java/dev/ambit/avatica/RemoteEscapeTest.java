package dev.ambit.avatica;

import static dev.ambit.fixture.Answers.rows;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ambit.fixture.Office;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RemoteEscapeTest {
    @ParameterizedTest
    @ValueSource(strings = {"json", "protobuf"})
    void theStockClientsEscapesAreRead(String encoding) throws SQLException {
        try (AvaticaFixture gateway = AvaticaFixture.start(new Office().model());
                Connection head = gateway.connect("head", encoding);
                PreparedStatement prepared = head.prepareStatement("SELECT {fn ucase(?)}, {d '2026-01-31'}")) {
            prepared.setString(1, "a");

            assertThat(rows(prepared.executeQuery())).containsExactly("A|2026-01-31");
            assertThat(rows(head, Office.NOTES + " {limit 1}")).containsExactly("2");
            assertThatThrownBy(() -> rows(head, "SELECT {fn ucase(nope)}")).hasMessageContaining("line 1, column 18");
        }
    }
}
