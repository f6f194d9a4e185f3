package dev.ambit.sql.bind;

import static java.util.Objects.requireNonNull;

import dev.ambit.algebra.Algebra;
import dev.ambit.algebra.SourceTable;
import dev.ambit.algebra.Trait;
import dev.ambit.error.Position;
import dev.ambit.error.SqlState;
import dev.ambit.sql.parse.Parser;
import dev.ambit.sql.syntax.Expr;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.util.ImmutableBitSet;

/**
 * Binds the model's SQL on one row of a table: its computed columns, and the parts of its metrics. That SQL reads the table's
 * own names, whatever the query calls them and whatever else it has in scope. It is bound before the rules run, so it reads
 * masked values.
 */
record DimensionBinder(Binder binder, SourceTable table, List<NamedValue> columns, Position position) {
    DimensionBinder(Binder binder, Namespace.Range range, Position position) {
        this(binder, requireNonNull(range.table()), range.columnsByStoredName(), position);
    }

    /**
     * Adds the computed columns that the query may use. They are computed here, below any outer join, so that they are NULL for
     * a row without a match, as any other column is.
     */
    static Relation extend(Relation rows, Binder binder, Position position) {
        Namespace.Range range = rows.names().ranges().get(0);
        if (range.table() == null || binder.catalog().dimensions(range.table()).isEmpty()) {
            return rows;
        }
        List<NamedValue> computed = new DimensionBinder(binder, range, position).mentioned();
        if (computed.isEmpty()) {
            return rows;
        }
        List<RexNode> values = Algebra.columns(rows.plan());
        List<NamedValue> named = new ArrayList<>(range.columns());
        for (NamedValue column : computed) {
            named.add(new NamedValue(
                    column.name(), new RexInputRef(values.size(), column.value().getType())));
            values.add(column.value());
        }
        return new Relation(
                Algebra.project(rows.plan(), values),
                new Namespace(
                        rows.names().columns(),
                        List.of(new Namespace.Range(
                                range.schema(), range.name(), named, range.wholeRow(), range.table(), range.lookups())),
                        rows.names().dependencies().stream()
                                .map(each -> new Namespace.Dependency(
                                        each.key(), ImmutableBitSet.range(values.size()), each.unique()))
                                .toList()));
    }

    /** What tells a computed column from views and metrics while it is being bound. */
    static String label(String table, String dimension) {
        return "the dimension " + table + "." + dimension;
    }

    RexNode bind(String sql, BiFunction<ExpressionBinder, Expr, RexNode> binding) {
        return binder.bind(Parser.expressionAt(binder.dialect.grammar(), position, sql), expression -> {
            Namespace names = Namespace.of(table.getName(), Namespace.concat(columns, mentioned()));
            return binding.apply(new ExpressionBinder(NameScope.root(binder).with(names)), expression);
        });
    }

    /** Inside a computed column its own name is no such column: a subquery there may well read another table's of that name. */
    private List<NamedValue> mentioned() {
        List<NamedValue> computed = new ArrayList<>();
        binder.catalog().dimensions(table).forEach((name, sql) -> {
            String label = label(table.getName(), name);
            if (binder.mentions(name) && !binder.views.isOpen(label)) {
                computed.add(new NamedValue(name, binder.views.inside(label, position, () -> value(sql))));
            }
        });
        return computed;
    }

    private RexNode value(String sql) {
        binder.views.count(sql, position);
        RexNode value = bind(sql, (own, expression) -> own.bindPlain(expression, "a dimension"));
        if (Trait.SET_RETURNING.within(value)) {
            throw Binder.error(SqlState.UNSUPPORTED, position, "a dimension must have one value for each row");
        }
        return binder.rules.resolved(value, position);
    }
}
