package dev.ambit.agent;
import dev.ambit.agent.json.Json;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Lists;
import dev.ambit.agent.access.AccessLog;
import dev.ambit.agent.access.AccessUsed;
import dev.ambit.core.Origin;
import dev.ambit.core.Query;
import dev.ambit.core.engine.SharedEngine;
import dev.ambit.demo.Question;
import dev.ambit.demo.Shop;
import dev.ambit.fixture.ModelDraft;
import dev.ambit.fixture.Office;
import dev.ambit.policy.lineage.ColumnOrigin;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvFileSource;

/** Which changes of a model or of a user take away access that a query used. */
class ClearanceTest {
    private static final Office OFFICE = new Office();
    private static final Origin ANN = new Origin("ann", "test");

    @ParameterizedTest
    @CsvFileSource(resources = "clearance.txt", delimiter = '|', quoteCharacter = '"')
    void aChangeIsJudged(String verdict, String sql, String setUp, String change) throws IOException {
        ModelDraft model = edited(
                OFFICE.model()
                        .with(
                                "users.ann",
                                "{id: 4, roles: {head: 'DEPT_AND_SUB'}, departments: [2], attributes: {region: 'east', floor: 1}}")
                        .with("tables.seat.rows.via", "{column: 'dept', table: 'note', key: 'dept'}")
                        .withText("views.memo.sql", "SELECT id, region FROM note")
                        .withText("views.digest.sql", "SELECT id FROM memo"),
                setUp);
        AccessLog log = new AccessLog();
        AccessUsed used;
        try (SharedEngine engine = SharedEngine.open(model.write())) {
            Asker ann = new Asker(engine, ANN);
            QueryResult.of(ann.noting(log), sql, 10);
            used = Json.MAPPER.readValue(Json.write(log.used()), AccessUsed.class);
            assertThat(ann.clearance().covers(used)).as("before the change").isTrue();
        }
        try (SharedEngine engine = SharedEngine.open(edited(model, change).write())) {
            assertThat(new Asker(engine, ANN).clearance().covers(used) ? "kept" : "lost")
                    .isEqualTo(verdict);
        }
    }

    @Test
    void eachClearColumnThatTheShopsQuestionsShowIsRecorded() {
        List<String> queries = new ArrayList<>(Lists.transform(Shop.questions(), Question::sql));
        queries.add("SELECT email, '{}'::jsonb ? 'a', E'\\'\"\\\\ -- /*', id AS \"a\"\".?\" FROM customers");
        try (SharedEngine engine = SharedEngine.open(ModelDraft.shop().write())) {
            Asker manager = new Asker(engine, new Origin("manager", "test"));
            for (String sql : queries) {
                AccessLog log = new AccessLog();
                Query query = manager.query(sql, new Query.Options(1, 0, 0));
                manager.noting(log).run(query).close();
                List<String> shown = engine.engine().queries().explain(query).lineage().outputs().stream()
                        .flatMap(List::stream)
                        .filter(origin -> !origin.isMasked())
                        .map(ColumnOrigin::name)
                        .toList();

                assertThat(log.used().tables().stream()
                                .flatMap(table -> table.columns().keySet().stream()
                                        .map(column -> table.name().get(1) + "." + column)))
                        .as(sql)
                        .containsAll(shown);
            }
        }
    }

    /** Edits are {@code place = JSON}, between semicolons. A place alone is removed. */
    private static ModelDraft edited(ModelDraft model, String edits) {
        if (edits != null) {
            for (String edit : edits.split("; ", -1)) {
                String[] parts = edit.split(" = ", 2);
                model.with(parts[0], parts.length == 2 ? parts[1] : null);
            }
        }
        return model;
    }
}
