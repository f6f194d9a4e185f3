package dev.ambit.rollout.importing;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.ambit.core.model.Relationship;
import dev.ambit.core.model.TableModel;
import dev.ambit.source.catalog.StoredTable;
import dev.ambit.sql.Dialect;
import java.sql.JDBCType;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** One of the model's tables, and what either format may add to it. */
record ExposedTable(TableModel written, StoredTable stored, Set<String> hidden, Dialect dialect) {
    String name() {
        return written.name();
    }

    /** The column of this name, or else the only one that differs from it just in case. It may be hidden. */
    Optional<String> columnNamed(String name) {
        List<String> alike =
                stored.columnNames().stream().filter(name::equalsIgnoreCase).toList();
        return alike.stream()
                .filter(column -> alike.size() == 1 || column.equals(name))
                .findFirst();
    }

    /** The column, if the SQL is nothing more than that. */
    Optional<String> columnIn(String sql) {
        return SqlFragment.of(sql, dialect).soleName().flatMap(this::columnNamed);
    }

    boolean isDate(String sql) {
        return columnIn(sql)
                .flatMap(stored::column)
                .filter(column -> column.type().dataType().standard() == JDBCType.DATE)
                .isPresent();
    }

    /** Whether a field only passes on the column of its own name. */
    boolean isOwnColumn(String field, String sql) {
        return columnIn(sql).filter(field::equalsIgnoreCase).isPresent();
    }

    String shownColumn(String sql) {
        String column = columnIn(sql).orElseThrow(() -> Members.refusal(sql + " is not a column of " + name()));
        if (hidden.contains(column)) {
            throw Members.refusal("the model hides " + name() + "." + column);
        }
        return column;
    }

    void addDimension(ModelAddition addition, String dimension, String sql, ObjectNode meaning) {
        if (columnNamed(dimension).isPresent()) {
            throw Members.refusal("it is computed, but " + name() + " has a column of that name");
        }
        addition.put(
                ModelAddition.object().put("expression", sql).setAll(meaning),
                "tables",
                name(),
                "dimensions",
                dimension);
    }

    /** A declared key would replace the source's own, which is the one that is sure to be unique. */
    void addKey(ModelAddition addition, List<String> columns) {
        List<String> present = written.key().isEmpty() ? stored.table().primaryKey() : written.key();
        if (present.isEmpty()) {
            addition.put(ModelAddition.names(columns), "tables", name(), "key");
        } else if (!Set.copyOf(present).equals(Set.copyOf(columns))) {
            throw Members.refusal(name() + " has the key " + String.join(", ", present));
        }
    }

    /** One that is known already is passed over: twice, it would make a join path ambiguous. */
    void addRelationship(ModelAddition addition, List<String> columns, ExposedTable target, List<String> keys) {
        boolean isKnown = written.relationships().contains(new Relationship(columns, target.name(), keys))
                || stored.foreignKeys()
                        .contains(new StoredTable.ForeignKey(
                                columns,
                                target.stored.table().schemaName(),
                                target.stored.table().getName(),
                                keys));
        if (!isKnown) {
            ObjectNode relationship = ModelAddition.object();
            relationship.set("column", ModelAddition.names(columns));
            relationship.put("table", target.name()).set("key", ModelAddition.names(keys));
            addition.put(relationship.arrayNode().add(relationship), "tables", name(), "relationships");
        }
    }
}
