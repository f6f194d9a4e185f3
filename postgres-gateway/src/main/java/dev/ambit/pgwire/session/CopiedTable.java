package dev.ambit.pgwire.session;

import static java.util.stream.Collectors.joining;

import dev.ambit.postgres.grammar.Quoting;
import dev.ambit.source.catalog.ListedTable;
import dev.ambit.source.catalog.StoredTable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The table that a {@code COPY} names, and the columns that it lists, if any. */
public record CopiedTable(List<String> name, List<String> columns) {
    /** As in PostgreSQL, it leaves out generated columns, and the tables that inherit. {@code known} is null if the catalog lacks it. */
    public Command.Select query(@Nullable ListedTable known) {
        List<String> wanted = known == null || !columns.isEmpty()
                ? columns
                : known.columns().stream()
                        .filter(column -> !column.isGenerated())
                        .map(ListedTable.Column::name)
                        .toList();
        return Command.Select.own("SELECT " + (wanted.isEmpty() ? "*" : quoted(wanted, ", ")) + " FROM "
                + (known != null && known.kind() == StoredTable.Kind.STORED ? "ONLY " : "") + quoted(name, "."));
    }

    private static String quoted(List<String> names, String separator) {
        return names.stream().map(Quoting::identifier).collect(joining(separator));
    }
}
