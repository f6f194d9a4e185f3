package dev.ambit.postgres.evaluation;

import com.google.common.base.CharMatcher;
import dev.ambit.algebra.Literal;
import dev.ambit.algebra.ModelExpression;
import dev.ambit.algebra.Plans;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexNode;

/** Finds literals such as {@code 'today'}, whose value the source fixes when it prepares a statement. */
final class DayWords {
    private static final Pattern WORD = Pattern.compile("(?i)(?<![a-z])(now|today|tomorrow|yesterday)(?![a-z])");

    /** Inside the text of an array or a range, these may stand in the middle of a word. */
    private static final CharMatcher QUOTING = CharMatcher.anyOf("\\\"");

    private DayWords() {}

    /** The plan is a governed one, since a policy's condition may have such a literal too. */
    static boolean areIn(RelNode plan) {
        List<RexNode> expressions = new ArrayList<>();
        Plans.forEachNode(plan, node -> expressions.addAll(Plans.expressions(node)));
        return expressions.stream().anyMatch(expression -> Plans.contains(expression, DayWords::isOne));
    }

    private static boolean isOne(RexNode part) {
        ModelExpression model = ModelExpression.of(part);
        if (model != null) {
            return Plans.containsDeeply(model.body(), DayWords::isOne);
        }
        return part instanceof Literal literal
                && literal.notation() == Literal.Notation.STRING
                && WORD.matcher(QUOTING.removeFrom(literal.text())).find();
    }
}
