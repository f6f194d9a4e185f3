package dev.ambit.rollout.importing;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.collect.Iterables;
import dev.ambit.error.AmbitException;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Turns a filter's Jinja into SQL on one table.
 *
 * <pre>{{ Dimension('order__status') }} = 'paid'  becomes  status = 'paid'</pre>
 */
record DbtFilter(String template) {
    private static final String TEXT = "\\s*['\"](\\w+)['\"]\\s*";
    private static final Pattern CALL = Pattern.compile("\\{\\{\\s*(Dimension|TimeDimension|Entity)\\(" + TEXT
            + "(?:,(?:\\s*time_granularity_name\\s*=)?" + TEXT + ")?\\)(?:\\.grain\\(" + TEXT + "\\))?\\s*}}");
    private static final Pattern JINJA = Pattern.compile("\\{[{%#]");
    private static final String METRIC_TIME = "metric_time";

    /** Those under an object's {@code filter}. Early manifests have one in the place of the list. */
    static List<DbtFilter> of(JsonNode owner) {
        JsonNode filter = owner.path("filter");
        if (!Members.isPresent(filter)) {
            return List.of();
        }
        return (filter.has("where_filters") ? Members.list(filter, "where_filters") : List.of(filter))
                .stream()
                        .map(one -> new DbtFilter(
                                one.isTextual() ? one.asText() : Members.required(one, "where_sql_template")))
                        .toList();
    }

    boolean isOnTime() {
        return template.contains(METRIC_TIME) || template.contains("TimeDimension");
    }

    /** {@code time} is the dimension that {@code metric_time} stands for. */
    SqlFragment on(DbtDataset dataset, Optional<String> time) {
        if (JINJA.matcher(CALL.matcher(template).replaceAll("")).find()) {
            throw Members.refusal(
                    "its filter has Jinja other than a plain Dimension, TimeDimension or Entity: " + template.strip());
        }
        return dataset.fragment(CALL.matcher(template).replaceAll(call -> {
            Optional<String> grain = Optional.ofNullable(call.group(4))
                    .or(() -> Optional.ofNullable(call.group(3)))
                    .map(unit -> unit.toLowerCase(Locale.ROOT));
            String sql = call.group(1).equals("Entity")
                    ? entity(dataset, call.group(2))
                    : dimension(dataset, call.group(2), grain, time);
            return Matcher.quoteReplacement(dataset.fragment(sql).operand());
        }));
    }

    private static String entity(DbtDataset dataset, String path) {
        List<String> parts = List.of(path.split("__", -1));
        JsonNode entity = dataset.entities().get(Iterables.getLast(parts));
        if (entity == null || parts.size() > 2 || (parts.size() == 2 && !dataset.isOwn(parts.get(0)))) {
            throw elsewhere(dataset, path);
        }
        return dataset.sqlOf(entity);
    }

    /** A path is {@code metric_time} or {@code entity__dimension}, and may end in {@code __grain}. */
    private static String dimension(DbtDataset dataset, String path, Optional<String> grain, Optional<String> time) {
        List<String> parts = List.of(path.split("__", -1));
        if (parts.get(0).equals(METRIC_TIME) && parts.size() <= 2) {
            return dataset.dimensionSql(
                    time.orElseThrow(
                            () -> Members.refusal("its filter reads metric_time, but it has no agg_time_dimension")),
                    grain.or(() -> parts.stream().skip(1).findFirst()));
        } else if (parts.size() < 2
                || parts.size() > 3
                || !dataset.isOwn(parts.get(0))
                || !dataset.dimensions().containsKey(parts.get(1))) {
            throw elsewhere(dataset, path);
        }
        return dataset.dimensionSql(
                parts.get(1), grain.or(() -> parts.stream().skip(2).findFirst()));
    }

    private static AmbitException elsewhere(DbtDataset dataset, String path) {
        return Members.refusal("its filter reads " + path + ", which is not on its own table "
                + dataset.table().name());
    }
}
