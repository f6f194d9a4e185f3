package dev.ambit.semantics.metric;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;

/** Chooses how the readings of one table are worked out, so that its rows are read as few times as can be. */
final class PartChoice {
    private PartChoice() {}

    static List<Part> of(Facts facts, Timeline timeline, WithTables tables) {
        PeriodParts periods = new PeriodParts(facts, timeline, tables);
        RunningParts running = new RunningParts(facts, timeline, tables);
        List<Reading> left = new ArrayList<>(facts.readings());
        List<Part> parts = new ArrayList<>();
        if (timeline.grain.isPresent()
                && (left.stream().anyMatch(Reading::readsOtherPeriods) || Subtotals.areQuicker(facts, timeline))) {
            for (Reading reading : take(left, each -> CountChanges.canGive(facts, each))) {
                parts.add(running.fromChanges(reading, Subtotals.ofChanges(facts, reading, timeline, tables)));
            }
            // Subtotals know the grain's time alone, so they cannot apply a range on another.
            List<Reading> addable = take(
                    left, each -> Objects.equals(facts.time(), facts.rangeTime()) && Subtotals.canGive(facts, each));
            List<Reading> others = take(left, each -> each.window() != null);
            if (!addable.isEmpty() || !others.isEmpty()) {
                Subtotals subtotals = Subtotals.of(facts, addable, others, timeline, tables);
                for (List<Reading> alike : alike(addable)) {
                    parts.add(
                            alike.get(0).window() == null
                                    ? periods.fromSubtotals(alike, subtotals)
                                    : running.fromSubtotals(alike, subtotals));
                }
                others.forEach(reading -> parts.add(running.fromRows(reading, subtotals)));
            }
        }
        alike(left).forEach(alike -> parts.add(periods.fromRows(alike)));
        return parts;
    }

    /** Those that count the same rows in the same periods. */
    private static Collection<List<Reading>> alike(List<Reading> readings) {
        return readings.stream()
                .collect(groupingBy(
                        reading -> reading.definition().snapshot() == null
                                ? List.of(Optional.ofNullable(reading.window()), reading.shift())
                                : List.of(reading),
                        LinkedHashMap::new,
                        toList()))
                .values();
    }

    private static List<Reading> take(List<Reading> from, Predicate<Reading> chosen) {
        List<Reading> taken = from.stream().filter(chosen).toList();
        from.removeAll(taken);
        return taken;
    }
}
