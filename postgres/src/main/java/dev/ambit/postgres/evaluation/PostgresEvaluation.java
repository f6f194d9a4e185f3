package dev.ambit.postgres.evaluation;

import dev.ambit.algebra.Defences;
import dev.ambit.algebra.Family;
import dev.ambit.algebra.SourceType;
import dev.ambit.sql.EvaluationRules;
import dev.ambit.sql.template.SqlTemplate;
import java.util.regex.Pattern;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexNode;

/** What PostgreSQL does with a statement that its text does not show. What cannot be ruled out counts. */
public final class PostgresEvaluation implements EvaluationRules {
    /** In the names of types and functions. A function that the model adds begins with its quoted schema. */
    private static final Pattern OF_TIME = Pattern.compile("(?i)time|date|now|range|_tz|\\bage\\b|^\"");

    @Override
    public void requireBounded(RelNode plan, int sqlLength) {
        InlinedSize.requireBounded(plan, sqlLength);
    }

    @Override
    public boolean namesTheDay(RelNode plan) {
        return DayWords.areIn(plan);
    }

    @Override
    public boolean mayReadTimeZone(RexNode part) {
        return mayHoldTime(SourceType.of(part))
                || (part instanceof RexCall call
                        && call.getOperator() instanceof SqlTemplate template
                        && template.pieces().stream().anyMatch(OF_TIME.asPredicate()));
    }

    @Override
    public boolean mayHoldTime(SourceType type) {
        return type.family() == Family.DATETIME
                || (type.family() == Family.NONE && OF_TIME.matcher(type.name()).find());
    }

    @Override
    public Defences defences() {
        return Defences.ALL;
    }
}
