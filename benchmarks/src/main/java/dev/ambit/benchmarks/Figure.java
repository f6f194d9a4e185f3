package dev.ambit.benchmarks;

import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;

/** Ambit's time divided by a peer's. */
record Figure(String measure, String peer, double ratio, double target) {
    static String table(List<Figure> figures) {
        return figures.stream()
                .map(each -> String.format(
                        Locale.ROOT,
                        "| %s | %s | %.3g | %.2f%s |",
                        each.measure,
                        each.peer,
                        each.ratio,
                        each.target,
                        each.ratio > each.target ? ", missed" : ""))
                .collect(Collectors.joining("\n", "| Measure | Beside | Ratio | Target |\n|---|---|---|---|\n", ""));
    }
}
