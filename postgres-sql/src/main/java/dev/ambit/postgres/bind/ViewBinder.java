package dev.ambit.postgres.bind;

import dev.ambit.algebra.Algebra;
import dev.ambit.algebra.SourceType;
import dev.ambit.error.Position;
import dev.ambit.error.SqlState;
import dev.ambit.postgres.form.SuppliedTable;
import dev.ambit.postgres.syntax.Parser;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import org.apache.calcite.rel.logical.LogicalTableFunctionScan;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexNode;

/** Puts a view's plan in the place of its name, before any rule runs, so that the caller's policy applies inside it. */
final class ViewBinder {
    /** Views that each use another twice would double a plan at every level. */
    private static final int MOST_USES = 1000;

    private static final long MOST_CHARACTERS = 32L << 20;

    private final Binder binder;
    private final Set<String> open = new LinkedHashSet<>();
    private int uses;
    private long characters;

    ViewBinder(Binder binder) {
        this.binder = binder;
    }

    /** In a scope of its own, so that no {@code WITH} of the caller's can stand in for a table that the view reads. */
    Bound bind(String name, String sql, Position position) {
        count(sql, position);
        return inside(
                name,
                position,
                () -> QueryBinder.bind(binder.adopt(Parser.queryAt(position, sql)), Scope.root(binder)));
    }

    /** A supplied table is bounded like a view, and each column has the type that a cast would give it. */
    Bound bind(SuppliedTable table, Position position) {
        return inside(table.getName(), position, () -> {
            ExpressionBinder expressions = new ExpressionBinder(Scope.root(binder));
            List<RelDataType> types = table.columns().stream()
                    .map(column -> Parser.expressionAt(position, "CAST(NULL AS " + column.type() + ")"))
                    .map(cast -> expressions.bind(cast.tree()).getType())
                    .toList();
            RexNode call = Algebra.call(SourceType.UNKNOWN, table, List.of());
            return new Bound(
                    new LogicalTableFunctionScan(
                            binder.cluster,
                            binder.cluster.traitSet(),
                            List.of(),
                            call,
                            null,
                            Algebra.rowType(types),
                            null),
                    table.columns().stream().map(SuppliedTable.Column::name).toList());
        });
    }

    /** Binds a definition of the model's, which must not lead back to itself. */
    <T> T inside(String name, Position position, Supplier<T> binding) {
        if (++uses > MOST_USES) {
            throw Binder.error(
                    SqlState.SIZE_LIMIT, position, "a query can use views and metrics at most " + MOST_USES + " times");
        }
        if (!open.add(name)) {
            throw Binder.error(
                    SqlState.BAD_RECURSION,
                    position,
                    "it leads in a circle: " + String.join(" -> ", open) + " -> " + name);
        }
        T bound = binding.get();
        open.remove(name);
        return bound;
    }

    /** Counts text that is put into the query. */
    void count(String sql, Position position) {
        characters += sql.length();
        if (characters > MOST_CHARACTERS) {
            throw Binder.error(SqlState.SIZE_LIMIT, position, "the query is too large once its views are spelled out");
        }
    }
}
