package dev.ambit.sql.bind;

import com.google.common.base.Ascii;
import com.google.common.collect.Lists;
import dev.ambit.algebra.OuterReference;
import dev.ambit.algebra.Plans;
import dev.ambit.error.AmbitException;
import dev.ambit.error.Position;
import dev.ambit.error.SqlState;
import dev.ambit.sql.syntax.Expr;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/** The names that are visible at one place in a query: its own, then those of each query around it. */
public final class NameScope {
    private record Outer(NameScope scope, Correlation correlation) {}

    final Binder binder;
    final Namespace names;
    final @Nullable WithBinder commonTables;
    private final @Nullable Outer outer;

    private NameScope(Binder binder, Namespace names, @Nullable WithBinder commonTables, @Nullable Outer outer) {
        this.binder = binder;
        this.names = names;
        this.commonTables = commonTables;
        this.outer = outer;
    }

    public static NameScope root(Binder binder) {
        return new NameScope(binder, Namespace.EMPTY, null, null);
    }

    /** This level with other names of its own. */
    public NameScope with(Namespace others) {
        return new NameScope(binder, others, commonTables, outer);
    }

    NameScope with(WithBinder tables) {
        return new NameScope(binder, names, tables, outer);
    }

    /** A new level inside this one. */
    NameScope inner(Correlation correlation) {
        return new NameScope(binder, Namespace.EMPTY, commonTables, new Outer(this, correlation));
    }

    /** A column, or failing that a whole row. */
    RexNode resolve(Expr.Name name) {
        List<String> parts = name.parts();
        Position position = name.position();
        String last = parts.get(parts.size() - 1);
        if (parts.size() > 1) {
            return inRange(parts.subList(0, parts.size() - 1), position, range -> {
                        NamedValue own = binder.column(range.columns(), last, position);
                        NamedValue column = own == null ? systemColumn(range, last, position) : own;
                        if (column == null) {
                            throw unknownColumn(
                                    String.join(".", parts), last, NamedValue.names(range.named()), position);
                        }
                        return List.of(column);
                    })
                    .get(0)
                    .value();
        }
        List<NamedValue> found = search(position, level -> {
            NamedValue column = binder.column(level.columns(), last, position);
            return column == null ? null : List.of(column);
        });
        if (found != null) {
            return found.get(0).value();
        } else if (isRange(last) && !binder.has(Habit.NO_WHOLE_ROWS)) {
            return wholeRow(parts, position);
        }
        List<NamedValue> computed = search(position, level -> {
            NamedValue column = binder.column(
                    level.ranges().stream()
                            .flatMap(range -> range.computed().stream())
                            .toList(),
                    last,
                    position);
            return column == null ? null : List.of(column);
        });
        if (computed != null) {
            return computed.get(0).value();
        }
        NamedValue ofSystem =
                names.ranges().size() == 1 ? systemColumn(names.ranges().get(0), last, position) : null;
        if (ofSystem != null) {
            return ofSystem.value();
        }
        throw unknownColumn("\"" + last + "\"", last, visible(level -> NamedValue.names(level.columns())), position);
    }

    /** The result of a lookup, from the table whose column its name means here; null if that table has none. */
    @Nullable
    RexNode lookup(LookupBinder.Sought sought, Position position) {
        List<String> qualifier = sought.column().subList(0, sought.column().size() - 1);
        // A column that does not exist is reported as it is anywhere else.
        var unused = resolve(new Expr.Name(sought.column(), position));
        List<NamedValue> found = search(position, level -> {
            Namespace.Range named = qualifier.isEmpty() ? null : level.range(qualifier, binder, position);
            NamedValue column = binder.column(
                    qualifier.isEmpty() ? level.columns() : named == null ? List.of() : named.columns(),
                    sought.name(),
                    position);
            return column == null
                    ? null
                    : level.ranges().stream()
                            .filter(range -> range.columns().contains(column))
                            .flatMap(range -> Stream.ofNullable(range.lookups().get(sought)))
                            .map(result -> new NamedValue(sought.name(), result))
                            .toList();
        });
        return found == null || found.isEmpty() ? null : found.get(0).value();
    }

    /** What {@code *} or {@code table.*} stands for. */
    public List<NamedValue> expand(Expr.Star star) {
        return star.qualifier().isEmpty()
                ? names.columns()
                : inRange(star.qualifier(), star.position(), Namespace.Range::named);
    }

    RexNode wholeRow(List<String> qualifier, Position position) {
        return inRange(qualifier, position, range -> {
                    if (range.wholeRow() == null) {
                        throw Binder.error(SqlState.UNSUPPORTED, position, "this whole-row reference is not supported");
                    }
                    return List.of(new NamedValue(range.name(), range.wholeRow()));
                })
                .get(0)
                .value();
    }

