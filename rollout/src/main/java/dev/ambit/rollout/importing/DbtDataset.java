package dev.ambit.rollout.importing;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** One of dbt's semantic models: a table with its entities, dimensions and measures. */
final class DbtDataset {
    private static final Set<String> COARSER_THAN_DAY = Set.of("week", "month", "quarter", "year");
    private static final Set<String> OTHER_GRAINS =
            Set.of("day", "hour", "minute", "second", "millisecond", "microsecond");

    private final String name;
    private final JsonNode json;
    private final ExposedTables tables;
    private final Proposal proposal;
    private final Map<String, JsonNode> entities;
    private final Map<String, JsonNode> dimensions;
    private final Map<String, JsonNode> measures;

    DbtDataset(String name, JsonNode json, ExposedTables tables, Proposal proposal) {
        this.name = name;
        this.json = json;
        this.tables = tables;
        this.proposal = proposal;
        this.entities = Members.named(json, "entities");
        this.dimensions = Members.named(json, "dimensions");
        this.measures = Members.named(json, "measures");
    }

    String name() {
        return name;
    }

    JsonNode json() {
        return json;
    }

    Map<String, JsonNode> entities() {
        return entities;
    }

    Map<String, JsonNode> dimensions() {
        return dimensions;
    }

    Map<String, JsonNode> measures() {
        return measures;
    }

    /** Refuses one that the model does not expose, and so everything that depends on it. */
    ExposedTable table() {
        JsonNode relation = json.path("node_relation");
        return tables.find(Stream.of(
                        Members.text(relation, "database"),
                        Members.text(relation, "schema_name"),
                        Optional.of(Members.required(relation, "alias")))
                .flatMap(Optional::stream)
                .toList());
    }

    ObjectNode meaning(String subject, JsonNode element) {
        return proposal.meaning(
                subject,
                Members.text(element, "description"),
                Members.text(element, "label").stream().toList());
    }

    /** That of an entity, a dimension or a measure, which is its name unless it says otherwise. */
    String sqlOf(JsonNode element) {
        return fragment(Members.text(element, "expr").orElseGet(() -> Members.required(element, "name")))
                .text();
    }

    SqlFragment fragment(String sql) {
        return SqlFragment.of(sql, tables.dialect());
    }

    /** Empty if it has no such entity. */
    String entityType(String entity) {
        return Optional.ofNullable(entities.get(entity))
                .flatMap(found -> Members.word(found, "type"))
                .orElse("");
    }

    boolean isUniqueBy(String entity) {
        return Set.of("primary", "unique").contains(entityType(entity));
    }

    /** Whether {@code entity__dimension} means a dimension of this very row, and not one that is joined to it. */
    boolean isOwn(String entity) {
        return isUniqueBy(entity) || entity.equals(json.path("primary_entity").textValue());
    }

    List<String> entityColumn(String entity) {
        return List.of(table().shownColumn(sqlOf(requireNonNull(entities.get(entity)))));
    }

    JsonNode dimension(String dimension) {
        return Optional.ofNullable(dimensions.get(dimension))
                .orElseThrow(() -> Members.refusal(name + " has no dimension " + dimension));
    }

    /** dbt cuts a time down to the grain that is asked for, or else to the dimension's own. */
    String dimensionSql(String dimension, Optional<String> grain) {
        JsonNode found = dimension(dimension);
        String sql = sqlOf(found);
        if (!Members.word(found, "type").equals(Optional.of("time"))) {
            return sql;
        }
        String unit = grain.orElseGet(() -> grainOf(found));
        if (!COARSER_THAN_DAY.contains(unit) && !OTHER_GRAINS.contains(unit)) {
            throw Members.refusal("Ambit has no grain " + unit);
        } else if (unit.equals("day")) {
            return table().isDate(sql) ? sql : "CAST(" + sql + " AS DATE)";
        }
        return "date_trunc('" + unit + "', " + sql + ")";
    }

    void addDimension(ModelAddition addition, String dimension) {
        table().addDimension(
                        addition,
                        dimension,
                        dimensionSql(dimension, Optional.empty()),
                        meaning("dimension " + name + "." + dimension, dimension(dimension)));
    }

    /**
     * The column or the dimension for a metric's {@code time}. A column that is finer than dbt's grain serves as it is, unless the
     * metric is a snapshot, which takes all rows of the last such period.
     */
    String timeFor(ModelAddition addition, String dimension, boolean isSnapshot) {
        JsonNode found = dimension(dimension);
        String sql = sqlOf(found);
        String cut = dimensionSql(dimension, Optional.empty());
        ExposedTable table = table();
        if (table.columnIn(sql).isPresent()
                && (cut.equals(sql) || (!isSnapshot && !COARSER_THAN_DAY.contains(grainOf(found))))) {
            return table.shownColumn(sql);
        } else if (table.columnNamed(dimension).isEmpty()) {
            addDimension(addition, dimension);
            return dimension;
        }
        String helper = dimension + "__" + grainOf(found);
        table.addDimension(addition, helper, cut, ModelAddition.object());
        return helper;
    }

    private static String grainOf(JsonNode dimension) {
        return Members.word(dimension.path("type_params"), "time_granularity").orElse("day");
    }
}
