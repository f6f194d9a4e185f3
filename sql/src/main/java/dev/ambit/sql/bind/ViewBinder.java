package dev.ambit.sql.bind;

import dev.ambit.algebra.SealedView;
import dev.ambit.algebra.SourceTable;
import dev.ambit.error.Position;
import dev.ambit.error.SqlState;
import dev.ambit.sql.parse.Parser;
import dev.ambit.sql.syntax.QueryExpr;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.function.Supplier;
import org.apache.calcite.rel.RelNode;

/** Puts a view's plan in the place of its name, before any rule runs, so that the caller's policy applies inside it. */
public final class ViewBinder {
    /** Views that each use another twice would double a plan at every level. */
    private static final int MOST_USES = 1000;

    private static final long MOST_CHARACTERS = 32L << 20;

    /** Each view as a table, by the plan that stands for it. */
    final IdentityHashMap<RelNode, SourceTable> expanded = new IdentityHashMap<>();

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
        Supplier<Bound> binding = () -> inside(
                name, position, () -> binder.bind(Parser.queryAt(binder.dialect.grammar(), position, sql), this::rows));
        Catalog wider = binder.catalog().inside(name);
        if (wider == null) {
            return binding.get();
        }
        Bound bound = binder.within(wider, binding);
        return new Bound(new SealedView(name, bound.plan()), bound.labels());
    }

    /** Whether the model's SQL is being bound, and not the caller's own. */
    public boolean isInside() {
        return !open.isEmpty();
    }

    boolean isOpen(String name) {
        return open.contains(name);
    }

    /** Binds a definition of the model's, which must not lead back to itself. */
    public <T> T inside(String name, Position position, Supplier<T> binding) {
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

    /** Counts text that is expanded into the query, such as a view's, towards the limit on its size. */
    public void count(String sql, Position position) {
        characters += sql.length();
        if (characters > MOST_CHARACTERS) {
            throw Binder.error(SqlState.SIZE_LIMIT, position, "the query is too large once its views are spelled out");
        }
    }

    private Bound rows(QueryExpr query) {
        Bound bound = QueryBinder.bind(query, NameScope.root(binder));
        return new Bound(bound.plan(), binder.completed(bound.labels()));
    }
}
