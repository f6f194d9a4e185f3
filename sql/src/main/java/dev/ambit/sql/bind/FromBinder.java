package dev.ambit.sql.bind;

import dev.ambit.algebra.Algebra;
import dev.ambit.algebra.Names;
import dev.ambit.algebra.OwnRows;
import dev.ambit.algebra.Rows;
import dev.ambit.algebra.SourceTable;
import dev.ambit.error.Position;
import dev.ambit.error.SqlState;
import dev.ambit.sql.syntax.From;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.core.JoinRelType;
import org.jspecify.annotations.Nullable;

/**
 * Binds the items of a {@code FROM} clause.
 *
 * @param scope what every item sees: the queries around this one
 * @param lateral what a function or a {@code LATERAL} subquery sees: also the items to its left
 */
record FromBinder(NameScope scope, NameScope lateral) {

    static Relation bind(List<From> items, NameScope scope) {
        if (items.isEmpty()) {
            return new Relation(Rows.unit(scope.binder.cluster), Namespace.EMPTY);
        }
        From all = items.get(0);
        for (From item : items.subList(1, items.size())) {
            all = new From.Joined(all, JoinRelType.INNER, item, new From.Cross(), null, item.position());
        }
        return new FromBinder(scope, scope).bind(all);
    }

    Relation bind(From item) {
        if (item instanceof From.Named named) {
            return DimensionBinder.extend(
                    table(named).withWholeRow(scope.binder, item.position()), scope.binder, item.position());
        } else if (item instanceof From.Derived derived) {
            return derived(derived);
        } else if (item instanceof From.Functions functions) {
            return scope.binder.rules.tableFunctions(functions, lateral);
        }
        From.Joined join = (From.Joined) item;
        Relation joined = JoinBinder.bind(join, this);
        From.Alias alias = join.alias();
        if (alias == null) {
            return joined;
        }
        List<NamedValue> columns = Namespace.renamed(joined.names().columns(), alias, item.position());
        Namespace names = new Namespace(
                columns,
                Namespace.of(alias.name(), columns).ranges(),
                joined.names().dependencies());
        return new Relation(joined.plan(), names).withWholeRow(scope.binder, item.position());
    }

    private Relation table(From.Named named) {
        List<String> name = named.name();
        String last = name.get(name.size() - 1);
        Bound common =
                name.size() > 1 || scope.commonTables == null ? null : scope.commonTables.scan(last, named.position());
        if (common != null) {
            return aliased(common, named.alias() == null ? new From.Alias(last, List.of()) : named.alias(), named);
        }
        Catalog catalog = scope.binder.catalog();
        if (scope.binder.has(Habit.TABLES_IN_ANY_CASE)) {
            last = catalog.tableNames().keySet().stream()
                    .filter(last::equalsIgnoreCase)
                    .findFirst()
                    .orElse(last);
        }
        String schema = scope.binder.schemaOf(name, named.position());
        SourceTable table = schema == null ? null : catalog.table(schema, last);
        Bound bound = schema == null || table != null ? null : view(schema, last, named.position());
        if (schema != null && bound != null) {
            table = new SourceTable(
                            schema,
                            last,
                            Algebra.rowType(
                                    bound.labels(),
                                    RelOptUtil.getFieldTypeList(bound.plan().getRowType())),
                            List.of(),
                            List.of(),
                            Set.of())
                    .withDeclaredKey(catalog.keyOfView(schema, last));
            scope.binder.views.expanded.put(bound.plan(), table);
            return new Relation(bound.plan(), Namespace.of(table, named.alias(), named.position()));
        } else if (table == null) {
            Map<String, String> known = catalog.tableNames();
            throw Binder.error(
                            SqlState.UNKNOWN_TABLE,
                            named.position(),
                            "relation \"" + String.join(".", name) + "\" does not exist")
                    .withHint((known.containsKey(last) ? Optional.of(last) : Names.nearest(last, known.keySet()))
                            .map(nearest -> "Did you mean " + known.get(nearest) + "?")
                            .orElse(null));
        }
        Relation all = scope.binder.lookups.scan(table, Namespace.of(table, named.alias(), named.position()));
        return new Relation(OwnRows.only(all.plan(), named.only()), all.names());
    }

    /** Null if there is no view and no system table of this name. */
    private @Nullable Bound view(String schema, String name, Position position) {
        String sql = scope.binder.catalog().view(schema, name);
        return sql == null
                ? scope.binder.rules.systemTable(schema, name, position)
                : scope.binder.views.bind(name, sql, position);
    }

    private Relation derived(From.Derived derived) {
        From.Alias alias = derived.alias();
        if (alias == null && scope.binder.rules.requiresSubqueryAlias()) {
            throw Binder.error(SqlState.SYNTAX, derived.position(), "subquery in FROM must have an alias")
                    .withHint("For example, FROM (SELECT ...) AS t.");
        }
        Bound bound = QueryBinder.bind(derived.query(), derived.lateral() ? lateral : scope);
        if (alias == null) {
            List<NamedValue> columns = Namespace.columnsOf(bound.plan().getRowType(), bound.labels());
            return new Relation(bound.plan(), Namespace.EMPTY.withColumns(columns));
        }
        return aliased(bound, alias, derived).withWholeRow(scope.binder, derived.position());
    }

    private static Relation aliased(Bound bound, From.Alias alias, From item) {
        List<NamedValue> columns = Namespace.columnsOf(bound.plan().getRowType(), bound.labels());
        return new Relation(
                bound.plan(), Namespace.of(alias.name(), Namespace.renamed(columns, alias, item.position())));
    }
}
