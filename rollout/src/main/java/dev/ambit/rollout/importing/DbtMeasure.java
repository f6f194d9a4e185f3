package dev.ambit.rollout.importing;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.Optional;

/**
 * An aggregate on one semantic model. Older manifests call it a measure, and newer ones hold it inside a simple metric.
 *
 * @param params has {@code agg} and its neighbours
 * @param sql what is aggregated
 */
record DbtMeasure(DbtDataset dataset, JsonNode params, String sql) {
    /** The entry under {@code metrics}. A dimension that it needs is put into the addition. */
    ObjectNode entry(List<DbtFilter> filters, ModelAddition addition) {
        ObjectNode entry =
                ModelAddition.object().put("table", dataset.table().name()).put("expression", aggregate());
        Optional<String> time = Members.text(params, "agg_time_dimension")
                .or(() -> Members.text(dataset.json().path("defaults"), "agg_time_dimension"));
        List<SqlFragment> conditions = filters.stream()
                .distinct()
                .map(filter -> filter.on(dataset, time))
                .toList();
        if (!conditions.isEmpty()) {
            entry.put(
                    "filter",
                    conditions.size() == 1
                            ? conditions.get(0).text()
                            : conditions.stream().map(SqlFragment::operand).collect(joining(" AND ")));
        }
        Optional<String> snapshot = snapshot(time);
        time.ifPresent(dimension -> entry.put("time", dataset.timeFor(addition, dimension, snapshot.isPresent())));
        snapshot.ifPresent(end -> entry.put("snapshot", end));
        return entry;
    }

    private String aggregate() {
        String kind = Members.word(params, "agg").orElseThrow(() -> Members.refusal("\"agg\" is missing"));
        return switch (kind) {
            case "sum", "min", "max", "count" -> kind + "(" + sql + ")";
            case "average" -> "avg(" + sql + ")";
            case "count_distinct" -> "count(DISTINCT " + sql + ")";
            case "sum_boolean" -> "sum(CASE WHEN " + sql + " THEN 1 ELSE 0 END)";
            case "median" -> percentile("0.5");
            case "percentile" -> percentile(Members.required(params.path("agg_params"), "percentile"));
            default -> throw Members.refusal("Ambit does not know the aggregation " + kind);
        };
    }

    private String percentile(String fraction) {
        JsonNode options = params.path("agg_params");
        if (options.path("use_approximate_percentile").asBoolean()) {
            throw Members.refusal("an approximate percentile differs from one database to the next");
        }
        return (options.path("use_discrete_percentile").asBoolean() ? "percentile_disc(" : "percentile_cont(")
                + fraction + ") WITHIN GROUP (ORDER BY " + sql + ")";
    }

    private Optional<String> snapshot(Optional<String> time) {
        JsonNode dimension = params.path("non_additive_dimension");
        if (!Members.isPresent(dimension)) {
            return Optional.empty();
        } else if (!Members.list(dimension, "window_groupings").isEmpty()) {
            throw Members.refusal(
                    "window_groupings take each entity's own last or first row, and a snapshot one date for all");
        } else if (!Members.text(dimension, "name").equals(time)) {
            throw Members.refusal("its non_additive_dimension is not its agg_time_dimension");
        }
        String choice = Members.word(dimension, "window_choice").orElse("min");
        return switch (choice) {
            case "min" -> Optional.of("first");
            case "max" -> Optional.of("last");
            default -> throw Members.refusal("Ambit does not know the window_choice " + choice);
        };
    }
}
