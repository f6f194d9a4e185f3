package dev.ambit;

import static dev.ambit.fixture.Answers.assertRefused;
import static dev.ambit.fixture.Answers.assertSqlState;
import static dev.ambit.fixture.Answers.eventually;
import static dev.ambit.fixture.Answers.rows;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ambit.demo.Postgres;
import dev.ambit.fixture.Answers;
import dev.ambit.fixture.ModelDraft;
import dev.ambit.fixture.Office;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Each model has one connection, so an answer after the fault shows that it was not leaked. */
class FaultTest {
    /** A server apart from the shared one, since it is stopped. */
    @AutoClose
    private static final Postgres FRAIL = Postgres.start();

    private final Office office = new Office();

    @TempDir
    Path folder;

    @Test
    void aRestartMidStreamIsAnErrorAndNoShortResult() throws Exception {
        try (Ambit ambit = new Office(FRAIL).model().open()) {
            Result result = ambit.query("head", Office.LONG);
            assertThat(result.next()).isTrue();

            FRAIL.restart();

            assertRefused("08006", "the connection was lost", () -> rows(result));
            assertRefused("08006", "the connection was lost", result::next);
            eventually(() -> assertAnswers(ambit));
        }
    }

    @Test
    void whileTheDirectoryIsDownNobodyIsAnswered() throws Exception {
        Office directory = new Office(FRAIL);
        try (Ambit ambit = impatient()
                .withText("directory.source.url", directory.url())
                .withText("directory.source.username", directory.role())
                .open()) {
            assertAnswers(ambit);

            FRAIL.stop();
            try {
                assertRefused("08006", "the directory cannot be read", () -> ambit.query("head", Office.NOTES));
            } finally {
                FRAIL.restart();
            }

            eventually(() -> assertAnswers(ambit));
        }
    }

    @Test
    void anExhaustedPoolRefusesAndLeavesTheReaderAlone() {
        try (Ambit ambit = impatient().open()) {
            Result held = ambit.query("head", Office.NOTES);
            assertThat(held.next()).isTrue();

            assertRefused("53300", "became free in time", () -> ambit.query("head", Office.NOTES));

            assertThat(rows(held)).containsExactly("3");
            assertAnswers(ambit);
        }
    }

    @Test
    void anUnwritableAuditRefusesUntilItIsWritable() throws Exception {
        Path logs = folder.resolve("logs");
        try (Ambit ambit =
                office.model().withText("audit.file", logs.resolve("audit")).open()) {
            assertRefused("58030", "audit cannot be written", () -> ambit.query("head", Office.NOTES));

            Files.createDirectory(logs);
            assertAnswers(ambit);

            Files.move(logs, folder.resolve("gone"));
            assertRefused("58030", "audit cannot be written", () -> ambit.query("head", Office.NOTES));
            assertThat(office.sessions("state LIKE '%transaction'")).isZero();
        }
    }

    @Test
    void aDroppedResultGivesItsConnectionBack() throws Exception {
        Path audit = folder.resolve("audit");
        try (Ambit ambit = office.model().withText("audit.file", audit).open()) {
            assertThat(ambit.query("head", Office.LONG).next()).isTrue();

            eventually(() -> {
                System.gc();
                assertThat(Answers.audit(audit))
                        .anyMatch(record -> record.path("outcome").asText().equals("abandoned"));
            });

            assertAnswers(ambit);
        }
    }

    @Test
    void aForgottenResultYieldsItsConnectionToOthers() throws Exception {
        try (Ambit ambit = impatient().open()) {
            Result forgotten = ambit.query("head", Office.NOTES);

            eventually(() -> assertAnswers(ambit));

            assertRefused("57014", "its connection was needed", forgotten::next);
        }
    }

    @Test
    void aRevokedRoleBindsAnOpenConnectionAndItsStatements() throws SQLException {
        try (Connection connection = office.model().connect("root");
                PreparedStatement notes = connection.prepareStatement(Office.NOTES)) {
            assertThat(rows(notes.executeQuery())).hasSize(4);

            office.execute("UPDATE duty SET scope = 'DEPT' WHERE person = 1");
            assertThat(rows(notes.executeQuery())).containsExactly("1");

            office.execute("DELETE FROM duty");
            assertThat(rows(notes.executeQuery())).isEmpty();

            office.execute("DELETE FROM person");
            assertSqlState("28000", notes::executeQuery);
            assertSqlState("28000", () -> connection.getMetaData().getTables(null, null, null, null));

            office.execute("INSERT INTO person VALUES (1, 'root'); INSERT INTO duty VALUES (1, 'admin', 'ALL')");
            assertThat(rows(notes.executeQuery())).hasSize(4);
        }
    }

    @Test
    void thirtyTwoCallersAtOnceEachGetTheirOwnRows() throws Exception {
        office.execute("""
                INSERT INTO person SELECT n, 'user' || n FROM generate_series(100, 131) n;
                INSERT INTO duty SELECT n, 'r', (ARRAY['SELF', 'DEPT', 'DEPT_AND_SUB'])[1 + n % 3] FROM generate_series(100, 131) n;
                INSERT INTO seat SELECT n, n FROM generate_series(100, 131) n;
                INSERT INTO note SELECT n, n, n FROM generate_series(100, 131) n;
                """);
        ExecutorService threads = Executors.newFixedThreadPool(32);
        CyclicBarrier together = new CyclicBarrier(32);
        try (Ambit ambit = office.model().with("source.poolSize", "4").open()) {
            List<Callable<List<String>>> callers = IntStream.range(100, 132)
                    .<Callable<List<String>>>mapToObj(id -> () -> {
                        together.await();
                        List<String> seen = new ArrayList<>();
                        for (int i = 0; i < 10; i++) {
                            seen.addAll(rows(ambit, "user" + id, Office.NOTES));
                        }
                        return seen;
                    })
                    .toList();

            List<Future<List<String>>> answers = threads.invokeAll(callers);

            for (int i = 0; i < 32; i++) {
                assertThat(answers.get(i).get()).hasSize(10).containsOnly(String.valueOf(100 + i));
            }
            assertThat(office.sessions("state LIKE '%transaction'")).isZero();
        } finally {
            threads.shutdownNow();
        }
    }

    /** The time limit also bounds the wait for a connection. */
    private ModelDraft impatient() {
        return office.model().with("limits.timeoutSeconds", "2");
    }

    private static void assertAnswers(Ambit ambit) {
        assertThat(rows(ambit, "head", Office.NOTES)).containsExactly("2", "3");
    }
}
