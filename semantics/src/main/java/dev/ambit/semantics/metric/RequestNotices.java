package dev.ambit.semantics.metric;

import static java.util.stream.Collectors.joining;

import com.google.common.base.Ascii;
import dev.ambit.algebra.Notice;
import dev.ambit.semantics.join.TableField;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Says what an asker could easily get wrong about a request's figures. */
final class RequestNotices {
    private static final int LONGEST_FILTER = 100;

    private RequestNotices() {}

    static List<Notice> of(List<Facts> all, Set<String> via) {
        Set<Notice> notices = new LinkedHashSet<>();
        for (Facts facts : all) {
            facts.selection()
                    .filtersThroughFacts()
                    .forEach((filter, other) -> notices.add(throughFacts(facts, filter, other)));
            TableField rangeTime = facts.rangeTime();
            if (rangeTime != null && facts.time() != null && !facts.time().equals(rangeTime)) {
                notices.add(rangeOnOtherTime(
                        names(facts), rangeTime.sql(), facts.time().sql()));
            }
            if (rangeTime != null && facts.readings().stream().anyMatch(Reading::readsOtherPeriods)) {
                facts.selection().filtersOn(rangeTime).forEach(filter -> notices.add(onTime(shown(filter))));
            }
        }
        via.stream()
                .filter(key -> all.stream().noneMatch(facts -> facts.selection().follows(key)))
                .forEach(key -> notices.add(new Notice(
                        "unusedVia",
                        Map.of("key", key),
                        "The entry " + key + " of via was not used: no path that was taken has it.")));
        return List.copyOf(notices);
    }

    private static Notice throughFacts(Facts facts, String filter, String other) {
        String table = facts.selection().table().sqlName();
        boolean keepsMore = facts.selection().mayKeepRowsWithout(filter);
        return new Notice(
                keepsMore ? "filterThroughFactsOrNone" : "filterThroughFacts",
                Map.of("filter", shown(filter), "metrics", names(facts), "table", table, "through", other),
                "The filter " + shown(filter) + " reaches " + names(facts) + " through " + other
                        + ", so it keeps the rows of " + table
                        + " that have a matching row there"
                        + (keepsMore ? ", and those with none if it holds for NULL" : "")
                        + ". To limit each metric by its own time, use timeRange.");
    }

    private static Notice rangeOnOtherTime(String metrics, String range, String periods) {
        return new Notice(
                "rangeOnOtherTime",
                Map.of("metrics", metrics, "range", range, "periods", periods),
                "For " + metrics + ", the time range is on " + range + ", and the periods are by " + periods + ".");
    }

    private static Notice onTime(String filter) {
        return new Notice(
                "filterOnTime",
                Map.of("filter", filter),
                "The filter " + filter + " also removes the earlier rows that a running or shifted figure reads."
                        + " To choose only which periods are shown, use timeRange.");
    }

    private static String names(Facts facts) {
        return facts.readings().stream()
                .map(reading -> reading.metric().name())
                .distinct()
                .collect(joining(", "));
    }

    private static String shown(String filter) {
        return Ascii.truncate(filter, LONGEST_FILTER, "…");
    }
}
