package dev.ambit.rollout.importing;

import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.collect.Lists;
import dev.ambit.core.engine.Engines;
import dev.ambit.core.model.Includes;
import dev.ambit.core.model.Model;
import dev.ambit.core.model.ModelDocument;
import dev.ambit.core.model.ModelLoader;
import dev.ambit.error.AmbitException;
import dev.ambit.error.SqlState;
import java.util.List;

/**
 * Finds the additions with which the model still opens, by opening it. A batch that fails is halved, so a clean file costs one try.
 * Each addition holds all that it needs, so the halves are tried apart.
 */
final class Tryout {
    private final ModelDocument document;
    private final Proposal proposal;

    Tryout(ModelDocument document, Proposal proposal) {
        this.document = document;
        this.proposal = proposal;
    }

    ObjectNode contentThatLoads() {
        List<ModelAddition> all = proposal.additions();
        List<ModelAddition> kept = passing(all);
        ObjectNode content = ModelAddition.content(kept);
        if (kept.size() < all.size()) {
            open(content);
        }
        return content;
    }

    private List<ModelAddition> passing(List<ModelAddition> batch) {
        try {
            open(ModelAddition.content(batch));
            return batch;
        } catch (AmbitException e) {
            // A source that has gone away says nothing about an entry.
            if (!e.sqlState().equals(SqlState.BAD_MODEL) || batch.isEmpty()) {
                throw e;
            } else if (batch.size() == 1) {
                proposal.omit(batch.get(0).subject(), "the model would not open with it: " + e.reason());
                return List.of();
            }
            return Lists.partition(batch, (batch.size() + 1) / 2).stream()
                    .flatMap(half -> passing(half).stream())
                    .toList();
        }
    }

    /** In a transaction of its own, since a refused statement may end one. */
    private void open(ObjectNode content) {
        Model model = ModelLoader.load(Includes.with(document, content));
        model.source().connect().inspect(source -> Engines.policyOf(model, source));
    }
}
