package dev.ambit.sql.bind;

import com.google.common.collect.Lists;
import dev.ambit.algebra.Algebra;
import dev.ambit.algebra.SourceType;
import dev.ambit.error.SqlState;
import dev.ambit.sql.syntax.Expr;
import dev.ambit.sql.syntax.TokenRun;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.function.Function;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexSubQuery;
import org.apache.calcite.sql.SqlKind;

/** Binds the subqueries in one query level's expressions. */
public final class SubqueryBinder {
    /**
     * A bound subquery.
     *
     * @param value its rows, with any outer values that it reads
     */
    public record Subquery(RexNode value, List<SourceType> types, List<String> labels) {}

    private record Seen(TokenRun spelling, SqlKind kind, Subquery subquery) {}

    /** How far back a repeat is looked for, which keeps the time linear. */
    private static final int REMEMBERED = 64;

    private final NameScope scope;
    private final Deque<Seen> seen = new ArrayDeque<>();
    private final IdentityHashMap<Expr.Subquery, String> labels = new IdentityHashMap<>();

    SubqueryBinder(NameScope scope) {
        this.scope = scope;
    }

    RexNode scalar(Expr.Subquery syntax) {
        Subquery subquery = bind(syntax, SqlKind.SCALAR_QUERY, plan -> RexSubQuery.scalar(oneColumn(plan, syntax)));
        labels.put(syntax, subquery.labels().get(0));
        return subquery.value();
    }

    RexNode exists(Expr.Subquery syntax) {
        return bind(syntax, SqlKind.EXISTS, plan -> RexSubQuery.exists(plan).clone(SourceType.BOOLEAN, List.of()))
                .value();
    }

    RexNode array(Expr.Subquery syntax) {
        return bind(syntax, SqlKind.ARRAY_QUERY_CONSTRUCTOR, plan -> RexSubQuery.array(oneColumn(plan, syntax)))
                .value();
    }

    /** The rows of a subquery, as the right side of a comparison. */
    public Subquery rows(Expr.Subquery syntax) {
        return bind(syntax, SqlKind.MULTISET_QUERY_CONSTRUCTOR, plan -> {
            if (Algebra.width(plan) == 0) {
                throw Binder.error(SqlState.SYNTAX, syntax.position(), "subquery has too few columns");
            }
            return RexSubQuery.multiset(plan);
        });
    }

    String label(Expr.Subquery syntax) {
        return labels.getOrDefault(syntax, "?column?");
    }

    /**
     * A subquery that is written twice is bound to one expression, so that {@code GROUP BY} and {@code ORDER BY} can
     * match it with the select list's.
     */
    private Subquery bind(Expr.Subquery syntax, SqlKind kind, Function<RelNode, RexSubQuery> wrap) {
        for (Seen earlier : seen) {
            if (earlier.kind() == kind && earlier.spelling().matches(syntax.spelling())) {
                return earlier.subquery();
            }
        }
        Correlation.ToSubquery correlation = new Correlation.ToSubquery(scope.binder);
        Bound bound = QueryBinder.bind(syntax.query(), scope.inner(correlation));
        Subquery subquery = new Subquery(
                correlation.close(wrap.apply(bound.plan())),
                Lists.transform(Algebra.columns(bound.plan()), SourceType::of),
                bound.labels());
        seen.push(new Seen(syntax.spelling(), kind, subquery));
        if (seen.size() > REMEMBERED) {
            seen.removeLast();
        }
        return subquery;
    }

    private static RelNode oneColumn(RelNode plan, Expr.Subquery syntax) {
        if (Algebra.width(plan) != 1) {
            throw Binder.error(SqlState.SYNTAX, syntax.position(), "subquery must return only one column");
        }
        return plan;
    }
}
