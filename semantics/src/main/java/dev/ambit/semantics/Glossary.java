package dev.ambit.semantics;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import dev.ambit.core.VisibleMetric;
import dev.ambit.core.VisibleModel;
import dev.ambit.core.VisibleTable;
import dev.ambit.core.model.Meaning;
import dev.ambit.core.model.MetricModel;
import dev.ambit.core.text.Printable;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** The metrics, terms and example questions that bear on some tables. */
final class Glossary {
    private static final int MOST_ENTRIES = 40;
    private static final int MOST_EXAMPLES = 5;
    private static final int LONGEST_DESCRIPTION = 400;

    private Glossary() {}

    static String of(VisibleModel model, List<VisibleTable> tables) {
        Set<String> names = names(tables);
        return section(
                        "Metrics",
                        MOST_ENTRIES,
                        tables.stream()
                                .flatMap(table -> table.metrics().stream())
                                .distinct()
                                .map(metric -> metric(model, metric)))
                + section(
                        "Terms",
                        MOST_ENTRIES,
                        model.terms().stream()
                                .filter(term -> term.tables().isEmpty() || !Collections.disjoint(term.tables(), names))
                                .map(term -> term.name() + words(": ", term.meaning())));
    }

    static String examples(VisibleModel model, List<VisibleTable> tables) {
        Set<String> names = names(tables);
        return section(
                "Example questions",
                MOST_EXAMPLES,
                model.examples().stream()
                        .filter(example -> !Collections.disjoint(example.tables(), names))
                        .map(example -> example.question() + "\n" + example.sql()));
    }

    /** The description and the synonyms after {@code lead}; nothing if there are neither. */
    static String words(String lead, Meaning meaning) {
        String text = requireNonNullElse(meaning.description(), "")
                + (meaning.synonyms().isEmpty() ? "" : " (also: " + String.join(", ", meaning.synonyms()) + ")");
        return text.isEmpty() ? "" : lead + Printable.shortened(text.strip(), LONGEST_DESCRIPTION);
    }

    /** The words by which a table is found besides its own. */
    static String searchText(VisibleModel model, VisibleTable table) {
        return Stream.of(
                        table.metrics().stream()
                                .map(metric -> searchText(
                                        metric.name(), metric.definition().meaning())),
                        model.terms().stream()
                                .filter(term -> term.tables().contains(table.sqlName()))
                                .map(term -> searchText(term.name(), term.meaning())),
                        model.examples().stream()
                                .filter(example -> example.tables().contains(table.sqlName()))
                                .map(VisibleModel.Example::question))
                .flatMap(Function.identity())
                .collect(joining(" "));
    }

    static String searchText(String name, Meaning meaning) {
        return name + " " + String.join(" ", meaning.synonyms()) + " " + requireNonNullElse(meaning.description(), "");
    }

    private static String metric(VisibleModel model, VisibleMetric metric) {
        MetricModel definition = metric.definition();
        return (MetricWords.fitsMeasure(model, metric.name())
                        ? "MEASURE(" + model.spell(metric.name()) + ")"
                        : metric.name() + " (only in queryMetrics)")
                + " = " + MetricWords.of(metric)
                + (definition.format() == null
                        ? ""
                        : ", shown as " + definition.format().words())
                + words(". ", definition.meaning());
    }

    private static Set<String> names(List<VisibleTable> tables) {
        return tables.stream().map(VisibleTable::sqlName).collect(toSet());
    }

    private static String section(String title, int most, Stream<String> entries) {
        String lines = entries.limit(most).map(entry -> entry + "\n").collect(joining());
        return lines.isEmpty() ? "" : "【" + title + "】\n" + lines;
    }
}
