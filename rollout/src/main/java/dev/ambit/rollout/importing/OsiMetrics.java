package dev.ambit.rollout.importing;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import dev.ambit.sql.syntax.Token;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * Proposes the metrics of Open Semantic Interchange. One on several datasets becomes a formula over a metric for each aggregate.
 *
 * <pre>SUM(orders.amount) / COUNT(customers.id)  becomes  name__1 / name__2</pre>
 */
record OsiMetrics(JsonNode model, Map<String, OsiDataset> datasets, OsiElements elements, Proposal proposal) {
    private static final Set<String> AGGREGATES = Set.of(
            "sum",
            "count",
            "avg",
            "min",
            "max",
            "stddev",
            "stddev_pop",
            "stddev_samp",
            "variance",
            "var_pop",
            "var_samp",
            "percentile_cont",
            "percentile_disc");

    void propose() {
        Map<String, JsonNode> shared = Members.named(model, "metrics");
        Multiset<String> names = HashMultiset.create(shared.keySet());
        datasets.values()
                .forEach(dataset ->
                        names.addAll(Members.named(dataset.json(), "metrics").keySet()));
        shared.forEach(
                (name, metric) -> propose("metric " + name, name, metric, List.copyOf(datasets.values()), names));
        datasets.values()
                .forEach(dataset -> Members.named(dataset.json(), "metrics")
                        .forEach((name, metric) -> propose(
                                "metric " + dataset.name() + "." + name,
                                names.count(name) > 1 ? dataset.name() + "__" + name : name,
                                metric,
                                List.of(dataset),
                                names)));
    }

    /** {@code scope} has the datasets that a column without one could belong to. */
    private void propose(
            String subject, String name, JsonNode metric, List<OsiDataset> scope, Collection<String> names) {
        proposal.offer(subject, addition -> {
            SqlFragment sql = elements.expression(metric);
            if (sql.tokens().stream().anyMatch(token -> token.is("over"))) {
                throw Members.refusal("it has a window function, whose rows depend on the query around it");
            }
            ObjectNode entry = datasetsIn(sql).size() > 1 ? formula(name, sql, names, addition) : aggregate(sql, scope);
            addition.put(entry.setAll(elements.meaning(subject, metric)), "metrics", name);
            proposal.omitOthers(subject, metric, "name", "expression", "description", "ai_context", "datatype");
        });
    }

    private ObjectNode aggregate(SqlFragment sql, List<OsiDataset> scope) {
        List<OsiDataset> read = datasetsIn(sql);
        List<OsiDataset> owners = read.isEmpty() ? scope : read;
        if (owners.size() != 1) {
            throw Members.refusal(sql.text()
                    + (read.isEmpty() ? " does not say which dataset it reads" : " reads several datasets at once"));
        }
        OsiDataset dataset = owners.get(0);
        List<SqlFragment.Replacement> fields = new ArrayList<>();
        for (int i = 0; i < sql.tokens().size(); i++) {
            if (dataset.qualifies(sql, i)) {
                fields.add(new SqlFragment.Replacement(
                        i, i + 3, dataset.operand(sql.tokens().get(i + 2).name())));
            }
        }
        ObjectNode entry =
                ModelAddition.object().put("table", dataset.table().name()).put("expression", sql.with(fields));
        return dataset.time().map(time -> entry.put("time", time)).orElse(entry);
    }

    private ObjectNode formula(String name, SqlFragment sql, Collection<String> names, ModelAddition addition) {
        List<SqlFragment.Replacement> steps = new ArrayList<>();
        int i = 0;
        while (i < sql.tokens().size()) {
            Token token = sql.tokens().get(i);
            if (token.isAnyOf(AGGREGATES) && sql.is(i + 1, "(")) {
                int end = afterAggregate(sql, i);
                String step = name + "__" + (steps.size() + 1);
                addition.put(aggregate(sql.part(i, end), List.of()), "metrics", step);
                steps.add(new SqlFragment.Replacement(
                        i, end, elements.kind().dialect().identifierIfNeeded(step)));
                i = end;
            } else if (sql.is(i + 1, ".")
                    || (sql.isBareName(i) && (names.contains(token.name()) || proposal.modelHasMetric(token.name())))) {
                throw Members.refusal(
                        "it spans several datasets, and reads " + token.name() + " outside a standard aggregate");
            } else {
                i++;
            }
        }
        return ModelAddition.object().put("formula", sql.with(steps));
    }

    private static int afterAggregate(SqlFragment sql, int start) {
        int end = sql.afterClosing(start + 1);
        if (sql.is(end, "within") && sql.is(end + 2, "(")) {
            end = sql.afterClosing(end + 2);
        }
        return sql.is(end, "filter") && sql.is(end + 1, "(") ? sql.afterClosing(end + 1) : end;
    }

    private List<OsiDataset> datasetsIn(SqlFragment sql) {
        return datasets.values().stream()
                .filter(dataset -> IntStream.range(0, sql.tokens().size()).anyMatch(i -> dataset.qualifies(sql, i)))
                .toList();
    }
}
