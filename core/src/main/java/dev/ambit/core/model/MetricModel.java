package dev.ambit.core.model;

import java.time.Period;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** One entry under {@code metrics}. */
public record MetricModel(
        Calculation calculation, Meaning meaning, @Nullable MetricFormat format) {
    private static final List<String> COMMON_KEYS = List.of("description", "synonyms", "format");
    private static final Pattern SPAN = Pattern.compile("([1-9][0-9]{0,3}) +([a-z]+?)s?");

    /** How a metric's figure comes about. */
    public sealed interface Calculation {}

    /**
     * An aggregate over the rows of a table or a view.
     *
     * @param time the column that a time grain and a time range apply to
     * @param snapshot null unless only the rows of one time count in a period
     */
    public record Aggregated(
            String table,
            String expression,
            @Nullable String filter,
            @Nullable String time,
            @Nullable Edge snapshot) implements Calculation {}

    /** SQL over other metrics. */
    public record Formula(String sql) implements Calculation {}

    /** Another metric over the days up to a period's last. */
    public record Cumulative(String of, Reach window) implements Calculation {}

    /** Another metric a span earlier. */
    public record Shifted(String of, Period span) implements Calculation {}

    public enum Edge {
        FIRST,
        LAST
    }

    /** How far back a running figure reads. */
    public sealed interface Reach {}

    public record AllTime() implements Reach {}

    public record ToDate(Grain period) implements Reach {}

    public record Trailing(Period span) implements Reach {}

    static MetricModel read(Node metric) {
        return new MetricModel(
                calculation(metric),
                Meaning.read(metric),
                metric.optional("format").map(MetricFormat::read).orElse(null));
    }

    private static Calculation calculation(Node metric) {
        metric.withKeys(
                COMMON_KEYS, "table", "expression", "filter", "time", "snapshot", "formula", "of", "window", "shift");
        if (metric.optional("formula").isPresent()) {
            return new Formula(only(metric, "formula").required("formula").lines());
        } else if (metric.optional("window").isPresent()) {
            return new Cumulative(only(metric, "window", "of").required("of").text(), reach(metric.required("window")));
        } else if (metric.optional("shift").isPresent()) {
            return new Shifted(
                    only(metric, "shift", "of").required("of").text(),
                    span(metric.required("shift"), "Write a span, such as \"1 year\" or \"7 days\"."));
        } else if (metric.optional("of").isPresent()) {
            throw metric.error("\"of\" needs a \"window\" or a \"shift\"");
        }
        Optional<Node> snapshot = metric.optional("snapshot");
        return new Aggregated(
                metric.required("table").text(),
                metric.required("expression").text(),
                metric.text("filter"),
                snapshot.isPresent() ? metric.required("time").text() : metric.text("time"),
                snapshot.map(edge ->
                                edge.oneOf("snapshot", List.of("last", "first")).equals("last")
                                        ? Edge.LAST
                                        : Edge.FIRST)
                        .orElse(null));
    }

    private static Node only(Node metric, String... keys) {
        metric.entries().forEach((key, value) -> {
            if (!COMMON_KEYS.contains(key) && !List.of(keys).contains(key)) {
                throw value.error("cannot stand beside \"" + keys[0] + "\"")
                        .withHint("Put it in a metric of its own, and build on that one.");
            }
        });
        return metric;
    }

    private static Reach reach(Node window) {
        return window.is("all")
                ? new AllTime()
                : Grain.named(window.text())
                        .<Reach>map(ToDate::new)
                        .orElseGet(() -> new Trailing(span(
                                window, "Write \"all\", a period such as \"year\", or a span such as \"7 days\".")));
    }

    private static Period span(Node span, String hint) {
        Matcher words = SPAN.matcher(span.text().strip());
        return (words.matches() ? Grain.named(words.group(2)) : Optional.<Grain>empty())
                .orElseThrow(
                        () -> span.error("unknown span \"" + span.text() + "\"").withHint(hint))
                .length()
                .multipliedBy(Integer.parseInt(words.group(1)));
    }
}
