package dev.ambit.rollout.importing;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.ambit.sql.Dialect;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Proposes dbt's metrics. One entry of Ambit's does one thing, so a step that dbt takes inside a metric, such as a filter or an
 * offset on an input, becomes a metric of its own. Its name is {@code metric__step}, which none of dbt's can have.
 */
final class DbtMetrics {
    /** It ends a circle of metrics, and the doubling that a filter on each of two inputs brings at every level. */
    private static final int MOST_STEPS = 100;

    private static final Set<String> UNITS = Set.of("day", "week", "month", "quarter", "year");

    private final Map<String, JsonNode> metrics;
    private final Map<String, DbtDataset> datasets;
    private final Dialect dialect;
    private final Proposal proposal;
    private int steps;

    DbtMetrics(Map<String, JsonNode> metrics, Map<String, DbtDataset> datasets, Dialect dialect, Proposal proposal) {
        this.metrics = new LinkedHashMap<>(metrics);
        this.datasets = datasets;
        this.dialect = dialect;
        this.proposal = proposal;
    }

    void propose() {
        addMetricsOfMeasures();
        metrics.forEach((name, metric) -> {
            // dbt makes private ones for other metrics to use, and they come along with those.
            if (!metric.at("/type_params/is_private").asBoolean()) {
                steps = 0;
                proposal.offer("metric " + name, addition -> addWhole(name, addition));
            }
        });
    }

    private void addMetricsOfMeasures() {
        Set<String> used = new HashSet<>();
        metrics.values()
                .forEach(metric ->
                        used.add(metric.at("/type_params/measure/name").asText("")));
        datasets.values()
                .forEach(dataset -> dataset.measures().forEach((name, measure) -> {
                    if (measure.path("create_metric").asBoolean() && !metrics.containsKey(name)) {
                        ObjectNode metric = ModelAddition.object().put("type", "simple");
                        metric.set("description", measure.get("description"));
                        metric.set("label", measure.get("label"));
                        metric.putObject("type_params").putObject("measure").put("name", name);
                        metrics.put(name, metric);
                    } else if (!used.contains(name) && !metrics.containsKey(name)) {
                        proposal.omit(
                                "measure " + dataset.name() + "." + name, "no simple or cumulative metric uses it");
                    }
                }));
    }

    private void addWhole(String name, ModelAddition addition) {
        if (!addition.entries().containsKey(List.of("metrics", name))) {
            JsonNode metric = metric(name);
            ObjectNode meaning = proposal.meaning(
                    "metric " + name,
                    Members.text(metric, "description"),
                    Members.text(metric, "label").filter(label -> !label.equals(name)).stream()
                            .toList());
            addition.put(entry(name, metric, List.of(), addition).setAll(meaning), "metrics", name);
        }
    }

    private JsonNode metric(String name) {
        return Optional.ofNullable(metrics.get(name))
                .orElseThrow(() -> Members.refusal("the file has no metric " + name));
    }

    /** {@code outer} are the filters of the metrics that use this one, which dbt applies to the rows beneath it. */
    private ObjectNode entry(String name, JsonNode metric, List<DbtFilter> outer, ModelAddition addition) {
        if (++steps > MOST_STEPS) {
            throw Members.refusal("it is computed from itself, or in more than " + MOST_STEPS + " steps");
        }
        List<DbtFilter> filters = plus(outer, metric);
        JsonNode params = metric.path("type_params");
        String type = Members.word(metric, "type").orElseThrow(() -> Members.refusal("\"type\" is missing"));
        return switch (type) {
            case "simple" -> filled(name, params, aggregate(metric, filters, addition), addition);
            case "cumulative" -> filled(name, params, cumulative(name, metric, filters, addition), addition);
            case "ratio" -> ratio(name, params, filters, addition);
            case "derived" -> derived(name, params, filters, addition);
            case "conversion" ->
                throw Members.refusal("a conversion metric pairs events, which no metric of Ambit's does");
            default -> throw Members.refusal("Ambit does not know the type " + type);
        };
    }

    private ObjectNode aggregate(JsonNode metric, List<DbtFilter> filters, ModelAddition addition) {
        JsonNode params = metric.path("type_params");
        if (params.hasNonNull("measure")) {
            JsonNode input = params.path("measure");
            return measure(Members.required(input, "name")).entry(plus(filters, input), addition);
        }
        JsonNode own = params.path("metric_aggregation_params");
        String owner = Members.required(own, "semantic_model");
        DbtDataset dataset = Optional.ofNullable(datasets.get(owner))
                .orElseThrow(() -> Members.refusal("the file has no semantic model " + owner));
        String sql = Members.text(params, "expr")
                .or(() -> Members.text(own, "expr"))
                .orElseGet(() -> Members.required(metric, "name"));
        return new DbtMeasure(dataset, own, dataset.fragment(sql).text()).entry(filters, addition);
    }

    private DbtMeasure measure(String name) {
        for (DbtDataset dataset : datasets.values()) {
            JsonNode measure = dataset.measures().get(name);
            if (measure != null) {
                return new DbtMeasure(dataset, measure, dataset.sqlOf(measure));
            }
        }
        throw Members.refusal("the file has no measure " + name);
    }

    private ObjectNode filled(String name, JsonNode params, ObjectNode entry, ModelAddition addition) {
        JsonNode input = params.path("measure");
        if (params.path("join_to_timespine").asBoolean()
                || input.path("join_to_timespine").asBoolean()) {
            proposal.omit("join_to_timespine of metric " + name, "a period without rows gets no row of its own");
        }
        JsonNode fill = Members.either(input.path("fill_nulls_with"), params.path("fill_nulls_with"));
        if (!Members.isPresent(fill)) {
            return entry;
        } else if (!fill.isNumber()) {
            throw Members.refusal("\"fill_nulls_with\" must be a number");
        }
        return formula("coalesce(" + dialect.identifierIfNeeded(step(name + "__unfilled", entry, addition)) + ", "
                + fill + ")");
    }

