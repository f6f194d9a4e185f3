package dev.ambit.rollout;

import dev.ambit.algebra.Names;
import dev.ambit.error.AmbitException;
import dev.ambit.error.SqlState;
import dev.ambit.source.catalog.StoredTable;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The columns that one option of {@code init} names, each as {@code column} or {@code table.column}. */
record NamedColumns(List<String> names) {
    /** A name that fits nothing is an error: a typo must never switch a protection off. */
    static NamedColumns of(String option, List<String> names, DraftTables tables) {
        List<String> known = tables.names().stream()
                .flatMap(table -> tables.get(table).columnNames().stream()
                        .flatMap(column -> Stream.of(column, table + "." + column)))
                .distinct()
                .toList();
        names.forEach(name -> requireKnown(option, "column", name, known));
        return new NamedColumns(names);
    }

    static void requireKnown(String option, String what, String name, Collection<String> known) {
        if (!known.contains(name)) {
            throw new AmbitException(SqlState.BAD_ARGUMENT, option + ": there is no " + what + " \"" + name + "\"")
                    .withHint(Names.nearest(name, known)
                            .map(nearest -> "Did you mean \"" + nearest + "\"?")
                            .orElse(null));
        }
    }

    /** The column that is named for this very table, or else the first that is named for all. */
    Optional<String> in(String name, StoredTable table) {
        return onlyIn(name, table)
                .or(() -> names.stream().filter(table.columnNames()::contains).findFirst());
    }

    Optional<String> onlyIn(String name, StoredTable table) {
        return table.columnNames().stream()
                .filter(column -> names.contains(name + "." + column))
                .findFirst();
    }
}
