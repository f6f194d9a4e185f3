package dev.ambit.core.engine;

import static dev.ambit.fixture.Answers.assertRefused;
import static dev.ambit.fixture.Answers.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ambit.core.Answer;
import dev.ambit.core.Engine;
import dev.ambit.core.Origin;
import dev.ambit.core.Query;
import dev.ambit.core.QueryObserver;
import dev.ambit.core.model.ModelLoader;
import dev.ambit.error.AmbitException;
import dev.ambit.fixture.Answers;
import dev.ambit.fixture.ModelDraft;
import dev.ambit.fixture.Office;
import dev.ambit.source.run.Cancellation;
import dev.ambit.source.value.Argument;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** No query keeps its connection, its locks or its user's share once it has stopped moving. */
class StallTest {
    private static final String LONG_NOTES = "SELECT n FROM note, generate_series(1, 25000) n";

    private final Office office = new Office();

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(strings = {Office.NOTES, LONG_NOTES})
    void twoUsersWithFiveUnreadResultsEachKeepNobodyOut(String sql) {
        try (Engine engine = open(office.model().with("source.poolSize", "10"), 5)) {
            List<Answer> unread = new ArrayList<>();
            for (int i = 0; i < 5; i++) {
                unread.add(run(engine, "root", sql));
                unread.add(run(engine, "head", sql));
            }

            assertThat(count(run(engine, "clerk", Office.NOTES))).isOne();

            assertThat(unread).filteredOn(StallTest::wasEnded).hasSizeBetween(1, 2);
        }
    }

    @Test
    void aSingleUnreadResultYieldsToAUserWhoHasNone() {
        try (Engine engine = open(office.model().with("limits.timeoutSeconds", "4"), 1)) {
            Answer unread = run(engine, "root", Office.NOTES);

            assertThat(count(run(engine, "clerk", Office.NOTES))).isOne();

            assertRefused("57014", "its connection was needed", unread::next);
        }
    }

    @Test
    void aStalledReaderLosesItsLockAtTheTimeLimitThoughNobodyAsks() throws Exception {
        try (Engine engine = open(office.model().with("source.poolSize", "2").with("limits.timeoutSeconds", "2"), 2)) {
            Answer whole = run(engine, "root", Office.NOTES);
            Answer stalled = run(engine, "root", LONG_NOTES);
            assertThat(stalled.next()).isTrue();
            assertThat(office.sessions("state = 'idle in transaction'")).isOne();

            office.execute("SET lock_timeout = '1min'; ALTER TABLE note ADD mood text");

            assertRefused("57014", "its transaction was ended", stalled::next);
            assertThat(count(whole)).isEqualTo(4);
            eventually(() -> assertThat(engine.health().runningQueries()).isZero());
        }
    }

    @Test
    void aSlowReaderMayTakeLongerThanTheTimeLimit() throws InterruptedException {
        try (Engine engine = open(office.model().with("limits.timeoutSeconds", "2"), 1)) {
            Answer slow = run(engine, "root", Office.LONG);
            for (int i = 0; i < 30; i++) {
                assertThat(slow.next()).isTrue();
                Thread.sleep(100);
            }
            assertThat(count(slow)).isEqualTo(25_000 - 30);
        }
    }

    @Test
    void anErrorOfTheJvmEndsTheAuditAndFreesTheSlot() throws Exception {
        Path audit = folder.resolve("audit");
        Argument exhausting = (statement, index) -> {
            throw new OutOfMemoryError("Java heap space");
        };
        Query query =
                new Query(new Origin("root", "test"), "SELECT $1", false, List.of(exhausting), Query.Options.NONE);
        try (Engine engine = open(office.model().withText("audit.file", audit), 1)) {
            assertRefused("53200", "out of memory", () -> engine.queries().run(query, new Cancellation()));

            assertThat(Answers.audit(audit).get(1).get("outcome").asText()).isEqualTo("failed");
            assertThat(count(run(engine, "root", Office.NOTES))).isEqualTo(4);
        }
    }

    private static Engine open(ModelDraft model, int queriesPerUser) {
        return Engines.openForMany(ModelLoader.load(model.write(), Map.of()), queriesPerUser, QueryObserver.NONE);
    }

    private static Answer run(Engine engine, String user, String sql) {
        return engine.queries().run(Query.of(new Origin(user, "test"), sql, Query.Options.NONE), new Cancellation());
    }

    private static int count(Answer answer) {
        int rows = 0;
        while (answer.next()) {
            rows++;
        }
        return rows;
    }

    private static boolean wasEnded(Answer answer) {
        try {
            return !answer.next();
        } catch (AmbitException e) {
            assertThat(e).hasMessageContaining("its connection was needed");
            return true;
        }
    }
}
