package dev.ambit.core.model;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The model's file and those that it includes, as they were at one moment. Each module reads its own sections from it. Equal if they say the same.
 *
 * @param file empty for a text that stands for no file
 * @param lock null unless it is enforced
 */
public record ModelDocument(
        Path file,
        JsonNode json,
        Map<String, String> environment,
        @Nullable ColumnLock lock) {
    private static final Path NO_FILE = Path.of("");
    private static final String NAME_A_FILE = "Give Ambit the path for which the text stands, too.";

    /** A model whose lock is not enforced, whatever it says. */
    public ModelDocument(Path file, JsonNode json, Map<String, String> environment) {
        this(file, json, environment, null);
    }

    public static ModelDocument read(Path file, Map<String, String> environment) {
        return readUnlocked(file, environment).locked();
    }

    /** For the review that renews the lock, which must see the columns that the old one hides. */
    public static ModelDocument readUnlocked(Path file, Map<String, String> environment) {
        return merged(file, ModelFile.read(file), environment);
    }

    /** Reads a text as if {@code file} held it. With no file it has no folder, so a relative path or a lock is refused. */
    public static ModelDocument parse(String text, @Nullable Path file, Map<String, String> environment) {
        return merged(file == null ? NO_FILE : file, ModelFile.parse(text), environment)
                .locked();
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
            if (file.equals(NO_FILE) && !Path.of(name.text()).isAbsolute()) {
                throw name.error("must be an absolute path, since a model from text has no folder")
                        .withHint(NAME_A_FILE);
            }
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

    private static ModelDocument merged(Path file, JsonNode own, Map<String, String> environment) {
        return new ModelDocument(file, Includes.merge(new ModelDocument(file, own, environment)), environment);
    }

    private ModelDocument locked() {
        if (!ModelLoader.enforcesLock(root())) {
            return this;
        }
        Node setting = root().required("lock");
        if (file.equals(NO_FILE)) {
            throw setting.error("a model from text has no lock file beside it").withHint(NAME_A_FILE);
        }
        Path lockFile = companion(file, "lock");
        ColumnLock reviewed = ColumnLock.read(lockFile)
                .orElseThrow(() -> setting.error("there is no " + lockFile.getFileName() + " beside the model")
                        .withHint("Review the columns of the exposed tables, then run check --accept."));
        return new ModelDocument(file, json, environment, reviewed);
    }
}
