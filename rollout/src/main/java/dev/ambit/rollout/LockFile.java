package dev.ambit.rollout;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Maps;
import dev.ambit.core.model.ModelDocument;
import dev.ambit.core.model.Node;
import dev.ambit.core.model.TableModel;
import dev.ambit.source.catalog.StoredTable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** The columns of each exposed table when somebody last looked. A new one is visible by default, and may be a secret. */
record LockFile(Path file) {
    void write(Map<String, StoredTable> tables) throws IOException {
        ObjectMapper json = new ObjectMapper();
        Map<String, Object> content = ImmutableMap.of(
                "version", 1, "tables", new TreeMap<>(Maps.transformValues(tables, StoredTable::columnNames)));
        Files.writeString(file, json.valueToTree(content).toPrettyString() + "\n");
    }

    /** The warnings. */
    List<String> news(Map<String, StoredTable> tables, Map<String, TableModel> written) {
        if (Files.notExists(file)) {
            return List.of(
                    "no columns are recorded in " + file.getFileName() + " yet. Review them, then run check --accept");
        }
        Node root = ModelDocument.readOther(file).withKeys("version", "tables");
        root.number("version", 1, 1, 1);
        Map<String, List<String>> known = root.required("tables").map(Node::texts);
        List<String> news = new ArrayList<>();
        tables.forEach((name, table) -> {
            List<String> columns = known.get(name);
            TableModel model = requireNonNull(written.get(name));
            if (columns == null) {
                news.add(name + " is new in the model since check --accept");
            } else {
                table.columnNames().stream()
                        .filter(column -> !columns.contains(column))
                        .forEach(column -> news.add(name + "." + column + " is new since check --accept, and "
                                + (!model.shows(column)
                                        ? "hidden"
                                        : model.column(column).mask() == null ? "callers see it" : "masked")));
            }
        });
        return news;
    }
}