    private ObjectNode cumulative(String name, JsonNode metric, List<DbtFilter> filters, ModelAddition addition) {
        JsonNode params = metric.path("type_params");
        JsonNode own = params.path("cumulative_type_params");
        String periodAgg = Members.word(own, "period_agg").orElse("first");
        if (!periodAgg.equals("last")) {
            proposal.omit(
                    "period_agg of metric " + name,
                    "it is " + periodAgg
                            + "; by day the figures are dbt's, and by a longer period they are its last day's");
        }
        refuseTimeFilters(plus(plus(filters, params.path("measure")), own.path("metric")));
        String of = params.hasNonNull("measure")
                ? step(name + "__base", aggregate(metric, filters, addition), addition)
                : input(name + "__base", own.path("metric"), filters, addition);
        JsonNode window = Members.either(own.path("window"), params.path("window"));
        Optional<String> toDate = Members.word(own, "grain_to_date").or(() -> Members.word(params, "grain_to_date"));
        return ModelAddition.object()
                .put("of", of)
                .put(
                        "window",
                        Members.isPresent(window)
                                ? span(window)
                                : toDate.map(grain -> grain.equals("day") ? "1 day" : unit(grain))
                                        .orElse("all"));
    }

    /** dbt divides as floating point. {@code 1e0} keeps integers from truncating, and is spelled alike in every source. */
    private ObjectNode ratio(String name, JsonNode params, List<DbtFilter> filters, ModelAddition addition) {
        String numerator = input(name + "__numerator", params.path("numerator"), filters, addition);
        String denominator = input(name + "__denominator", params.path("denominator"), filters, addition);
        return formula(dialect.identifierIfNeeded(numerator) + " * 1e0 / nullif("
                + dialect.identifierIfNeeded(denominator) + ", 0)");
    }

    private ObjectNode derived(String name, JsonNode params, List<DbtFilter> filters, ModelAddition addition) {
        Map<String, String> inputs = new HashMap<>();
        for (JsonNode input : Members.list(params, "metrics")) {
            String alias = Members.text(input, "alias").orElseGet(() -> Members.required(input, "name"));
            inputs.put(alias.toLowerCase(Locale.ROOT), input(name + "__" + alias, input, filters, addition));
        }
        SqlFragment sql = SqlFragment.of(Members.required(params, "expr"), dialect);
        List<SqlFragment.Replacement> names = new ArrayList<>();
        for (int i = 0; i < sql.tokens().size(); i++) {
            if (sql.isBareName(i)) {
                String word = sql.tokens().get(i).name();
                String input = inputs.get(word.toLowerCase(Locale.ROOT));
                if (input != null) {
                    names.add(new SqlFragment.Replacement(i, i + 1, dialect.identifierIfNeeded(input)));
                } else if (metrics.containsKey(word) || proposal.modelHasMetric(word)) {
                    throw Members.refusal("its expr reads " + word + ", which is not among its inputs");
                }
            }
        }
        return formula(sql.with(names));
    }

    /** The name of a metric that gives an input. That is {@code stepName} if the input is filtered or shifted. */
    private String input(String stepName, JsonNode input, List<DbtFilter> outer, ModelAddition addition) {
        String name = Members.required(input, "name");
        List<DbtFilter> filters = plus(outer, input);
        if (input.hasNonNull("offset_to_grain")) {
            throw Members.refusal("offset_to_grain goes back to a period's start, and a shift only by a fixed span");
        } else if (!input.hasNonNull("offset_window")) {
            return filtered(stepName, name, filters, addition);
        }
        refuseTimeFilters(plus(filters, metric(name)));
        ObjectNode shifted = ModelAddition.object()
                .put("of", filtered(stepName + "__base", name, filters, addition))
                .put("shift", span(input.path("offset_window")));
        return step(stepName, shifted, addition);
    }

    private String filtered(String stepName, String name, List<DbtFilter> filters, ModelAddition addition) {
        if (!filters.isEmpty()) {
            return step(stepName, entry(stepName, metric(name), filters, addition), addition);
        }
        addWhole(name, addition);
        return name;
    }

    private static String step(String name, ObjectNode entry, ModelAddition addition) {
        addition.put(entry, "metrics", name);
        return name;
    }

    /** Under a window or an offset, such a filter could mean the rows that are read or the periods that are shown. */
    private static void refuseTimeFilters(List<DbtFilter> filters) {
        if (filters.stream().anyMatch(DbtFilter::isOnTime)) {
            throw Members.refusal("it filters by time, and also has a window or an offset");
        }
    }

    private static List<DbtFilter> plus(List<DbtFilter> filters, JsonNode owner) {
        return Stream.concat(filters.stream(), DbtFilter.of(owner).stream()).toList();
    }

    private static ObjectNode formula(String sql) {
        return ModelAddition.object().put("formula", sql);
    }

    private static String span(JsonNode window) {
        String count = Members.required(window, "count");
        String unit = unit(
                Members.required(window, "granularity").toLowerCase(Locale.ROOT).replaceFirst("s$", ""));
        return count + " " + unit + (count.equals("1") ? "" : "s");
    }

    private static String unit(String grain) {
        if (!UNITS.contains(grain)) {
            throw Members.refusal("a window or a shift cannot count in the grain " + grain);
        }
        return grain;
    }
}
