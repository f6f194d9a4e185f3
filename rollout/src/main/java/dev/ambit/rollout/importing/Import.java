package dev.ambit.rollout.importing;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.ambit.core.engine.Engines;
import dev.ambit.core.model.Model;
import dev.ambit.core.model.ModelDocument;
import dev.ambit.core.model.ModelLoader;
import dev.ambit.error.AmbitException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** Turns another tool's definitions into a file that a model can include. It changes neither the model nor the source. */
public final class Import {
    /** Something that was not carried over, by its kind and its name in the file. */
    public record Omission(String what, String why) {}

    /** {@code json} is the whole text of the file to include. */
    public record Outcome(String json, int tables, int metrics, List<Omission> omissions) {}

    private Import() {}

    /** A file that cannot be read is thrown, and so is a model that does not open by itself. */
    public static Outcome run(ModelDocument document, Path file) throws IOException {
        JsonNode definitions = ImportFile.read(file);
        boolean isDbt = definitions.has("semantic_models");
        if (!isDbt && !definitions.has("semantic_model") && !definitions.has("datasets")) {
            throw Members.refusal(file + ": neither dbt's semantic manifest nor Open Semantic Interchange")
                    .withHint("The first has \"semantic_models\" at its top, and the second \"semantic_model\".");
        } else if (isDbt
                && (definitions.has("nodes")
                        || definitions.at("/semantic_models/0/model").isTextual())) {
            throw Members.refusal(file + ": this is dbt's, but not its semantic manifest")
                    .withHint("Run dbt parse, and import target/semantic_manifest.json.");
        }
        Model model = ModelLoader.load(document);
        Proposal proposal = new Proposal(document.json());
        ExposedTables tables =
                new ExposedTables(model, model.source().connect().inspect(source -> Engines.policyOf(model, source)));
        try {
            if (isDbt) {
                DbtManifest.propose(definitions, tables, proposal);
            } else {
                OsiModel.propose(definitions, tables, proposal);
            }
        } catch (AmbitException e) {
            throw Members.refusal(file + ": " + e.reason());
        }
        ObjectNode content = new Tryout(document, proposal).contentThatLoads();
        return new Outcome(
                content.toPrettyString().replace("\r\n", "\n") + "\n",
                content.path("tables").size(),
                content.path("metrics").size(),
                proposal.omissions());
    }
}
