package dev.ambit.core.model;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The content of a lock file: the columns of each exposed table when somebody last reviewed them. */
public record ColumnLock(Map<String, List<String>> tables) {
    /** Empty if there is no such file. */
    public static Optional<ColumnLock> read(Path file) {
        if (Files.notExists(file)) {
            return Optional.empty();
        }
        Node root = ModelDocument.readOther(file).withKeys("version", "tables");
        root.number("version", 1, 1, 1);
        return Optional.of(new ColumnLock(root.required("tables").map(Node::texts)));
    }

    public List<String> columnsOf(String table) {
        return tables.getOrDefault(table, List.of());
    }

    /**
     * Says which {@code always} conditions a table was reviewed with and no longer has, since their column was renamed or dropped.
     * Nothing else would tell: such a table just shows every tenant's rows.
     */
    public List<String> losses(PolicyModel model, TableModel table, Collection<String> columns) {
        List<String> losses = new ArrayList<>();
        model.alwaysOn(table, columnsOf(table.name())).forEach((name, always) -> {
            if (!columns.contains(always.column())) {
                losses.add(table.name() + " has lost the column " + always.column() + ", so always." + name
                        + " no longer limits its rows. If that is meant, list \"" + name + "\" under its rows.exempt");
            }
        });
        return losses;
    }
}
