package dev.ambit.testkit.random;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;

/**
 * A query that breaks a property.
 *
 * @param number its place among the schema's queries
 * @param query as small as it could be made
 */
public record Counterexample(Property property, RandomSchema schema, int number, RandomQuery query, String evidence) {
    /** Writes it into a folder for its schema, beside the model and each database's script. */
    Path writeUnder(Path parent) throws IOException {
        Path folder = Files.createDirectories(parent.resolve("schema-" + schema.seed()));
        Files.writeString(folder.resolve("model.json"), schema.model());
        for (Variant variant : Variant.values()) {
            Files.writeString(folder.resolve(variant.name().toLowerCase(Locale.ROOT) + ".sql"), schema.script(variant));
        }
        return Files.writeString(folder.resolve("query-" + number + "-" + property + ".txt"), this + "\n");
    }

    @Override
    public String toString() {
        return "%s is broken by -Dseed=%d -Dquery=%d, with the planner's settings %s\n%s\n%s"
                .formatted(property, schema.seed(), number, schema.plannerSettings(), query, evidence);
    }
}
