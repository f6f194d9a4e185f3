package dev.ambit.core.model;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Where the audit goes, and what seals it.
 *
 * @param file null for the logger
 * @param key empty if there is none
 * @param formerKeys those that sealed earlier records; an empty one stands for the time without a key
 */
public record AuditModel(@Nullable Path file, String key, List<String> formerKeys) {
    private static final int SHORTEST_KEY = 16;

    /** Reads nothing else of the model, so an auditor needs none of its other secrets. */
    public static AuditModel read(ModelDocument document) {
        Node audit = document.root().section("audit").withKeys("file", "key", "formerKeys");
        Optional<Node> key = audit.optional("key");
        if (key.isPresent() && key.get().text().length() < SHORTEST_KEY) {
            throw key.get().error("must be at least " + SHORTEST_KEY + " characters long");
        }
        return new AuditModel(
                (key.isPresent() ? Optional.of(audit.required("file")) : audit.optional("file"))
                        .map(document::beside)
                        .orElse(null),
                key.map(Node::text).orElse(""),
                audit.items("formerKeys").stream().map(Node::anyText).toList());
    }

    /** Leaves out the keys. */
    @Override
    public String toString() {
        return String.valueOf(file);
    }
}
