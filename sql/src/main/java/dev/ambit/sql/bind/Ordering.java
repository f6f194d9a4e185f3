package dev.ambit.sql.bind;

import com.google.common.collect.Iterables;
import dev.ambit.algebra.Algebra;
import dev.ambit.algebra.Literal;
import dev.ambit.algebra.Plans;
import dev.ambit.algebra.SortWithTies;
import dev.ambit.error.Position;
import dev.ambit.error.SqlState;
import dev.ambit.sql.syntax.Expr;
import dev.ambit.sql.syntax.QueryExpr;
import dev.ambit.sql.syntax.SortKey;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.calcite.rel.RelCollation;
import org.apache.calcite.rel.RelCollations;
import org.apache.calcite.rel.RelFieldCollation;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/** Binds a query's {@code ORDER BY} and limits. */
final class Ordering {
    private final QueryExpr.Limit limit;
    private final NameScope scope;
    private final RelCollation keys;

    /** If {@code distinct}, each key must be one of the outputs. */
    Ordering(QueryExpr query, NameScope scope, Targets targets, boolean distinct) {
        this.limit = query.limit();
        this.scope = scope;
        Map<Integer, RelFieldCollation> byColumn = new LinkedHashMap<>();
        for (SortKey key : Iterables.filter(query.order(), each -> !targets.isIdle(each.value()))) {
            int index = targets.resolve(key.value(), "ORDER BY");
            if (distinct && index >= targets.labels().size()) {
                throw Binder.error(
                        SqlState.BAD_COLUMN_REFERENCE,
                        key.value().position(),
                        "for SELECT DISTINCT, ORDER BY expressions must appear in select list");
            }
            byColumn.putIfAbsent(index, key.on(index));
        }
        this.keys = RelCollations.of(List.copyOf(byColumn.values()));
    }

    /** The ordering of a set operation's result. */
    Ordering(QueryExpr query, NameScope scope, Bound rows) {
        this(query, scope, outputs(rows, scope, query.position()), false);
    }

    RelCollation keys() {
        return keys;
    }

    /** The plan, sorted and limited as the query asks. */
    RelNode limited(RelNode plan) {
        RexNode offset = bind(limit.offset(), "OFFSET");
        RexNode count = bind(limit.count(), "LIMIT");
        if (limit.withTies()) {
            return new SortWithTies(plan, keys, offset, count);
        }
        count = Literal.NULL.equals(count) ? null : count;
        return keys.getFieldCollations().isEmpty() && offset == null && count == null
                ? plan
                : Algebra.sort(plan, keys, offset, count);
    }

    private @Nullable RexNode bind(@Nullable Expr amount, String clause) {
        if (amount == null) {
            return null;
        }
        RexNode value = new ExpressionBinder(scope).bindPlain(amount, clause);
        if (!Plans.columnsRead(value).isEmpty()) {
            throw Binder.error(
                    SqlState.BAD_COLUMN_REFERENCE,
                    amount.position(),
                    "argument of " + clause + " must not contain variables");
        }
        return value;
    }

    private static Targets outputs(Bound rows, NameScope scope, Position position) {
        Targets targets = new Targets(scope.binder, null);
        Namespace.columnsOf(rows.plan().getRowType(), rows.labels()).forEach(column -> targets.add(column, position));
        return targets;
    }
}
