package dev.ambit;

import static dev.ambit.fixture.Answers.rows;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ambit.calcite.AmbitSchemaFactory;
import dev.ambit.fixture.ModelDraft;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.Properties;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** An embedder does not get those of Calcite's jars that Ambit never loads. Nor do this module's tests, which so prove it. */
class ClassPathTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "com.google.uzaygezen.core.BitVector",
                "org.locationtech.jts.io.geojson.GeoJsonReader",
                "org.locationtech.proj4j.CRSFactory",
                "com.yahoo.sketches.hll.HllSketch",
                "org.pentaho.aggdes.algorithm.Algorithm",
                "org.apache.commons.dbcp2.BasicDataSource",
                "org.apache.hc.client5.http.classic.HttpClient"
            })
    void anUnusedJarIsLeftOut(String name) {
        assertThatThrownBy(() -> Class.forName(name)).isInstanceOf(ClassNotFoundException.class);
    }

    @Test
    void calciteStillRunsItsOwnFunctionsOnAmbitsSchema() throws SQLException {
        Properties schema = new Properties();
        schema.setProperty("unquotedCasing", "UNCHANGED");
        schema.setProperty("schemaFactory", AmbitSchemaFactory.class.getName());
        schema.setProperty("schema.model", ModelDraft.shop().write().toString());
        schema.setProperty("schema.user", "clerk");
        try (Connection calcite = DriverManager.getConnection("jdbc:calcite:", schema)) {
            assertThat(rows(calcite, """
                    SELECT JSON_VALUE(JSON_OBJECT('name': a.username), '$.name'), RANK() OVER (ORDER BY a.username), POWER(2, COUNT(*))
                    FROM sys_user a JOIN sys_user b ON a.username = b.username GROUP BY a.username""")).containsExactly("clerk|1|2.0");
        }
    }
}
