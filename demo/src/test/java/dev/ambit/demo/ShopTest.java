package dev.ambit.demo;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ShopTest {
    @Test
    void theRoleReadsOnlyWhatItNeeds() throws SQLException {
        Shop shop = Shop.shared();

        assertThat(ask(shop, "SELECT count(city) > 0 FROM users")).isEqualTo("t");
        assertThatThrownBy(() -> ask(shop, "SELECT password FROM users")).hasMessageContaining("permission denied");
        assertThatThrownBy(() -> ask(shop, "SELECT id FROM payments")).hasMessageContaining("permission denied");
        assertThatThrownBy(() -> ask(shop, "DELETE FROM tickets")).hasMessageContaining("permission denied");
    }

    @Test
    void theSuperuserNeedsAPassword() {
        String url = Shop.shared().postgres().url(Shop.DATABASE);

        assertThatThrownBy(() -> DriverManager.getConnection(url, "postgres", "postgres"))
                .hasMessageContaining("password authentication failed");
    }

    @Test
    void aScaledShopOutlivesARestartButNotItsClose() throws Exception {
        Path model;
        try (Shop shop = Shop.start(2)) {
            model = shop.model();
            shop.postgres().restart();

            assertThat(ask(shop, "SELECT count(*) FROM orders")).isEqualTo("10000");
            assertThat(Files.readString(model)).contains(shop.postgres().url(Shop.DATABASE));
        }
        assertThat(model.getParent()).doesNotExist();
    }

    @Test
    void theEmbeddedBinariesRun(@TempDir Path folder) throws Exception {
        Path postgres = Binaries.unpack(folder).resolve("postgres");

        assertThat(new ProcessBuilder(postgres.toString(), "--version").start().getInputStream())
                .hasContent("postgres (PostgreSQL) 18.4");
    }

    private static String ask(Shop shop, String sql) throws SQLException {
        try (Connection connection =
                        DriverManager.getConnection(shop.postgres().url(Shop.DATABASE), Shop.ROLE, Shop.PASSWORD);
                Statement statement = connection.createStatement();
                ResultSet rows = statement.executeQuery(sql)) {
            rows.next();
            return rows.getString(1);
        }
    }
}
