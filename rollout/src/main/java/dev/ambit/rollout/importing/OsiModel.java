package dev.ambit.rollout.importing;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Proposes what one semantic model of Open Semantic Interchange holds. */
final class OsiModel {
    private final Proposal proposal;
    private final OsiElements elements;
    private final Map<String, OsiDataset> datasets = new LinkedHashMap<>();

    private OsiModel(JsonNode json, ExposedTables tables, Proposal proposal) {
        this.proposal = proposal;
        this.elements = new OsiElements(tables.kind(), proposal);
        Members.named(json, "datasets")
                .forEach((name, dataset) -> datasets.put(
                        name, new OsiDataset(name, dataset, Members.named(dataset, "fields"), tables, elements)));
    }

    /** The file has a list of models, or one by itself. */
    static void propose(JsonNode file, ExposedTables tables, Proposal proposal) {
        JsonNode top = file.has("semantic_model") ? file.path("semantic_model") : file;
        for (JsonNode json : top.isObject() ? List.of(top) : Members.list(file, "semantic_model")) {
            if (!json.has("datasets")) {
                throw Members.refusal("a semantic model has no \"datasets\"");
            }
            OsiModel model = new OsiModel(json, tables, proposal);
            proposal.omitOthers(
                    "semantic model " + Members.text(json, "name").orElse(""),
                    json,
                    "version",
                    "name",
                    "datasets",
                    "relationships",
                    "metrics");
            model.datasets.values().forEach(model::proposeDataset);
            Members.named(json, "relationships").forEach(model::proposeRelationship);
            new OsiMetrics(json, model.datasets, model.elements, proposal).propose();
        }
    }

    private void proposeDataset(OsiDataset dataset) {
        String subject = "dataset " + dataset.name();
        JsonNode json = dataset.json();
        proposal.offer(subject, unused -> {
            ExposedTable table = dataset.table();
            proposal.offerMeaning(subject, elements.meaning(subject, json), "tables", table.name());
            proposal.omitOthers(
                    subject, json, "name", "source", "primary_key", "description", "ai_context", "fields", "metrics");
            if (Members.isPresent(json.path("primary_key"))) {
                proposal.offer(
                        "primary_key of " + subject,
                        key -> table.addKey(key, dataset.columns(Members.texts(json, "primary_key"))));
            }
            dataset.fields().forEach((name, field) -> proposeField(dataset, name, field));
        });
    }

    private void proposeField(OsiDataset dataset, String name, JsonNode field) {
        String subject = "field " + dataset.name() + "." + name;
        proposal.offer(subject, addition -> {
            ExposedTable table = dataset.table();
            String sql = dataset.sqlOf(field);
            if (table.isOwnColumn(name, sql)) {
                proposal.offerMeaning(
                        subject,
                        elements.meaning(subject, field),
                        "tables",
                        table.name(),
                        "columns",
                        table.shownColumn(sql));
            } else {
                table.addDimension(addition, name, sql, elements.meaning(subject, field));
            }
            proposal.omitOthers(
                    subject, field, "name", "expression", "description", "ai_context", "datatype", "dimension");
        });
    }

    private void proposeRelationship(String name, JsonNode json) {
        String subject = "relationship " + name;
        proposal.offer(subject, addition -> {
            OsiDataset from = dataset(Members.required(json, "from"));
            OsiDataset to = dataset(Members.required(json, "to"));
            from.table()
                    .addRelationship(
                            addition,
                            from.columns(Members.texts(json, "from_columns")),
                            to.table(),
                            to.columns(Members.texts(json, "to_columns")));
            proposal.omitOthers(subject, json, "name", "from", "to", "from_columns", "to_columns");
        });
    }

    private OsiDataset dataset(String name) {
        return Optional.ofNullable(datasets.get(name))
                .orElseThrow(() -> Members.refusal("the file has no dataset " + name));
    }
}
