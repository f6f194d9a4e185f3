package dev.ambit.core.model;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The model's file and those that it includes, as they were at one moment. Each module reads its own sections from it. Equal if they say the same.
 *
 * @param lock null unless it is enforced
 */
public record ModelDocument(
        Path file,
        JsonNode json,
        Map<String, String> environment,
        @Nullable ColumnLock lock) {
    /** A model whose lock is not enforced, whatever it says. */
    public ModelDocument(Path file, JsonNode json, Map<String, String> environment) {
        this(file, json, environment, null);
    }

    public static ModelDocument read(Path file, Map<String, String> environment) {
        ModelDocument unlocked = readUnlocked(file, environment);
        if (!ModelLoader.enforcesLock(unlocked.root())) {
            return unlocked;
        }
        Path lockFile = companion(file, "lock");
        ColumnLock lock = ColumnLock.read(lockFile)
                .orElseThrow(() -> unlocked.root()
                        .required("lock")
                        .error("there is no " + lockFile.getFileName() + " beside the model")
                        .withHint("Review the columns of the exposed tables, then run check --accept."));
        return new ModelDocument(file, unlocked.json, environment, lock);
    }

    /** For the review that renews the lock, which must see the columns that the old one hides. */
    public static ModelDocument readUnlocked(Path file, Map<String, String> environment) {
        return new ModelDocument(
                file, Includes.merge(new ModelDocument(file, ModelFile.read(file), environment)), environment);
    }

    /** {@code model.json} has {@code model.tests.json} and {@code model.lock.json}. */
    public static Path companion(Path model, String kind) {
        return model.resolveSibling(model.getFileName().toString().replaceFirst("(\\.json)?$", "." + kind + ".json"));
    }

    /** Any other JSON file of Ambit's, with the same care for its mistakes. */
    public static Node readOther(Path file) {
        return new Node(ModelFile.read(file), file.getFileName().toString(), System.getenv());
    }

    public Node root() {
        return new Node(json, "", environment);
    }

    /** A path that the model names, which counts from the model's folder. */
    public Path beside(Node name) {
        try {
            return file.toAbsolutePath().resolveSibling(name.text()).normalize();
        } catch (InvalidPathException e) {
            throw name.error("not a path: " + e.getReason());
        }
    }

    String digest() {
        return ModelFile.digest(json, environment);
    }

    /** Leaves out the secrets. */
    @Override
    public String toString() {
        return file.toString();
    }
}
