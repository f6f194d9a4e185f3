package dev.ambit.semantics;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import dev.ambit.core.VisibleModel;
import dev.ambit.core.VisibleTable;
import dev.ambit.core.text.Printable;
import dev.ambit.error.AmbitException;
import dev.ambit.error.SqlState;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The output of {@code describeTables}, in the M-Schema format that text-to-SQL models are trained on. */
public final class MSchema {
    private static final int MOST_TABLES = 20;
    private static final int MOST_KEYS_FROM_OTHERS = 40;
    private static final int MOST_LABELS = 300;

    /**
     * What a visible model does not say of a table.
     *
     * @param examples some values of each column
     * @param owner the column that holds the id of a row's owner, if any
     */
    public record Extras(
            Map<String, List<String>> examples, @Nullable String owner) {}

    private MSchema() {}

    /** An unknown name is an error only if all are. */
    public static String of(VisibleModel model, List<String> names, Function<VisibleTable, Extras> extrasOf) {
        if (names.isEmpty() || names.size() > MOST_TABLES) {
            throw new AmbitException(SqlState.BAD_ARGUMENT, "name from 1 to " + MOST_TABLES + " tables");
        }

        Set<VisibleTable> found = new LinkedHashSet<>();
        List<AmbitException> unknown = new ArrayList<>();
        for (String name : names) {
            try {
                found.add(TableNames.find(model.tables(), name));
            } catch (AmbitException e) {
                unknown.add(e);
            }
        }
        if (found.isEmpty()) {
            throw unknown.get(0);
        }

        List<VisibleTable> tables = List.copyOf(found);
        StringBuilder text = new StringBuilder("【DB_ID】 " + model.schema() + "\n【Schema】\n");
        for (VisibleTable table : tables) {
            Extras extras = extrasOf.apply(table);
            text.append("# Table: ")
                    .append(table.sqlName())
                    .append(Glossary.words(", ", table.meaning()))
                    .append("\n[\n")
                    .append(Stream.concat(table.columns().stream(), table.dimensions().stream())
                            .map(column -> column(model, table, column, extras))
                            .collect(joining(",\n")))
                    .append("\n]\n");
        }
        List<String> keys = foreignKeys(model, tables);
        return text.append(keys.isEmpty() ? "" : "【Foreign keys】\n" + String.join("\n", keys) + "\n")
                .append(Glossary.of(model, tables))
                .append(Glossary.examples(model, tables))
                .append(unknown.isEmpty() ? "" : "【Not found】\n")
                .append(unknown.stream()
                        .map(error -> Printable.shortened(error.reason(), 200) + ". "
                                + error.hint().orElse("") + "\n")
                        .collect(joining()))
                .toString();
    }

    private static String column(VisibleModel model, VisibleTable table, VisibleTable.Column column, Extras extras) {
        return "(" + model.spell(column.name()) + ":"
                + column.type().sqlName().toUpperCase(Locale.ROOT)
                + Glossary.words(", ", column.meaning())
                + (table.column(column.name()).isEmpty() ? ", Computed: name it, since * leaves it out" : "")
                + (column.masked() ? ", Masked" : "")
                + (column.masked() && column.allowsLookup()
                        ? ", find a whole real value with MATCHES(" + model.spell(column.name()) + ", 'value')"
                        : "")
                + (table.primaryKey().contains(column.name()) ? ", Primary Key" : "")
                + (column.name().equals(extras.owner()) ? ", Owner: equals the user's id in their own rows" : "")
                + values(model, column, extras.examples().getOrDefault(column.name(), List.of()))
                + ")";
    }

    private static String values(VisibleModel model, VisibleTable.Column column, List<String> examples) {
        List<String> labels = column.sensitive() ? List.of() : model.enums().getOrDefault(column.typeName(), List.of());
        if (labels.isEmpty()) {
            return examples.isEmpty() ? "" : ", Examples: " + examples;
        }
        return ", Values: "
                + labels.stream().limit(MOST_LABELS).map(Printable::line).toList()
                + (labels.size() > MOST_LABELS ? " and " + (labels.size() - MOST_LABELS) + " more" : "");
    }

    /** Those among the tables, those that leave them, and those that arrive, of which a table of users can have hundreds. */
    private static List<String> foreignKeys(VisibleModel model, List<VisibleTable> tables) {
        Set<String> shown = tables.stream().map(VisibleTable::sqlName).collect(toSet());
        List<String> lines = new ArrayList<>(keys(model, tables.stream(), shown::contains));
        lines.addAll(keys(model, tables.stream(), target -> !shown.contains(target)));
        List<String> arriving =
                keys(model, model.tables().stream().filter(table -> !shown.contains(table.sqlName())), shown::contains);
        arriving.stream().limit(MOST_KEYS_FROM_OTHERS).forEach(lines::add);
        if (arriving.size() > MOST_KEYS_FROM_OTHERS) {
            lines.add("(" + (arriving.size() - MOST_KEYS_FROM_OTHERS) + " more come from other tables.)");
        }
        return lines;
    }

    private static List<String> keys(VisibleModel model, Stream<VisibleTable> from, Predicate<String> target) {
        return from.flatMap(table -> table.references().stream()
                        .filter(reference -> target.test(reference.target()))
                        .map(reference -> model.joinCondition(table, reference)))
                .toList();
    }
}
