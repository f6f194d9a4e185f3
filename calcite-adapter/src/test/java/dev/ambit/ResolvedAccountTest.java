package dev.ambit;

import static dev.ambit.fixture.Answers.assertRefused;
import static dev.ambit.fixture.Answers.rows;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ambit.fixture.Office;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ResolvedAccountTest {
    private static final Office OFFICE = new Office();

    @Test
    void theAccountCountsAndNotWhatTheDirectorySaysOfTheName() {
        try (Ambit ambit = OFFICE.model().open()) {
            AmbitUser root = AmbitUser.resolved("root", staff("DEPT", "4"));

            assertThat(rows(ambit, "root", Office.NOTES)).hasSize(4);
            assertThat(rows(ambit.query(root, Office.NOTES))).containsExactly("4");
            assertThat(rows(ambit.preview(root, Office.NOTES))).containsExactly("4");
            assertThat(ambit.explain(root, Office.NOTES)).isNotEqualTo(ambit.explain("root", Office.NOTES));
            assertThat(rows(ambit.query(AmbitUser.resolved("root", staff("DEPT_AND_SUB", "2")), Office.NOTES)))
                    .containsExactly("2", "3");
            assertRefused(
                    "28000",
                    "unknown scope",
                    () -> ambit.query(AmbitUser.resolved("root", staff("ANY", "2")), Office.NOTES));
        }
    }

    @Test
    void anAttributeMayBeAListAndTheModelNeedsNoDirectory() {
        try (Ambit ambit = OFFICE.model()
                .with("directory", null)
                .withText("tables.note.rows.where", "region = ANY(:regions)")
                .open()) {
            assertThat(rows(ambit.query(inRegions("east"), Office.NOTES))).containsExactly("3", "4");
            assertThat(rows(ambit.query(inRegions("east", "west"), Office.NOTES)))
                    .hasSize(4);
            assertThat(rows(ambit.query(inRegions("east,west"), Office.NOTES))).isEmpty();
            assertThat(rows(ambit.query(inRegions(), Office.NOTES))).isEmpty();
            assertRefused(
                    "42501", "regions", () -> ambit.query(AmbitUser.resolved("ann", staff("ALL", "1")), Office.NOTES));
        }
    }

    @Test
    void anAttributeHasOneMeaning() {
        assertThatThrownBy(() -> new Directory.Account(
                        "1", Map.of(), List.of(), Map.of("a", "x"), Map.of(), Map.of("a", List.of("y"))))
                .isInstanceOf(IllegalArgumentException.class);
    }

    private static Directory.Account staff(String scope, String department) {
        return new Directory.Account("9", Map.of("staff", scope), List.of(department), Map.of());
    }

    private static AmbitUser inRegions(String... regions) {
        return AmbitUser.resolved(
                "ann",
                new Directory.Account(
                        "9",
                        Map.of("staff", "ALL"),
                        List.of(),
                        Map.of(),
                        Map.of(),
                        Map.of("regions", List.of(regions))));
    }
}
