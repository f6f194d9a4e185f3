package dev.ambit.core.model;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Map;

/** The model's file and those that it includes, as they were at one moment. Each module reads its own sections from it. Equal if they say the same. */
public record ModelDocument(Path file, JsonNode json, Map<String, String> environment) {
    public static ModelDocument read(Path file, Map<String, String> environment) {
        return new ModelDocument(
                file, Includes.merge(new ModelDocument(file, ModelFile.read(file), environment)), environment);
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