    /** How many of a name's parts stand for a column, so that the rest are fields of its value; 0 if none do. */
    int partsOfColumn(List<String> parts, Position position) {
        for (int count = parts.size(); count > 0; count--) {
            Namespace.Range range = count == 1 ? null : names.range(parts.subList(0, count - 1), binder, position);
            List<NamedValue> columns = count == 1 ? names.columns() : range == null ? List.of() : range.columns();
            if (binder.column(columns, parts.get(count - 1), position) != null) {
                return count;
            }
        }
        return outer == null ? 0 : outer.scope().partsOfColumn(parts, position);
    }

    /** Whether these names stand for a table or an alias. */
    boolean hasRange(List<String> name, Position position) {
        return names.range(name, binder, position) != null
                || (outer != null && outer.scope().hasRange(name, position));
    }

    /** Whether a bare name is no column here, but a table or an alias. */
    public boolean isRange(String name) {
        return !visible(level -> NamedValue.names(level.columns())).contains(name)
                && rangeNames().contains(name);
    }

    /**
     * Finds the query that an aggregate belongs to. In {@code SELECT (SELECT max(o.amount)) FROM orders o} it reads
     * only outer columns, so SQL gives it to the innermost query whose columns it does read. Returns this level's
     * reference to it there, or the call itself if it belongs here.
     */
    public RexNode placeAggregate(RexNode call, Position position) {
        if (outer == null
                || !Plans.columnsRead(call).isEmpty()
                || !Plans.contains(call, part -> OuterReference.of(part) != null)) {
            return call;
        }
        if (outer.correlation() instanceof Correlation.ToSubquery correlation) {
            return correlation.carry(outer.scope().placeAggregate(correlation.carryBack(call), position), position);
        }
        boolean ownLevel = outer.correlation() instanceof Correlation.ToLateral lateral && lateral.isReadBy(call);
        if (ownLevel) {
            throw Binder.error(
                    SqlState.GROUPING,
                    position,
                    "aggregate functions are not allowed in FROM clause of their own query level");
        }
        return outer.scope().placeAggregate(call, position);
    }

    private @Nullable NamedValue systemColumn(Namespace.Range range, String name, Position position) {
        RexNode value = range.table() == null ? null : binder.rules.systemColumn(range.table(), name, position);
        return value == null ? null : new NamedValue(name, value);
    }

    private List<NamedValue> inRange(
            List<String> qualifier, Position position, Function<Namespace.Range, List<NamedValue>> choice) {
        List<NamedValue> found = search(position, level -> {
            Namespace.Range range = level.range(qualifier, binder, position);
            return range == null ? null : choice.apply(range);
        });
        if (found == null) {
            String name = qualifier.get(qualifier.size() - 1);
            List<String> known = rangeNames();
            throw Binder.error(SqlState.UNKNOWN_TABLE, position, "missing FROM-clause entry for table \"" + name + "\"")
                    .withHint(known.isEmpty() ? null : "In scope here: " + String.join(", ", known) + ".");
        }
        return found;
    }

    /** Searches from this level outwards, and restates the first answer as this level must refer to it. */
    private @Nullable List<NamedValue> search(
            Position position, Function<Namespace, @Nullable List<NamedValue>> lookup) {
        List<NamedValue> found = lookup.apply(names);
        if (found != null || outer == null) {
            return found;
        }
        Correlation correlation = outer.correlation();
        found = outer.scope().search(position, lookup);
        return found == null ? null : NamedValue.map(found, value -> correlation.carry(value, position));
    }

    private List<String> rangeNames() {
        return visible(level -> Lists.transform(level.ranges(), Namespace.Range::name));
    }

    private List<String> visible(Function<Namespace, List<String>> choice) {
        List<String> own = choice.apply(names);
        return outer == null ? own : Namespace.concat(own, outer.scope().visible(choice));
    }

    private AmbitException unknownColumn(String shown, String name, List<String> known, Position position) {
        if (names.ranges().stream().anyMatch(range -> binder.views.isOpen(DimensionBinder.label(range.name(), name)))) {
            return Binder.error(SqlState.BAD_RECURSION, position, "the dimension " + name + " leads in a circle");
        }
        String hint = binder.catalog().metrics().containsKey(name)
                ? "It is a metric: write MEASURE(" + binder.dialect.identifierIfNeeded(name) + ")."
                : binder.suggestion(name, known);
        if (hint == null && !known.isEmpty()) {
            hint = "The columns here are: " + Ascii.truncate(String.join(", ", known), 500, "...") + ".";
        }
        return Binder.error(SqlState.UNKNOWN_COLUMN, position, "column " + shown + " does not exist")
                .withHint(hint);
    }
}
