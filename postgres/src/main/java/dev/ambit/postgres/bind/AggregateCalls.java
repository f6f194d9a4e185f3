package dev.ambit.postgres.bind;

import com.google.common.collect.Lists;
import dev.ambit.algebra.Algebra;
import dev.ambit.algebra.Literal;
import dev.ambit.algebra.SourceType;
import dev.ambit.algebra.Trait;
import dev.ambit.error.Position;
import dev.ambit.error.SqlState;
import dev.ambit.postgres.allow.AllowedFunction;
import dev.ambit.postgres.allow.AllowedFunction.Kind;
import dev.ambit.postgres.allow.Allowlist;
import dev.ambit.postgres.allow.Signatures;
import dev.ambit.sql.bind.Binder;
import dev.ambit.sql.bind.ExpressionBinder;
import dev.ambit.sql.bind.PendingAggregate;
import dev.ambit.sql.syntax.Expr;
import dev.ambit.sql.syntax.SortKey;
import dev.ambit.sql.syntax.Window;
import dev.ambit.sql.template.AggregateTemplate;
import dev.ambit.sql.template.SqlTemplate;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.calcite.rel.RelFieldCollation;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.parser.SqlParserPos;

/** Binds calls of aggregates and window functions, whose arguments are bound already. */
record AggregateCalls(ExpressionBinder expressions) {
    private static final Set<String> STOPPED_EARLY = Set.of("count", "ntile");

    /** {@code JSON_ARRAYAGG} or {@code JSON_OBJECTAGG}, with the text that stands last inside its parentheses. */
    RexNode ofJson(Expr.Call call, String tail) {
        AllowedFunction function =
                new AllowedFunction(Allowlist.BUILT_IN, call.simpleName(), Kind.AGGREGATE, List.of());
        List<RexNode> arguments = expressions.bindAll(Lists.transform(call.arguments(), Expr.Argument::value));
        return call.over() == null
                ? aggregate(call, function, arguments, Signatures.Outcome.UNKNOWN, tail)
                : window(call, call.over(), function, arguments, Signatures.Outcome.UNKNOWN, tail);
    }

    RexNode window(
            Expr.Call call,
            Window over,
            AllowedFunction function,
            List<RexNode> arguments,
            Signatures.Outcome outcome,
            String tail) {
        Expr.Aggregation aggregation = call.aggregation();
        if (aggregation.distinct() || !aggregation.order().isEmpty()) {
            throw Binder.error(
                    SqlState.UNSUPPORTED,
                    call.position(),
                    "DISTINCT, ORDER BY and WITHIN GROUP are not implemented for window functions");
        }
        // Given a condition on one of these, PostgreSQL 15 and 16 stop the window early, and fail at that if an operand
        // turns
        // out to hold a subquery. A whole row, a mask or a shield can bring one in. Adding zero hides the call from
        // that rule.
        boolean addsZero = function.isBuiltIn()
                && STOPPED_EARLY.contains(function.name())
                && (!arguments.isEmpty() || aggregation.filter() != null);
        SqlTemplate.Builder template = CallText.withArguments(
                SqlTemplate.named(function.name() + " OVER").text(addsZero ? "(" : ""),
                call,
                function,
                arguments,
                tail);
        if (aggregation.filter() != null) {
            template.text(" FILTER (WHERE ")
                    .operand(expressions.bind(aggregation.filter()))
                    .text(")");
        }
        int ownOperands = template.operands().size();
        Window window = expressions.windows().append(template, over);
        boolean total = outcome.total()
                && hasTotalFrame(window)
                && template.operands().stream()
                        .skip(ownOperands)
                        .allMatch(key -> SourceType.of(key).isOrdered());
        return template.text(addsZero ? " + 0)" : "")
                .trait(Trait.WINDOW)
                .trait(Trait.TOTAL, total)
                .build(outcome.type(), call.position());
    }

    /** An offset fails if it is negative or NULL, and under {@code RANGE} if adding it to a key overflows. */
    private static boolean hasTotalFrame(Window window) {
        Window.Frame frame = window.frame();
        return frame == null
                || Stream.of(frame.start(), frame.end())
                        .allMatch(bound -> bound.offset() == null
                                || (frame.unit() == Window.Unit.ROWS
                                        && bound.offset() instanceof Expr.Constant count
                                        && count.notation() == Literal.Notation.NUMBER
                                        && count.text().matches("\\d{1,9}")));
    }

    RexNode aggregate(
            Expr.Call call,
            AllowedFunction function,
            List<RexNode> arguments,
            Signatures.Outcome outcome,
            String tail) {
        if (call.arguments().stream().anyMatch(argument -> argument.name() != null || argument.variadic())) {
            throw Binder.error(
                    SqlState.UNSUPPORTED, call.position(), "aggregates cannot use named or VARIADIC arguments");
        }
        Expr.Aggregation aggregation = call.aggregation();
        List<RexNode> operands = new ArrayList<>(arguments);
        List<RelFieldCollation> order = new ArrayList<>();
        for (SortKey key : aggregation.order()) {
            order.add(key.on(operands.size()));
            operands.add(expressions.bind(key.value()));
        }
        if (aggregation.filter() != null) {
            operands.add(expressions.bind(aggregation.filter()));
        }
        AggregateTemplate.Style style = aggregation.withinGroup()
                ? AggregateTemplate.Style.WITHIN_GROUP
                : aggregation.star()
                        ? AggregateTemplate.Style.STAR
                        : CallText.takesPair(function) ? AggregateTemplate.Style.PAIR : AggregateTemplate.Style.PLAIN;
        boolean total = outcome.total()
                && order.isEmpty()
                && (!aggregation.distinct()
                        || arguments.stream()
                                .allMatch(each -> SourceType.of(each).isOrdered()));
        PendingAggregate.Shape shape = new PendingAggregate.Shape(
                function.sql(),
                style,
                aggregation.distinct(),
                arguments.size(),
                order,
                aggregation.filter() != null,
                total ? Set.of(Trait.TOTAL) : Set.of(),
                tail);
        return pending(shape, operands, Casts.resolved(outcome.type()), call.position());
    }

    RexNode pending(PendingAggregate.Shape shape, List<RexNode> operands, SourceType type, Position position) {
        for (RexNode operand : operands) {
            ExpressionBinder.refuseAggregatesAndWindows(operand, "the arguments of an aggregate", position);
        }
        SqlParserPos place = new SqlParserPos(position.line(), position.column());
        return expressions
                .scope()
                .placeAggregate(Algebra.call(place, type, new PendingAggregate(shape), operands), position);
    }
}
