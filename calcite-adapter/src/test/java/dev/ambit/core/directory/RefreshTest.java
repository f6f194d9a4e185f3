package dev.ambit.core.directory;

import static dev.ambit.fixture.Answers.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ambit.core.Accounts;
import dev.ambit.core.User;
import dev.ambit.core.model.Account;
import dev.ambit.core.model.ClaimMapping;
import dev.ambit.core.model.Claims;
import dev.ambit.core.model.DirectoryModel;
import dev.ambit.policy.Caller;
import dev.ambit.policy.DepartmentTree;
import dev.ambit.policy.Scope;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class RefreshTest {
    private static final DirectoryModel MODEL = new DirectoryModel(
            null,
            null,
            null,
            null,
            null,
            null,
            null,
            Map.of(),
            Map.of(),
            ClaimMapping.NONE,
            null,
            Duration.ofSeconds(10));

    private final List<DepartmentTree.Department> tree =
            new ArrayList<>(List.of(new DepartmentTree.Department("1", null, "Top")));
    private String scope = "DEPT_AND_SUB";
    private long seconds;

    private final Accounts directory = new Accounts() {
        @Override
        public Optional<Account> account(String username, Claims claims) {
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
            MODEL,
            roles -> roles.containsValue(Scope.DEPT_AND_SUB),
            () -> Duration.ofSeconds(seconds).toNanos(),
            InstantSource.system());

    @Test
    void aChangeShowsWhenThePeriodEnds() {
        named("ann");
        scope = "SELF";

        seconds = 9;
        assertThat(named("ann").scope()).hasToString("DEPT_AND_SUB");
        seconds = 10;
        assertThat(named("ann").scope()).hasToString("SELF");
    }

    @Test
    void aCallerIsAsOldAsTheTreeThatTheyWereReadWith() {
        named("ann");
        tree.add(new DepartmentTree.Department("2", "1", "New"));

        seconds = 9;
        assertThat(named("bob").departments()).containsExactly("1");
        seconds = 10;
        assertThat(named("bob").departments()).containsExactly("1", "2");
    }

    @Test
    void anOldAnswerNeverStandsInForAFailedOne() {
        named("ann");
        scope = null;
        seconds = 10;

        assertRefused("08006", "directory", () -> named("ann"));
    }

    private Caller named(String name) {
        return callers.find(new User.Named(name)).orElseThrow();
    }

    @Test
    void aRoleEndsAtItsTimeThoughThePeriodGoesOn() {
        Account guest = new Account(
                "2",
                Map.of("audit", "ALL", "staff", "SELF"),
                List.of(),
                Map.of(),
                Map.of(),
                Map.of("audit", Instant.ofEpochSecond(5)));
        Callers listed = new Callers(
                Map.of("guest", guest),
                directory,
                MODEL,
                roles -> false,
                () -> 0,
                () -> Instant.ofEpochSecond(seconds));

        seconds = 4;
        assertThat(listed.find(new User.Named("guest")).orElseThrow().scope()).isEqualTo(Scope.ALL);
        seconds = 5;
        assertThat(listed.find(new User.Named("guest")).orElseThrow().scope()).isEqualTo(Scope.SELF);
    }
}
