package dev.ambit.mysql.bind;

import com.google.common.base.Ascii;
import dev.ambit.algebra.Algebra;
import dev.ambit.algebra.Family;
import dev.ambit.algebra.Literal;
import dev.ambit.algebra.PolicyValue;
import dev.ambit.algebra.SourceType;
import dev.ambit.algebra.Trait;
import dev.ambit.error.Position;
import dev.ambit.error.SqlState;
import dev.ambit.sql.bind.Binder;
import dev.ambit.sql.bind.ExpressionBinder;
import dev.ambit.sql.bind.SubqueryBinder;
import dev.ambit.sql.syntax.Expr;
import dev.ambit.sql.template.SqlTemplate;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;

/** Binds operators, comparisons and {@code CASE}. */
record MysqlOperations(MysqlRules rules, ExpressionBinder expressions) {
    private static final Set<String> COMPARISONS = Set.of("=", "<=>", "<>", "!=", "<", "<=", ">", ">=");

    RexNode bind(Expr expression) {
        Position position = expression.position();
        if (expression instanceof Expr.Junction junction) {
            return Algebra.junction(
                    junction.conjunction(),
                    junction.operands().stream().map(this::condition).toList());
        } else if (expression instanceof Expr.Not not) {
            return not(condition(not.operand()));
        } else if (expression instanceof Expr.Operator operator) {
            return operator.operands().size() == 1 ? unary(operator) : binary(operator);
        } else if (expression instanceof Expr.Is is) {
            RexNode value = is.test().equals("null") ? expressions.bind(is.operand()) : condition(is.operand());
            String test = (is.negated() ? "IS NOT " : "IS ") + Ascii.toUpperCase(is.test());
            return SqlTemplate.named(test)
                    .text("(")
                    .operand(value)
                    .text(" " + test + ")")
                    .traits(Verdicts.QUIET)
                    .build(SourceType.BOOLEAN, position);
        } else if (expression instanceof Expr.Between between) {
            List<RexNode> values = expressions.bindAll(List.of(between.value(), between.low(), between.high()));
            return SqlTemplate.named("BETWEEN")
                    .text("(")
                    .operand(values.get(0))
                    .text(between.negated() ? " NOT BETWEEN " : " BETWEEN ")
                    .operand(values.get(1))
                    .text(" AND ")
                    .operand(values.get(2))
                    .text(")")
                    .traits(comparingFirst(values))
                    .build(SourceType.BOOLEAN, position);
        } else if (expression instanceof Expr.InList in) {
            return inList(in);
        } else if (expression instanceof Expr.Quantified quantified) {
            return quantified(quantified);
        } else if (expression instanceof Expr.Case choice) {
            return choice(choice);
        } else if (expression instanceof Expr.Row row) {
            return SqlTemplate.named("ROW")
                    .text("(")
                    .operands(expressions.bindAll(row.items()))
                    .text(")")
                    .build(SourceType.UNKNOWN, position);
        } else if (expression instanceof Expr.Collate collate) {
            RexNode value = expressions.bind(collate.operand());
            return SqlTemplate.named("COLLATE")
                    .text("(")
                    .operand(value)
                    .text(" COLLATE " + collate.collation() + ")")
                    .trait(Trait.COLLATION)
                    .build(
                            rules.typeOf(value).family() == Family.TEXT ? SourceType.TEXT : SourceType.UNKNOWN,
                            position);
        }
        throw MysqlRules.notMysql(expression);
    }

    RexNode compare(String symbol, RexNode left, RexNode right, Position position) {
        boolean isEquality = symbol.equals("=") || symbol.equals("<=>");
        if ((left instanceof PolicyValue || right instanceof PolicyValue)
                && (isEquality || symbol.equals("<>") || symbol.equals("!="))) {
            RexNode exact = right instanceof PolicyValue
                    ? ExactComparison.of(left, ExactComparison.Form.ONE, right)
                    : ExactComparison.of(right, ExactComparison.Form.ONE, left);
            return isEquality ? exact : not(exact);
        }
        return SqlTemplate.named(symbol)
                .text("(")
                .operand(left)
                .text(" " + symbol + " ")
                .operand(right)
                .text(")")
                .traits(comparingFirst(List.of(left, right)))
                .trait(Trait.EQUALITY, symbol.equals("="))
                .build(SourceType.BOOLEAN, position);
    }

    RexNode condition(Expr expression) {
        return rules.condition(expressions.bind(expression), expression.position());
    }

    private RexNode unary(Expr.Operator operator) {
        Expr operand = operator.operands().get(0);
        if (operator.symbol().equals("-")
                && operand instanceof Expr.Constant number
                && number.notation() == Literal.Notation.NUMBER) {
            return rules.literal(new Expr.Constant(Literal.Notation.NUMBER, "-" + number.text(), operator.position()));
        }
        RexNode value = expressions.bind(operand);
        Verdicts.Typed result = operator.symbol().equals("-")
                ? Verdicts.nearby(rules.typeOf(value))
                : Verdicts.Typed.failing(SourceType.UNKNOWN);
        return SqlTemplate.named(operator.symbol())
                .text("(" + operator.symbol() + " ")
                .operand(value)
                .text(")")
                .traits(result.traits())
                .build(result.type(), operator.position());
    }

