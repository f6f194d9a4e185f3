package dev.ambit.agent.tools;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import com.google.common.collect.Lists;
import dev.ambit.agent.Asker;
import dev.ambit.algebra.Names;
import dev.ambit.error.AmbitException;
import dev.ambit.error.SqlState;
import dev.ambit.internal.plan.VisibleModel;
import dev.ambit.internal.plan.VisibleTable;
import dev.ambit.postgres.Quoting;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/** The output of {@code describeTables}, in the M-Schema format that text-to-SQL models are trained on. */
final class MSchema {
    private static final int MOST_TABLES = 20;

    private MSchema() {}

    static String of(Asker asker, List<String> names) {
        if (names.isEmpty() || names.size() > MOST_TABLES) {
            throw new AmbitException(SqlState.BAD_ARGUMENT, "name from 1 to " + MOST_TABLES + " tables");
        }
        VisibleModel model = asker.model();
        List<VisibleTable> tables = names.stream()
                .map(name -> find(model.tables(), name))
                .distinct()
                .toList();
        StringBuilder text = new StringBuilder("【DB_ID】 " + model.schema() + "\n【Schema】\n");
        for (VisibleTable table : tables) {
            Map<String, List<String>> examples = Examples.of(asker, table);
            text.append("# Table: ")
                    .append(table.sqlName())
                    .append(Glossary.words(", ", table.meaning()))
                    .append("\n[\n")
                    .append(table.columns().stream()
                            .map(column -> column(table, column, examples.getOrDefault(column.name(), List.of())))
                            .collect(joining(",\n")))
                    .append("\n]\n");
        }
        List<String> keys = foreignKeys(tables);
        return text.append(keys.isEmpty() ? "" : "【Foreign keys】\n" + String.join("\n", keys) + "\n")
                .append(Glossary.of(model, tables))
                .append(Glossary.examples(model, tables))
                .toString();
    }

    private static String column(VisibleTable table, VisibleTable.Column column, List<String> examples) {
        return "(" + Quoting.identifierIfNeeded(column.name()) + ":"
                + column.sqlType().toUpperCase(Locale.ROOT)
                + Glossary.words(", ", column.meaning())
                + (column.masked() ? ", Masked" : "")
                + (table.primaryKey().contains(column.name()) ? ", Primary Key" : "")
                + (examples.isEmpty() ? "" : ", Examples: " + examples)
                + ")";
    }

    private static List<String> foreignKeys(List<VisibleTable> tables) {
        Set<String> shown = tables.stream().map(VisibleTable::sqlName).collect(toSet());
        List<String> lines = new ArrayList<>();
        for (VisibleTable table : tables) {
            for (VisibleTable.Link link : table.links()) {
                if (shown.contains(link.target())) {
                    lines.add(link.condition(table.sqlName(), link.target()));
                }
            }
        }
        return lines;
    }

    /** A model writes a name with or without its quotes and its schema. */
    static VisibleTable find(List<VisibleTable> tables, String name) {
        String bare = name.replace("\"", "");
        return tables.stream()
                .filter(table -> table.sqlName().equals(name))
                .findFirst()
                .or(() -> tables.stream()
                        .filter(table -> table.name().equalsIgnoreCase(bare)
                                || (table.schema() + "." + table.name()).equalsIgnoreCase(bare))
                        .findFirst())
                .orElseThrow(() -> new AmbitException(
                                SqlState.UNKNOWN_TABLE, "relation \"" + name + "\" does not exist")
                        .withHint(Names.nearest(bare, Lists.transform(tables, VisibleTable::sqlName))
                                .map(nearest -> "Did you mean " + nearest + "?")
                                .orElse("Use listTables.")));
    }
}
