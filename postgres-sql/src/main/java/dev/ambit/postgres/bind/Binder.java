package dev.ambit.postgres.bind;

import dev.ambit.algebra.Algebra;
import dev.ambit.algebra.Names;
import dev.ambit.algebra.SourceTable;
import dev.ambit.algebra.SourceType;
import dev.ambit.error.AmbitException;
import dev.ambit.error.Position;
import dev.ambit.postgres.Quoting;
import dev.ambit.postgres.syntax.Expr;
import dev.ambit.postgres.syntax.Parsed;
import dev.ambit.postgres.syntax.Query;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.calcite.plan.RelOptCluster;
import org.apache.calcite.rel.core.CorrelationId;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/** Binds one query, or one condition of a policy. It holds what the parts of the binder share. */
public final class Binder {
    /** A policy is bound apart from the queries that it is put into, so its variables are numbered apart from theirs. */
    private static final int FIRST_POLICY_VARIABLE = 1_000_000_000;

    final Catalog catalog;
    final RelOptCluster cluster = Algebra.newCluster();
    final Set<String> rowNames;
    final ViewBinder views = new ViewBinder(this);
    final Macros macros = new Macros(this);
    final Conversions conversions;
    private int commonTables;
    private int variables;

    private Binder(Catalog catalog, Parsed<?> parsed, List<SourceType> parameterTypes) {
        this.conversions = new Conversions(catalog.addedCasts(), parameterTypes, parsed.parameters());
        this.catalog = catalog;
        this.rowNames = new HashSet<>(parsed.rowNames());
    }

    public static Bound query(Parsed<Query> parsed, Catalog catalog) {
        return query(parsed, catalog, List.of());
    }

    /** With the types of the first parameters, or of an array's elements. Nothing is assumed of the others. */
    public static Bound query(Parsed<Query> parsed, Catalog catalog, List<SourceType> parameterTypes) {
        Binder binder = new Binder(catalog, parsed, parameterTypes);
        Bound bound = QueryBinder.bind(parsed.tree(), Scope.root(binder));
        return new Bound(binder.macros.shown(bound.plan(), parsed.tree().position()), bound.labels());
    }

    /** Binds a condition on the rows of a table. */
    public static RexNode condition(Parsed<Expr> parsed, SourceTable table, Catalog catalog) {
        Binder binder = new Binder(catalog, parsed, List.of());
        binder.variables = FIRST_POLICY_VARIABLE;
        Scope scope =
                Scope.root(binder).with(Namespace.of(table, null, parsed.tree().position()));
        return new ExpressionBinder(scope).bindPlain(parsed.tree(), "a row policy");
    }

    /** Takes in a tree of the model's own, before it is bound as a part of this query. */
    <T> T adopt(Parsed<T> parsed) {
        rowNames.addAll(parsed.rowNames());
        return parsed.tree();
    }

    CorrelationId nextVariable() {
        return new CorrelationId(variables++);
    }

    int nextCommonTableId() {
        return ++commonTables;
    }

    static AmbitException error(String sqlState, Position position, String message) {
        return new AmbitException(sqlState, message).at(position);
    }

    /** Suggests the nearest name, spelled as it must be typed; null if none is near. */
    static @Nullable String suggestion(String name, Collection<String> known) {
        return Names.nearest(name, known)
                .map(nearest -> "Did you mean " + Quoting.identifierIfNeeded(nearest) + "?")
                .orElse(null);
    }
}
