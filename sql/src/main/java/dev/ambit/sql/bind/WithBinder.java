package dev.ambit.sql.bind;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Lists;
import dev.ambit.algebra.Algebra;
import dev.ambit.algebra.CommonTable;
import dev.ambit.algebra.CommonTableScan;
import dev.ambit.algebra.Rows;
import dev.ambit.algebra.SourceType;
import dev.ambit.algebra.With;
import dev.ambit.error.Position;
import dev.ambit.error.SqlState;
import dev.ambit.sql.syntax.From;
import dev.ambit.sql.syntax.WithClause;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.calcite.rel.RelNode;
import org.jspecify.annotations.Nullable;

/** Binds the entries of one {@code WITH} clause, and resolves the names that refer to them. */
final class WithBinder {
    /** Entries that read later ones are bound on demand, one inside another. */
    private static final int MAX_FORWARD_DEPTH = 16;

    /** An entry from the moment its binding starts. A recursive one has columns before it has a plan. */
    private static final class Table {
        final int id;

        @Nullable
        Bound shape;

        boolean complete;
        boolean readsItself;

        Table(int id) {
            this.id = id;
        }
    }

    private final NameScope outer;
    private final boolean recursive;
    private final Map<String, WithClause.Entry> entries = new HashMap<>();
    private final Map<String, Table> tables = new HashMap<>();
    private final Deque<Table> open = new ArrayDeque<>();
    private final List<CommonTable> definitions = new ArrayList<>();
    private final List<RelNode> plans = new ArrayList<>();

    WithBinder(WithClause clause, NameScope outer) {
        this.outer = outer;
        this.recursive = clause.recursive();
        for (WithClause.Entry entry : clause.entries()) {
            if (entries.put(outer.binder.keyOf(entry.name()), entry) != null) {
                throw Binder.error(
                        SqlState.DUPLICATE_ALIAS,
                        entry.position(),
                        "WITH query name \"" + entry.name() + "\" specified more than once");
            }
        }
        for (WithClause.Entry entry : clause.entries()) {
            if (!tables.containsKey(outer.binder.keyOf(entry.name()))) {
                define(entry);
            }
        }
    }

    RelNode around(RelNode body) {
        return new With(definitions, plans, body);
    }

    /** A scan of the innermost entry with this name that is visible; else null. */
    @Nullable
    Bound scan(String name, Position position) {
        String key = outer.binder.keyOf(name);
        WithClause.Entry entry = entries.get(key);
        if (entry != null && recursive && !tables.containsKey(key)) {
            define(entry);
        }
        Table table = tables.get(key);
        if (table == null || !(table.complete || recursive)) {
            return outer.commonTables == null ? null : outer.commonTables.scan(name, position);
        }
        if (!table.complete && !table.equals(open.peek())) {
            throw Binder.error(SqlState.UNSUPPORTED, position, "mutual recursion between WITH items is not supported");
        }
        Bound shape = table.shape;
        if (shape == null) {
            throw Binder.error(
                    SqlState.BAD_RECURSION,
                    position,
                    "recursive query \"" + name
                            + "\" does not have the form non-recursive-term UNION [ALL] recursive-term");
        }
        table.readsItself |= !table.complete;
        return new Bound(
                new CommonTableScan(
                        outer.binder.cluster, table.id, name, shape.plan().getRowType()),
                shape.labels());
    }

    private void define(WithClause.Entry entry) {
        if (open.size() >= MAX_FORWARD_DEPTH) {
            throw Binder.error(SqlState.DEPTH_LIMIT, entry.position(), "too many WITH items read later ones")
                    .withHint("Put each item before those that read it.");
        }
        Table table = new Table(outer.binder.nextCommonTableId());
        tables.put(outer.binder.keyOf(entry.name()), table);
        open.push(table);
        Bound bound = QueryBinder.bind(
                entry.query(),
                outer.with(this),
                false,
                first -> table.shape = shape(entry, asRecursive(first), List.of()));
        open.pop();
        List<String> labels = shape(entry, bound, List.of()).labels();
        WithClause.Search search = entry.search();
        WithClause.Cycle cycle = entry.cycle();
        if (!table.readsItself && (search != null || cycle != null)) {
            throw Binder.error(SqlState.SYNTAX, entry.position(), "WITH query is not recursive");
        }
        List<String> extra = Namespace.concat(
                search == null ? List.of() : List.of(search.sequence()),
                cycle == null ? List.of() : List.of(cycle.mark(), cycle.path()));
        // A recursive table has the types of its first term.
        table.shape = shape(entry, table.readsItself ? requireNonNull(table.shape) : bound, extra);
        table.complete = true;
        plans.add(bound.plan());
        definitions.add(new CommonTable(
                table.id,
                entry.name(),
                table.readsItself,
                entry.materialization(),
                search == null
                        ? null
                        : new CommonTable.Search(search.depthFirst(), indexes(search.columns(), labels, entry)),
                cycle == null
                        ? null
                        : new CommonTable.Cycle(
                                indexes(cycle.columns(), labels, entry),
                                cycle.marks().stream()
                                        .map(outer.binder.rules::literal)
                                        .toList())));
    }

    private Bound asRecursive(Bound first) {
        List<SourceType> types = Lists.transform(
                Algebra.columns(first.plan()), column -> outer.binder.rules.recursive(SourceType.of(column)));
        return new Bound(new Rows(outer.binder.cluster, Algebra.rowType(types), 0, List.of()), first.labels());
    }

    /** An entry's columns as its readers see them, on a plan that serves only to carry their types. */
    private Bound shape(WithClause.Entry entry, Bound bound, List<String> extra) {
        List<NamedValue> columns = Namespace.renamed(
                Namespace.columnsOf(bound.plan().getRowType(), bound.labels()),
                new From.Alias(entry.name(), entry.columns()),
                entry.position());
        List<SourceType> types = Namespace.concat(
                Lists.transform(columns, column -> outer.binder.rules.resolved(SourceType.of(column.value()))),
                Collections.nCopies(extra.size(), SourceType.UNKNOWN));
        return new Bound(
                new Rows(outer.binder.cluster, Algebra.rowType(types), 0, List.of()),
                Namespace.concat(NamedValue.names(columns), extra));
    }

    private static List<Integer> indexes(List<String> columns, List<String> labels, WithClause.Entry entry) {
        for (String column : columns) {
            if (!labels.contains(column)) {
                throw Binder.error(
                        SqlState.SYNTAX, entry.position(), "column \"" + column + "\" not in WITH query column list");
            }
        }
        return columns.stream().map(labels::indexOf).toList();
    }
}
