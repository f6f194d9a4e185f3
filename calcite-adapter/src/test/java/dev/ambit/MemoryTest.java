package dev.ambit;

import static org.assertj.core.api.Assertions.assertThat;

import com.zaxxer.hikari.HikariDataSource;
import dev.ambit.error.AmbitException;
import dev.ambit.fixture.Answers;
import dev.ambit.fixture.Office;
import dev.ambit.fixture.SmallHeap;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Replies that are too large for a heap of 256 MB. There is one connection, so each answer shows that none was lost. */
class MemoryTest {
    /** The rows turn wide after those that are first tried whole, in the middle of a fetch. */
    private static final String GROWING = """
            SELECT n, CASE WHEN n > 25500 THEN repeat(repeat('x', 1000), 300) ELSE 'x' END, CASE WHEN n > 25500 THEN moods END
            FROM generate_series(1, 26500) n, feeling""";

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void largeRepliesStreamOrAreRefused(boolean hostsPool) throws Exception {
        Office office = new Office();
        office.execute("""
                CREATE TYPE mood AS ENUM ('calm');
                CREATE TABLE feeling AS SELECT ARRAY['calm'::mood] AS moods;
                CREATE FUNCTION chatter() RETURNS int LANGUAGE plpgsql AS $$ BEGIN
                  FOR i IN 1..3 LOOP RAISE NOTICE '%', repeat(repeat('x', 1000), 60000); END LOOP; RETURN 1; END $$;
                CREATE VIEW noisy AS SELECT chatter() AS n, 'x' AS text;
                ALTER DATABASE {} SET log_min_messages = panic""".replace("{}", office.database()));
        Path audit = folder.resolve("audit");
        Path model = office.model()
                .with("tables.feeling.rows", "'all'")
                .with("tables.noisy.rows", "'all'")
                .withText("audit.file", audit)
                .write();
        Map<String, String> cases = new LinkedHashMap<>();
        cases.put(
                "SELECT repeat('x', 60000000)::int",
                "22P02 invalid input syntax for type integer: \"" + "x".repeat(960) + "...");
        cases.put("TABLE noisy", "1 rows, 1 characters");
        cases.put(
                "SELECT 1, repeat(repeat('x', 1000), 60000)",
                "54000 the result's rows are too large to hold in memory");
        cases.put("SELECT 1, repeat('x', 10000000)", "1 rows, 10000000 characters");
        cases.put("SELECT n, repeat('x', 20000) FROM generate_series(1, 3000) n", "3000 rows, 60000000 characters");
        cases.put(
                "SELECT n, repeat(repeat('x', 1000), 1000) FROM generate_series(1, 150) n",
                "150 rows, 150000000 characters");
        cases.put(GROWING, "26500 rows, 300025500 characters");
        cases.put(GROWING + " -- stop at 25600", "25600 rows, 30025500 characters");
        cases.put(GROWING + " WHERE 1 / (25600 - n) >= 0", "22012 division by zero");
        cases.put("SELECT 1, secret FROM note WHERE id = 1", "1 rows, 2 characters");

        List<String> printed = SmallHeap.run(
                Asker.class,
                Stream.concat(Stream.of(model, hostsPool ? office.url() : "", office.role()), cases.keySet().stream())
                        .toArray());

        assertThat(printed).containsExactlyElementsOf(cases.values());
        assertThat(Answers.audit(audit))
                .filteredOn(record -> record.get("event").asText().equals("end"))
                .hasSize(cases.size());
    }

    /** Takes a model, a host's URL or nothing, a role, and queries whose first column counts from 1. */
    static final class Asker {
        private Asker() {}

        public static void main(String[] arguments) {
            Ambit.Builder builder = Ambit.builder(Path.of(arguments[0]));
            try (HikariDataSource pool = new HikariDataSource()) {
                pool.setJdbcUrl(arguments[1]);
                pool.setUsername(arguments[2]);
                pool.setMaximumPoolSize(1);
                try (Ambit ambit = (arguments[1].isEmpty() ? builder : builder.dataSource(pool)).open()) {
                    Stream.of(arguments).skip(3).forEach(sql -> System.out.println(ask(ambit, sql)));
                }
            }
        }

        private static String ask(Ambit ambit, String sql) {
            int last = sql.contains("stop at") ? Integer.parseInt(sql.replaceAll("(?s).*stop at ", "")) : -1;
            int rows = 0;
            long characters = 0;
            try (Result result = ambit.query("root", sql)) {
                while (rows != last && result.next()) {
                    assertThat(result.value(0)).isEqualTo(++rows);
                    characters += result.text(1).length();
                    result.value(result.columns().size() - 1);
                }
                return rows + " rows, " + characters + " characters";
            } catch (AmbitException e) {
                return e.sqlState() + " " + e.reason();
            }
        }
    }
}
