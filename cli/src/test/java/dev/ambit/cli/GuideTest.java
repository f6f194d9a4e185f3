package dev.ambit.cli;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ambit.fixture.Office;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs each shell block of the guide for newcomers, in order, on a database of their own kind. */
class GuideTest {
    @Test
    void theGuideLeadsFromADatabaseToAGovernedQuery(@TempDir Path folder) throws Exception {
        Office office = new Office();
        office.execute("""
            DROP TABLE dept, person, duty, seat, note;
            CREATE TABLE invoices (id int PRIMARY KEY, dept_id int, user_id int, total numeric, email text);
            INSERT INTO invoices VALUES (1, 10, 7, 100, 'ann@example.com'), (2, 10, 8, 250, 'bo@example.com'), (3, 20, 9, 900, 'cy@example.com');
            """);
        String blocks = Pattern.compile("```sh\\R(.*?)```", Pattern.DOTALL)
                .matcher(Files.readString(Path.of("../docs/your-database.md")))
                .results()
                .map(block -> block.group(1))
                .collect(joining())
                .replace("jdbc:postgresql://localhost:5432/sales", office.url())
                .replace("--username reader", "--username " + office.role());
        String ambit = Run.java().stream().collect(joining("' '", "ambit() { '", "' \"$@\"; }\n"));

        Run run = Run.process(folder, "bash", "-ec", ambit + blocks);

        assertThat(run.exitCode()).as(run.out() + run.err()).isZero();
        assertThat(run.out())
                .contains(
                        "invoices.email is masked",
                        "a***@example.com",
                        "invoices: 2 rows",
                        "Policy tests passed: 2",
                        "invoices: GAINS rows")
                .doesNotContain("ann@", "c***@");
    }
}
