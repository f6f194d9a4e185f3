package dev.ambit.trino.bind;

import dev.ambit.algebra.Algebra;
import dev.ambit.algebra.Literal;
import dev.ambit.algebra.SourceType;
import dev.ambit.error.Position;
import dev.ambit.sql.bind.ExpressionBinder;
import dev.ambit.sql.syntax.Expr;
import dev.ambit.sql.template.SqlTemplate;
import java.util.Iterator;
import java.util.List;
import java.util.stream.Stream;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;

/** Binds operators and {@code CASE}. */
record TrinoOperations(TrinoRules rules, ExpressionBinder expressions) {
    RexNode bind(Expr expression) {
        TrinoComparisons comparisons = new TrinoComparisons(rules, expressions);
        Position position = expression.position();
        if (expression instanceof Expr.Junction junction) {
            return Algebra.junction(junction.conjunction(), expressions.bindAll(junction.operands()));
        } else if (expression instanceof Expr.Not not) {
            return not(expressions.bind(not.operand()));
        } else if (expression instanceof Expr.Operator operator) {
            return operator.operands().size() == 1 ? signed(operator) : binary(operator);
        } else if (expression instanceof Expr.Is is) {
            String test = is.negated() ? "IS NOT NULL" : "IS NULL";
            return Typing.safe(SourceType.BOOLEAN)
                    .build(
                            SqlTemplate.named(test)
                                    .text("(")
                                    .operand(expressions.bind(is.operand()))
                                    .text(" " + test + ")"),
                            position);
        } else if (expression instanceof Expr.Distinct distinct) {
            return comparisons.compare(
                    distinct.negated() ? "IS NOT DISTINCT FROM" : "IS DISTINCT FROM",
                    expressions.bind(distinct.left()),
                    expressions.bind(distinct.right()),
                    position);
        } else if (expression instanceof Expr.Between between) {
            return comparisons.between(between);
        } else if (expression instanceof Expr.InList in) {
            return comparisons.inList(in);
        } else if (expression instanceof Expr.Quantified quantified) {
            return comparisons.quantified(quantified);
        } else if (expression instanceof Expr.Case choice) {
            return choice(choice);
        }
        throw TrinoRules.notTrino(expression);
    }

    Typing arithmetic(String symbol, List<RexNode> sides) {
        return Typing.arithmetic(
                symbol,
                rules.typeOf(sides.get(0)),
                rules.typeOf(sides.get(1)),
                Literal.count(sides.get(1)).orElse(0) > 0);
    }

    static RexNode not(RexNode condition) {
        return Algebra.call(SourceType.BOOLEAN, SqlStdOperatorTable.NOT, List.of(condition));
    }

    private RexNode signed(Expr.Operator operator) {
        Expr operand = operator.operands().get(0);
        if (operator.symbol().equals("-")
                && operand instanceof Expr.Constant number
                && number.notation() == Literal.Notation.NUMBER) {
            return rules.literal(new Expr.Constant(Literal.Notation.NUMBER, "-" + number.text(), operator.position()));
        }
        RexNode value = expressions.bind(operand);
        return Typing.signed(rules.typeOf(value))
                .build(
                        SqlTemplate.named(operator.symbol())
                                .text("(" + operator.symbol() + " ")
                                .operand(value)
                                .text(")"),
                        operator.position());
    }

    private RexNode binary(Expr.Operator operator) {
        String symbol = operator.symbol();
        List<RexNode> sides = expressions.bindAll(operator.operands());
        if (symbol.matches("[=<>!]+")) {
            return new TrinoComparisons(rules, expressions)
                    .compare(symbol, sides.get(0), sides.get(1), operator.position());
        }
        Typing typing =
                symbol.equals("||") ? TrinoCalls.concatenation(rules.typesOf(sides)) : arithmetic(symbol, sides);
        return typing.build(
                SqlTemplate.named(symbol)
                        .text("(")
                        .operand(sides.get(0))
                        .text(" " + symbol + " ")
                        .operand(sides.get(1))
                        .text(")"),
                operator.position());
    }

    private RexNode choice(Expr.Case choice) {
        List<Expr> tests = Stream.concat(
                        Stream.ofNullable(choice.subject()),
                        choice.branches().stream().map(Expr.When::condition))
                .toList();
        List<RexNode> tested = expressions.bindAll(tests);
        List<RexNode> results = expressions.bindAll(
                Stream.concat(choice.branches().stream().map(Expr.When::result), Stream.ofNullable(choice.otherwise()))
                        .toList());
        Iterator<RexNode> test = tested.iterator();
        Iterator<RexNode> result = results.iterator();
        SqlTemplate.Builder template = SqlTemplate.named("CASE").text("(CASE");
        if (choice.subject() != null) {
            template.text(" ").operand(test.next());
        }
        test.forEachRemaining(
                each -> template.text(" WHEN ").operand(each).text(" THEN ").operand(result.next()));
        result.forEachRemaining(otherwise -> template.text(" ELSE ").operand(otherwise));
        return Typing.choice(rules.typesOf(results))
                .onlyIf(choice.subject() == null || Typing.compare(rules.typesOf(tested)))
                .build(template.text(" END)"), choice.position());
    }
}
