package dev.ambit.sql.bind;

import dev.ambit.algebra.Algebra;
import dev.ambit.algebra.Literal;
import dev.ambit.algebra.Plans;
import dev.ambit.algebra.SortWithTies;
import dev.ambit.algebra.SourceTable;
import dev.ambit.algebra.SourceType;
import dev.ambit.algebra.With;
import dev.ambit.error.Position;
import dev.ambit.sql.Phrases;
import dev.ambit.sql.template.SqlTemplate;
import java.util.List;
import java.util.Map;
import org.apache.calcite.rel.RelCollations;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.Sort;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/**
 * A bound query.
 *
 * @param labels the names of its columns, which may repeat
 * @param views the part of the plan that each view has become, by that node's identity
 * @param valuesSought how many values it looks for with {@code MATCHES}
 */
public record Bound(RelNode plan, List<String> labels, Map<RelNode, SourceTable> views, int valuesSought) {
    public Bound(RelNode plan, List<String> labels) {
        this(plan, labels, Map.of(), 0);
    }

    /** The same query, but it stops after {@code rows} rows. */
    public Bound limitedTo(long rows, Phrases phrases) {
        return new Bound(limited(plan, rows, phrases), labels, views, valuesSought);
    }

    /**
     * The most rows that a query can give once it is limited to {@code rows}. {@code WITH TIES} may give any number.
     */
    public long mostRows(long rows) {
        RelNode node = plan;
        while (!(node instanceof Sort)) {
            node = node instanceof With with ? with.body() : node.getInput(0);
        }
        return node instanceof SortWithTies
                ? Long.MAX_VALUE
                : Literal.count(((Sort) node).fetch).orElse(rows);
    }

    /**
     * Merges the limit with the query's own, since a further {@code SELECT} around the query would not have to keep its
     * order.
     */
    private static RelNode limited(RelNode node, long rows, Phrases phrases) {
        if (node instanceof With with) {
            return with.withBody(limited(with.body(), rows, phrases));
        } else if (node instanceof Project trim
                && trim.getInput() instanceof Sort
                && trim.getProjects().stream().allMatch(RexInputRef.class::isInstance)) {
            return Plans.withInputs(trim, sort -> limited(sort, rows, phrases));
        } else if (node instanceof SortWithTies) {
            return node;
        } else if (node instanceof Sort sort) {
            return Algebra.sort(sort.getInput(), sort.getCollation(), sort.offset, least(sort.fetch, rows, phrases));
        }
        return Algebra.sort(node, RelCollations.EMPTY, null, Literal.of(rows));
    }

    private static @Nullable RexNode least(@Nullable RexNode own, long rows, Phrases phrases) {
        if (rows > phrases.largestLimit()) {
            return own;
        }
        if (own == null || Literal.count(own).isPresent()) {
            return Literal.of(Math.min(rows, Literal.count(own).orElse(rows)));
        }
        // Where the caller's own limit has to stand, the engine stops reading in its place.
        return phrases.bigLimit(rows)
                .map(most -> SqlTemplate.named("LEAST")
                        .text("LEAST(")
                        .operand(own)
                        .text(", " + most + ")")
                        .build(SourceType.UNKNOWN, new Position(0, 0)))
                .orElse(own);
    }
}
