package dev.ambit.core.directory;

import static dev.ambit.fixture.Answers.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ambit.core.Accounts;
import dev.ambit.core.model.Account;
import dev.ambit.core.model.DirectoryModel;
import dev.ambit.policy.DepartmentTree;
import dev.ambit.policy.Scope;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class RefreshTest {
    private final List<DepartmentTree.Department> tree =
            new ArrayList<>(List.of(new DepartmentTree.Department("1", null, "Top")));
    private String scope = "DEPT_AND_SUB";
    private long seconds;

    private final Accounts directory = new Accounts() {
        @Override
        public Optional<Account> account(String username) {
            if (scope == null) {
                throw new IllegalStateException("down");
            }
            return Optional.of(new Account("1", Map.of("role", scope), List.of("1"), Map.of(), Map.of()));
        }

        @Override
        public Optional<List<DepartmentTree.Department>> tree() {
            return Optional.of(tree);
        }
    };

    private final Callers callers = new Callers(
            Map.of(),
            directory,
            new DirectoryModel(null, null, null, null, null, null, null, Map.of(), null, Duration.ofSeconds(10)),
            roles -> roles.containsValue(Scope.DEPT_AND_SUB),
            () -> Duration.ofSeconds(seconds).toNanos());

    @Test
    void aChangeShowsWhenThePeriodEnds() {
        callers.named("ann");
        scope = "SELF";

        seconds = 9;
        assertThat(callers.named("ann").scope()).hasToString("DEPT_AND_SUB");
        seconds = 10;
        assertThat(callers.named("ann").scope()).hasToString("SELF");
    }

    @Test
    void aCallerIsAsOldAsTheTreeThatTheyWereReadWith() {
        callers.named("ann");
        tree.add(new DepartmentTree.Department("2", "1", "New"));

        seconds = 9;
        assertThat(callers.named("bob").departments()).containsExactly("1");
        seconds = 10;
        assertThat(callers.named("bob").departments()).containsExactly("1", "2");
    }

    @Test
    void anOldAnswerNeverStandsInForAFailedOne() {
        callers.named("ann");
        scope = null;
        seconds = 10;

        assertRefused("08006", "directory", () -> callers.named("ann"));
    }
}