    private RexNode binary(Expr.Operator operator) {
        String symbol = operator.symbol();
        if (COMPARISONS.contains(symbol)
                && operator.operands().get(0) instanceof Expr.Row row
                && operator.operands().get(1) instanceof Expr.Subquery subquery) {
            return SqlTemplate.named("ROW " + symbol)
                    .text("(")
                    .operand(expressions.bind(row))
                    .text(" " + symbol + " ")
                    .operand(expressions.subqueries().rows(subquery).value())
                    .text(")")
                    .build(SourceType.BOOLEAN, operator.position());
        }
        List<RexNode> sides = symbol.equals("xor")
                ? operator.operands().stream().map(this::condition).toList()
                : expressions.bindAll(operator.operands());
        if (COMPARISONS.contains(symbol)) {
            return compare(symbol, sides.get(0), sides.get(1), operator.position());
        }
        Verdicts.Typed result = switch (symbol) {
            case "xor" -> new Verdicts.Typed(SourceType.BOOLEAN, Verdicts.QUIET);
            case "+", "-", "*", "/", "%", "div" ->
                Verdicts.arithmetic(symbol, rules.typeOf(sides.get(0)), rules.typeOf(sides.get(1)));
            default -> Verdicts.Typed.failing(SourceType.UNKNOWN);
        };
        return SqlTemplate.named(Ascii.toUpperCase(symbol))
                .text("(")
                .operand(sides.get(0))
                .text(" " + Ascii.toUpperCase(symbol) + " ")
                .operand(sides.get(1))
                .text(")")
                .traits(result.traits())
                .build(result.type(), operator.position());
    }

    private RexNode inList(Expr.InList in) {
        RexNode value = expressions.bind(in.value());
        List<RexNode> items = expressions.bindAll(in.items());
        if (value instanceof PolicyValue || items.stream().anyMatch(PolicyValue.class::isInstance)) {
            List<RexNode> tests = items.stream()
                    .map(item -> item instanceof PolicyValue
                            ? ExactComparison.of(value, ExactComparison.Form.LIST, item)
                            : compare("=", value, item, in.position()))
                    .toList();
            RexNode any = tests.size() == 1 ? tests.get(0) : Algebra.junction(false, tests);
            return in.negated() ? not(any) : any;
        }
        return SqlTemplate.named("IN")
                .text("(")
                .operand(value)
                .text(in.negated() ? " NOT IN (" : " IN (")
                .operands(items)
                .text("))")
                .traits(Verdicts.comparing(rules.typeOf(value), rules.typesOf(items)))
                .build(SourceType.BOOLEAN, in.position());
    }

    /** A policy may also write {@code = ANY(:list)}, as it does on other databases. */
    private RexNode quantified(Expr.Quantified test) {
        boolean isIn = test.symbol().equals("=") && !test.all();
        boolean isNotIn = test.symbol().equals("<>") && test.all();
        if (test.set() instanceof Expr.PolicyParameter && (isIn || isNotIn)) {
            return inList(new Expr.InList(test.left(), List.of(test.set()), isNotIn, test.position()));
        }
        if (!(test.set() instanceof Expr.Subquery syntax)) {
            throw Binder.error(SqlState.SYNTAX, test.position(), "ANY and ALL take a subquery");
        }
        RexNode value = expressions.bind(test.left());
        SubqueryBinder.Subquery rows = expressions.subqueries().rows(syntax);
        if (value instanceof PolicyValue) {
            throw Binder.error(
                            SqlState.UNSUPPORTED,
                            test.position(),
                            "MySQL cannot compare a caller's value exactly with a subquery's rows")
                    .withHint("Write EXISTS (SELECT 1 FROM ... WHERE column = :name).");
        }
        String words = isIn ? "IN" : isNotIn ? "NOT IN" : test.symbol() + (test.all() ? " ALL" : " ANY");
        return SqlTemplate.named(words)
                .text("(")
                .operand(value)
                .text(" " + words + " ")
                .operand(rows.value())
                .text(")")
                .traits(Verdicts.comparing(rules.typeOf(value), rows.types()))
                .build(SourceType.BOOLEAN, test.position());
    }

    private RexNode choice(Expr.Case choice) {
        SqlTemplate.Builder template = SqlTemplate.named("CASE").text("(CASE ");
        List<RexNode> compared = new ArrayList<>();
        List<RexNode> results = new ArrayList<>();
        if (choice.subject() != null) {
            compared.add(expressions.bind(choice.subject()));
            template.operand(compared.get(0));
        }
        for (Expr.When branch : choice.branches()) {
            RexNode test =
                    choice.subject() == null ? condition(branch.condition()) : expressions.bind(branch.condition());
            compared.add(test);
            results.add(expressions.bind(branch.result()));
            template.text(" WHEN ").operand(test).text(" THEN ").operand(results.get(results.size() - 1));
        }
        if (choice.otherwise() != null) {
            results.add(expressions.bind(choice.otherwise()));
            template.text(" ELSE ").operand(results.get(results.size() - 1));
        }
        Verdicts.Typed result = Verdicts.choice(rules.typesOf(results));
        boolean comparesSafely =
                choice.subject() == null || !comparingFirst(compared).isEmpty();
        return template.text(" END)")
                .traits(comparesSafely && !result.traits().isEmpty() ? Verdicts.SAFE : Verdicts.FAILS)
                .build(result.type(), choice.position());
    }

    private Set<Trait> comparingFirst(List<RexNode> values) {
        return Verdicts.comparing(rules.typeOf(values.get(0)), rules.typesOf(values.subList(1, values.size())));
    }

    private static RexNode not(RexNode condition) {
        return Algebra.call(SourceType.BOOLEAN, SqlStdOperatorTable.NOT, List.of(condition));
    }
}
