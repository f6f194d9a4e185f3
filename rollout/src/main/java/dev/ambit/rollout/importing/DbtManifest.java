package dev.ambit.rollout.importing;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Proposes what dbt's {@code semantic_manifest.json} holds. */
final class DbtManifest {
    private final Proposal proposal;
    private final Map<String, DbtDataset> datasets = new LinkedHashMap<>();

    private DbtManifest(Proposal proposal) {
        this.proposal = proposal;
    }

    static void propose(JsonNode json, ExposedTables tables, Proposal proposal) {
        DbtManifest manifest = new DbtManifest(proposal);
        Members.named(json, "semantic_models")
                .forEach((name, model) -> manifest.datasets.put(name, new DbtDataset(name, model, tables, proposal)));
        manifest.datasets.values().forEach(manifest::proposeDataset);
        new DbtMetrics(Members.named(json, "metrics"), manifest.datasets, tables.dialect(), proposal).propose();
        Members.named(json, "saved_queries")
                .keySet()
                .forEach(name -> proposal.omit("saved query " + name, "a model has no saved queries"));
    }

    private void proposeDataset(DbtDataset dataset) {
        String subject = "semantic model " + dataset.name();
        proposal.offer(subject, unused -> {
            proposal.offerMeaning(
                    subject,
                    dataset.meaning(subject, dataset.json()),
                    "tables",
                    dataset.table().name());
            dataset.dimensions().keySet().forEach(name -> proposeDimension(dataset, name));
            dataset.entities().keySet().forEach(name -> proposeEntity(dataset, name));
        });
    }

    private void proposeDimension(DbtDataset dataset, String name) {
        String subject = "dimension " + dataset.name() + "." + name;
        proposal.offer(subject, addition -> {
            JsonNode dimension = dataset.dimension(name);
            if (dataset.table().isOwnColumn(name, dataset.sqlOf(dimension))) {
                describeColumn(subject, dataset, dimension);
            } else {
                dataset.addDimension(addition, name);
            }
        });
    }

    private void describeColumn(String subject, DbtDataset dataset, JsonNode element) {
        ExposedTable table = dataset.table();
        String column = table.shownColumn(dataset.sqlOf(element));
        proposal.offerMeaning(subject, dataset.meaning(subject, element), "tables", table.name(), "columns", column);
    }

    private void proposeEntity(DbtDataset dataset, String name) {
        String subject = "entity " + dataset.name() + "." + name;
        proposal.offer(subject, addition -> {
            String type = dataset.entityType(name);
            if (type.equals("natural")) {
                throw Members.refusal("it joins by a period of validity, and a relationship only by equal columns");
            }
            JsonNode entity = requireNonNull(dataset.entities().get(name));
            describeColumn(subject, dataset, entity);
            datasets.values().stream()
                    .filter(target -> refersTo(dataset, target, name))
                    .forEach(target -> proposal.offer(
                            "relationship " + dataset.name() + "." + name + " to " + target.name(),
                            relationship -> dataset.table()
                                    .addRelationship(
                                            relationship,
                                            dataset.entityColumn(name),
                                            target.table(),
                                            target.entityColumn(name))));
            if (type.equals("primary")) {
                dataset.table().addKey(addition, dataset.entityColumn(name));
            }
        });
    }

    /** Between two sides that are both unique, one relationship is enough. It leads to the primary one, or else to the first. */
    private boolean refersTo(DbtDataset from, DbtDataset to, String entity) {
        if (from.name().equals(to.name()) || !to.isUniqueBy(entity)) {
            return false;
        } else if (!from.isUniqueBy(entity)) {
            return true;
        }
        List<String> order = List.copyOf(datasets.keySet());
        return from.entityType(entity).equals(to.entityType(entity))
                ? order.indexOf(to.name()) < order.indexOf(from.name())
                : to.entityType(entity).equals("primary");
    }
}
