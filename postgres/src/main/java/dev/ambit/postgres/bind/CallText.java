package dev.ambit.postgres.bind;

import dev.ambit.postgres.allow.AllowedFunction;
import dev.ambit.postgres.grammar.Quoting;
import dev.ambit.sql.syntax.Expr;
import dev.ambit.sql.template.SqlTemplate;
import java.util.List;
import org.apache.calcite.rex.RexNode;

/** Spells a call. */
final class CallText {
    private CallText() {}

    /** {@code tail} stands last inside the parentheses. */
    static SqlTemplate.Builder withArguments(
            SqlTemplate.Builder template, Expr.Call call, AllowedFunction function, List<RexNode> values, String tail) {
        template.text(function.sql() + (call.aggregation().star() ? "(*" : "("));
        for (int i = 0; i < values.size(); i++) {
            Expr.Argument argument = call.arguments().get(i);
            template.text(i == 0 ? "" : takesPair(function) ? " : " : ", ")
                    .text(argument.variadic() ? "VARIADIC " : "")
                    .text(argument.name() == null ? "" : Quoting.identifier(argument.name()) + " => ")
                    .operand(values.get(i));
        }
        return template.text(tail + ")");
    }

    static boolean takesPair(AllowedFunction function) {
        return function.isBuiltIn() && function.name().equals("json_objectagg");
    }
}
