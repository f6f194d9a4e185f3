package dev.ambit.generator.schema;

import dev.ambit.testkit.random.Variant;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * Which of the caller's roles give a table's row, in their own queries and through the table's view that sees more.
 *
 * @param wider null if the table has no such view
 */
record Reach(Viewer viewer, Layout layout, DrawnRule rule, WiderView wider) {
    boolean shows(Vantage vantage, StoredRow row) {
        return (!layout.isView() || row.isOpen()) && rule.shows(vantage, row);
    }

    /** Any database would do, since all have the same visible parents. */
    List<ActingRoles> giving(StoredRow row) {
        return viewer.groups().stream()
                .filter(roles -> shows(new Vantage(roles, List.of(), Variant.CALM), row))
                .toList();
    }

    /** Whether a mistake in a single clause of the rule could show the row. */
    boolean isNearlyGiven(StoredRow row) {
        return viewer.groups().stream()
                .anyMatch(roles -> rule.failsAtMostOnce(new Vantage(roles, List.of(), Variant.CALM), row));
    }

    /** None for a row that the view's own {@code WHERE} leaves out. */
    List<ActingRoles> givingInView(StoredRow row, Variant database) {
        if (wider == null || !wider.keeps(row)) {
            return List.of();
        }
        List<ActingRoles> giving = new ArrayList<>(wider.groups().stream()
                .filter(roles -> shows(new Vantage(roles, List.of(), database), row))
                .toList());
        if (wider.groups().stream().anyMatch(roles -> shows(new Vantage(roles, wider.allRowsOf(), database), row))) {
            giving.add(ActingRoles.NOBODY);
        }
        return giving;
    }

    /** A freed parent's hidden rows differ between the databases, so the view might show their children in only some. */
    boolean isAlikeEverywhere(StoredRow row) {
        return Stream.of(Variant.values())
                        .map(database -> givingInView(row, database))
                        .distinct()
                        .count()
                == 1;
    }
}
