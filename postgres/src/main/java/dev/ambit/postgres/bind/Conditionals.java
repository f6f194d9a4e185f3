package dev.ambit.postgres.bind;

import dev.ambit.algebra.Literal;
import dev.ambit.algebra.SourceType;
import dev.ambit.algebra.Trait;
import dev.ambit.error.Position;
import dev.ambit.error.SqlState;
import dev.ambit.sql.bind.Binder;
import dev.ambit.sql.bind.ExpressionBinder;
import dev.ambit.sql.syntax.Expr;
import dev.ambit.sql.template.SqlTemplate;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.rex.RexNode;

/** Binds the constructs that choose among values, which PostgreSQL first converts to one type. */
final class Conditionals {
    private Conditionals() {}

    /** {@code COALESCE}, {@code GREATEST} or {@code LEAST}, shown in a plan as {@code name}. */
    static RexNode choice(String name, String keyword, List<RexNode> values, Position position) {
        SourceType type = commonType(values);
        return SqlTemplate.named(name)
                .text(keyword + "(")
                .operands(values)
                .text(")")
                .trait(Trait.TOTAL, type.isOrdered())
                .build(type, position);
    }

    static RexNode nullIf(List<RexNode> values, Position position) {
        if (values.size() != 2) {
            throw Binder.error(SqlState.SYNTAX, position, "NULLIF takes two arguments");
        }
        SourceType common = commonType(values);

        return SqlTemplate.named("NULLIF")
                .text("NULLIF(")
                .operands(values)
                .text(")")
                .trait(Trait.TOTAL, common.isOrdered())
                .build(common, position);
    }

    static RexNode bind(Expr.Case choice, ExpressionBinder expressions) {
        SqlTemplate.Builder template = SqlTemplate.named("CASE").text("(CASE");
        RexNode subject = choice.subject() == null ? null : expressions.bind(choice.subject());
        if (subject != null) {
            template.text(" ").operand(subject);
        }
        boolean comparable = true;
        List<RexNode> results = new ArrayList<>();
        for (Expr.When branch : choice.branches()) {
            RexNode condition = expressions.bind(branch.condition());
            comparable &= subject == null || SourceType.of(subject).comparesWith(SourceType.of(condition));
            results.add(expressions.bind(branch.result()));
            template.text(" WHEN ").operand(condition).text(" THEN ").operand(results.get(results.size() - 1));
        }
        // With or without ELSE NULL, it is the same key to group by.
        results.add(choice.otherwise() == null ? Literal.NULL : expressions.bind(choice.otherwise()));
        template.text(" ELSE ").operand(results.get(results.size() - 1));
        SourceType type = commonType(results);
        return template.text(" END)")
                .trait(Trait.TOTAL, comparable && type.isOrdered())
                .build(type, choice.position());
    }

    private static SourceType commonType(List<RexNode> values) {
        SourceType common = SourceType.UNTYPED;
        for (RexNode value : values) {
            common = common.commonWith(SourceType.of(value));
        }
        return Casts.resolved(common);
    }
}
