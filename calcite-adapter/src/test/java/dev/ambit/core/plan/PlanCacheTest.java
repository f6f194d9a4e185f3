package dev.ambit.core.plan;

import static dev.ambit.fixture.Answers.rows;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ambit.Ambit;
import dev.ambit.core.model.Model;
import dev.ambit.core.model.ModelLoader;
import dev.ambit.demo.Shop;
import dev.ambit.fixture.Office;
import dev.ambit.policy.Caller;
import dev.ambit.policy.Scope;
import dev.ambit.source.catalog.ClientSession;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class PlanCacheTest {
    private static final Request REQUEST = new Request("SELECT phone FROM customers WHERE id > 5", false, 100);

    private final Planner planner = open();

    @Test
    void callersWithTheSameKindOfAccessShareAPlan() {
        assertThat(planner.plan(REQUEST, caller("1", "analyst", Scope.DEPT)))
                .isSameAs(planner.plan(REQUEST, caller("2", "auditor", Scope.DEPT)));
    }

    @Test
    void anyDifferenceThatMattersGivesAnotherPlan() {
        Caller analyst = caller("1", "analyst", Scope.DEPT);

        assertThat(Stream.of(
                                planner.plan(REQUEST, analyst),
                                planner.plan(REQUEST, caller("1", "analyst", Scope.SELF)),
                                planner.plan(REQUEST, caller("1", "manager", Scope.DEPT)),
                                planner.plan(new Request(REQUEST.sql(), false, 7), analyst),
                                planner.plan(new Request(REQUEST.sql(), false, 8), caller("1", "manager", Scope.DEPT)),
                                planner.plan(
                                        new Request(
                                                REQUEST.sql(),
                                                false,
                                                8,
                                                /* everyMask= */ true,
                                                null,
                                                List.of(),
                                                Set.of()),
                                        caller("1", "manager", Scope.DEPT)))
                        .map(Plan::sql))
                .doesNotHaveDuplicates();
        assertThat(open().plan(REQUEST, analyst)).as("under another model").isNotSameAs(planner.plan(REQUEST, analyst));
    }

    @Test
    void onlyEqualSessionsShareAPlan() {
        record Session(String timeZone) implements ClientSession {}
        Function<String, Plan> planIn = zone -> planner.plan(
                new Request(REQUEST.sql(), false, 7, false, new Session(zone), List.of(), Set.of()),
                caller("1", "analyst", Scope.DEPT));

        assertThat(planIn.apply("UTC")).isSameAs(planIn.apply("UTC")).isNotSameAs(planIn.apply("Asia/Tokyo"));
    }

    private static Caller caller(String id, String role, Scope scope) {
        return new Caller("user" + id, id, Map.of(role, scope), List.of(id), Map.of());
    }

    private static Planner open() {
        Model model = ModelLoader.load(Shop.shared().model(), Map.of());
        return model.source().connect().inspect(inspector -> Planner.open(model, inspector));
    }

    @Test
    void aLiteralThatNamesTheTimeIsReadAnewHoweverOftenItsQueryHasRun() {
        try (Ambit ambit = new Office().model().open()) {
            assertThat(Stream.generate(() -> rows(ambit, "root", "SELECT timestamp 'now'"))
                            .limit(12))
                    .doesNotHaveDuplicates();
        }
    }
}
