package dev.ambit.core.schema;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import dev.ambit.algebra.Algebra;
import dev.ambit.algebra.Trait;
import dev.ambit.error.AmbitException;
import dev.ambit.policy.hazard.Hazards;
import dev.ambit.source.catalog.Inspector;
import dev.ambit.source.catalog.StoredTable;
import dev.ambit.source.catalog.ViewQuery;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Project;

/**
 * Finds what can fail when the source reads one of its own views or virtual columns. A view's query is bound like a
 * caller's. One that Ambit cannot bind can fail anywhere.
 */
final class Failures {
    /**
     * What can fail in one table.
     *
     * @param rows whether choosing its rows can
     * @param columns those whose values can, once a row is chosen
     */
    record Found(boolean rows, Set<String> columns) {
        static final Found ANYWHERE = new Found(true, Set.of());

        boolean any() {
            return rows || !columns.isEmpty();
        }
    }

    private final Inspector inspector;
    private final SourceSql language;

    private final IdentityHashMap<StoredTable, Found> known = new IdentityHashMap<>();

    Failures(Inspector inspector, SourceSql language) {
        this.inspector = inspector;
        this.language = language;
    }

    Found in(StoredTable table) {
        if (!known.containsKey(table)) {
            // Views can be made to read each other in a circle.
            known.put(table, Found.ANYWHERE);
            known.put(
                    table,
                    inspector.queryOf(table).map(query -> inView(table, query)).orElseGet(() -> inTable(table)));
        }
        return requireNonNull(known.get(table));
    }

    /** The tables that have been looked at, those under views included. */
    Set<StoredTable> tablesSeen() {
        return known.keySet();
    }

    private static Found inTable(StoredTable table) {
        return new Found(
                false,
                table.columns().stream()
                        .filter(StoredTable.Column::virtual)
                        .map(StoredTable.Column::name)
                        .collect(toSet()));
    }

    private Found inView(StoredTable view, ViewQuery query) {
        List<StoredTable> read = new ArrayList<>();
        RelNode plan;
        try {
            plan = language.bindView(query, new SourceCatalog(language, inspector, read::add))
                    .plan();
        } catch (AmbitException unbound) {
            return Found.ANYWHERE;
        }
        if (read.stream().anyMatch(table -> in(table).any())
                || Algebra.width(plan) != view.columns().size()) {
            return Found.ANYWHERE;
        }
        Hazards hazards = language.hazardsOf(plan);
        if (!hazards.canFail(plan)) {
            return new Found(false, Set.of());
        }
        // The source computes a select list last, for the rows that have passed every condition.
        if (plan instanceof Project outputs
                && !hazards.canFail(outputs.getInput())
                && outputs.getProjects().stream().noneMatch(Trait.SET_RETURNING::within)) {
            return new Found(
                    false,
                    IntStream.range(0, view.columns().size())
                            .filter(i -> hazards.canFail(outputs.getProjects().get(i)))
                            .mapToObj(view.columnNames()::get)
                            .collect(toSet()));
        }
        return Found.ANYWHERE;
    }
}
