package dev.ambit.pgwire;

import static dev.ambit.fixture.Answers.rows;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Splitter;
import com.google.common.io.Resources;
import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The statements of tools that CI does not run. */
class BiToolTest {
    @ParameterizedTest
    @ValueSource(strings = {"Npgsql", "Metabase", "DBeaver", "Grafana", "pgAdmin", "DataGrip", "Tableau", "Sequelize"})
    void aToolConnectsAndListsTables(String tool) throws IOException, SQLException {
        List<String> lines = Resources.readLines(Resources.getResource(BiToolTest.class, "tools.sql"), UTF_8).stream()
                .filter(line -> line.startsWith(tool + " |"))
                .toList();
        assertThat(lines).isNotEmpty();
        try (Connection client = GatewayFixture.shop().connect("manager");
                Statement statement = client.createStatement()) {
            for (String line : lines) {
                List<String> parts = Splitter.on(" |").trimResults().limit(3).splitToList(line);
                String answer = statement.execute(parts.get(2))
                        ? rows(statement.getResultSet()).toString()
                        : "";
                assertThat(answer).as(line).contains(parts.get(1)).doesNotContain("sys_role");
            }
        }
    }
}
