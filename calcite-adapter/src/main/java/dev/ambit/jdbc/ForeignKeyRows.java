package dev.ambit.jdbc;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Maps;
import dev.ambit.core.VisibleTable;
import dev.ambit.source.catalog.ListedTable;
import java.sql.DatabaseMetaData;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.calcite.avatica.ColumnMetaData;
import org.apache.calcite.avatica.MetaImpl;

/** The foreign keys and relationships that one caller may see, in the layout of {@link DatabaseMetaData#getImportedKeys}. */
final class ForeignKeyRows {
    /** Avatica's own layout misspells the last one. */
    static final List<ColumnMetaData> COLUMNS = columns(
            "PKTABLE_CAT",
            "PKTABLE_SCHEM",
            "PKTABLE_NAME",
            "PKCOLUMN_NAME",
            "FKTABLE_CAT",
            "FKTABLE_SCHEM",
            "FKTABLE_NAME",
            "FKCOLUMN_NAME",
            "KEY_SEQ",
            "UPDATE_RULE",
            "DELETE_RULE",
            "FK_NAME",
            "PK_NAME",
            "DEFERRABILITY");

    private static final Comparator<VisibleTable> BY_NAME =
            Comparator.comparing(VisibleTable::schema).thenComparing(VisibleTable::name);

    private record Link(VisibleTable child, ListedTable.Reference reference, VisibleTable parent) {
        /** Tools group a key's columns by its name. The source's own name for it could tell of what is hidden. */
        String name() {
            return String.join("_", child.name(), String.join("_", reference.columns()), parent.name(), "fkey");
        }

        Stream<Object> rows() {
            return IntStream.range(0, reference.columns().size())
                    .mapToObj(i -> CatalogRows.row(
                            null,
                            parent.schema(),
                            parent.name(),
                            reference.targetColumns().get(i),
                            null,
                            child.schema(),
                            child.name(),
                            reference.columns().get(i),
                            (short) (i + 1),
                            (short) DatabaseMetaData.importedKeyNoAction,
                            (short) DatabaseMetaData.importedKeyNoAction,
                            name(),
                            null,
                            (short) DatabaseMetaData.importedKeyNotDeferrable));
        }
    }

    private final List<Link> links;

    ForeignKeyRows(List<VisibleTable> tables) {
        Map<String, VisibleTable> bySqlName = Maps.uniqueIndex(tables, VisibleTable::sqlName);
        this.links = tables.stream()
                .flatMap(child -> child.references().stream()
                        .map(reference ->
                                new Link(child, reference, requireNonNull(bySqlName.get(reference.target())))))
                .toList();
    }

    List<Object> imported(Predicate<VisibleTable> child) {
        return rows(link -> child.test(link.child()), Link::parent);
    }

    List<Object> between(Predicate<VisibleTable> parent, Predicate<VisibleTable> child) {
        return rows(link -> parent.test(link.parent()) && child.test(link.child()), Link::child);
    }

    private List<Object> rows(Predicate<Link> wanted, Function<Link, VisibleTable> order) {
        return links.stream()
                .filter(wanted)
                .sorted(Comparator.comparing(order, BY_NAME).thenComparing(Link::name))
                .flatMap(Link::rows)
                .toList();
    }

    private static List<ColumnMetaData> columns(String... labels) {
        Set<String> numbers = Set.of("KEY_SEQ", "UPDATE_RULE", "DELETE_RULE", "DEFERRABILITY");
        return IntStream.range(0, labels.length)
                .mapToObj(i -> MetaImpl.columnMetaData(
                        labels[i], i, numbers.contains(labels[i]) ? Short.class : String.class, true))
                .toList();
    }
}
