package dev.ambit.sql;

import dev.ambit.algebra.Family;
import dev.ambit.algebra.Literal;
import dev.ambit.algebra.Plans;
import dev.ambit.algebra.SourceType;
import dev.ambit.algebra.Trait;
import dev.ambit.sql.template.SqlTemplate;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexSubQuery;

/** Finds the expressions whose value depends on more than their row and their caller. What cannot be ruled out counts. */
public final class OutsideReads {
    /** The sources' names for the clock and the session, and a function of the model's, which begins with its quoted schema. */
    private static final Pattern OF_THE_MOMENT = Pattern.compile(
            "(?i)\\b(now|sysdate|curdate|curtime|current_\\w+|localtime\\w*|utc_\\w+|(unix|clock|statement|transaction)_timestamp"
                    + "|timeofday|age|user|\\w+_user|database|schema|pg_\\w+)\\b|^[\"`]");

    private OutsideReads() {}

    /** Whether a plan on one table also reads the clock or another table. */
    public static boolean areIn(RelNode plan, EvaluationRules evaluation) {
        List<RexNode> expressions = new ArrayList<>();
        Plans.forEachNode(plan, node -> expressions.addAll(Plans.expressions(node)));
        return evaluation.namesTheDay(plan)
                || expressions.stream().anyMatch(expression -> Plans.contains(expression, OutsideReads::isOne));
    }

    private static boolean isOne(RexNode part) {
        return part instanceof RexSubQuery
                || Trait.VOLATILE.of(part)
                || Trait.STORED.of(part)
                || readsTimeFromText(part)
                || (part instanceof RexCall call
                        && call.getOperator() instanceof SqlTemplate template
                        && template.pieces().stream().anyMatch(OF_THE_MOMENT.asPredicate()));
    }

    /** The text could be a word such as 'today'. */
    private static boolean readsTimeFromText(RexNode part) {
        return part instanceof RexCall call
                && SourceType.of(call).family() == Family.DATETIME
                && call.getOperands().size() == 1
                && !(call.getOperands().get(0) instanceof Literal)
                && Set.of(Family.TEXT, Family.NONE)
                        .contains(SourceType.of(call.getOperands().get(0)).family());
    }
}
