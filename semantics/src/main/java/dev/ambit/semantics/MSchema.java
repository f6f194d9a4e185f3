package dev.ambit.semantics;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import dev.ambit.core.VisibleModel;
import dev.ambit.core.VisibleTable;
import dev.ambit.error.AmbitException;
import dev.ambit.error.SqlState;
import dev.ambit.source.catalog.ListedTable;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** The output of {@code describeTables}, in the M-Schema format that text-to-SQL models are trained on. */
public final class MSchema {
    private static final int MOST_TABLES = 20;

    private MSchema() {}

    /** {@code examples} gives some values of each of a table's columns. */
    public static String of(
            VisibleModel model, List<String> names, Function<VisibleTable, Map<String, List<String>>> examples) {
        if (names.isEmpty() || names.size() > MOST_TABLES) {
            throw new AmbitException(SqlState.BAD_ARGUMENT, "name from 1 to " + MOST_TABLES + " tables");
        }

        List<VisibleTable> tables = names.stream()
                .map(name -> TableNames.find(model.tables(), name))
                .distinct()
                .toList();
        StringBuilder text = new StringBuilder("【DB_ID】 " + model.schema() + "\n【Schema】\n");
        for (VisibleTable table : tables) {
            Map<String, List<String>> values = examples.apply(table);
            text.append("# Table: ")
                    .append(table.sqlName())
                    .append(Glossary.words(", ", table.meaning()))
                    .append("\n[\n")
                    .append(Stream.concat(table.columns().stream(), table.dimensions().stream())
                            .map(column -> column(model, table, column, values.getOrDefault(column.name(), List.of())))
                            .collect(joining(",\n")))
                    .append("\n]\n");
        }
        List<String> keys = foreignKeys(model, tables);
        return text.append(keys.isEmpty() ? "" : "【Foreign keys】\n" + String.join("\n", keys) + "\n")
                .append(Glossary.of(model, tables))
                .append(Glossary.examples(model, tables))
                .toString();
    }

    private static String column(
            VisibleModel model, VisibleTable table, VisibleTable.Column column, List<String> examples) {
        return "(" + model.spell(column.name()) + ":"
                + column.type().sqlName().toUpperCase(Locale.ROOT)
                + Glossary.words(", ", column.meaning())
                + (table.column(column.name()).isEmpty() ? ", Computed: name it, since * leaves it out" : "")
                + (column.masked() ? ", Masked" : "")
                + (column.masked() && column.allowsLookup()
                        ? ", find a whole real value with MATCHES(" + model.spell(column.name()) + ", 'value')"
                        : "")
                + (table.primaryKey().contains(column.name()) ? ", Primary Key" : "")
                + (examples.isEmpty() ? "" : ", Examples: " + examples)
                + ")";
    }

    private static List<String> foreignKeys(VisibleModel model, List<VisibleTable> tables) {
        Set<String> shown = tables.stream().map(VisibleTable::sqlName).collect(toSet());
        List<String> lines = new ArrayList<>();
        for (VisibleTable table : tables) {
            for (ListedTable.Reference reference : table.references()) {
                if (shown.contains(reference.target())) {
                    lines.add(model.joinCondition(table, reference));
                }
            }
        }
        return lines;
    }
}
