package dev.ambit.postgres.bind;

import com.google.common.collect.Iterables;
import dev.ambit.algebra.Algebra;
import dev.ambit.algebra.Family;
import dev.ambit.algebra.Literal;
import dev.ambit.algebra.SourceType;
import dev.ambit.algebra.Trait;
import dev.ambit.error.Position;
import dev.ambit.error.SqlState;
import dev.ambit.policy.hazard.Conditions;
import dev.ambit.postgres.allow.Allowlist;
import dev.ambit.postgres.allow.BuiltInTypes;
import dev.ambit.postgres.allow.Signatures;
import dev.ambit.postgres.grammar.Quoting;
import dev.ambit.sql.bind.Binder;
import dev.ambit.sql.bind.ExpressionBinder;
import dev.ambit.sql.bind.SubqueryBinder;
import dev.ambit.sql.syntax.Expr;
import dev.ambit.sql.template.SqlTemplate;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;

/** Binds operators and predicates, and decides which of them can never fail. */
final class OperatorBinder {
    private static final Set<String> COMPARISONS = Set.of("=", "<>", "<", "<=", ">", ">=");
    private static final Set<String> ARITHMETIC = Set.of("+", "-", "*");
    private static final Map<String, String> LIKES =
            Map.of("~~", "LIKE", "!~~", "NOT LIKE", "~~*", "ILIKE", "!~~*", "NOT ILIKE");

    private static final Set<String> REGEX_MATCHES = Set.of("~", "!~", "~*", "!~*");

    private final PostgresRules rules;
    private final ExpressionBinder expressions;

    OperatorBinder(PostgresRules rules, ExpressionBinder expressions) {
        this.rules = rules;
        this.expressions = expressions;
    }

    RexNode bind(Expr expression) {
        Position position = expression.position();
        if (expression instanceof Expr.Operator operator) {
            return operator(operator);
        } else if (expression instanceof Expr.Junction junction) {
            return Algebra.junction(junction.conjunction(), expressions.bindAll(junction.operands()));
        } else if (expression instanceof Expr.Not not) {
            return Algebra.call(SourceType.BOOLEAN, SqlStdOperatorTable.NOT, List.of(expressions.bind(not.operand())));
        } else if (expression instanceof Expr.Is is) {
            String test = (is.negated() ? "IS NOT " : "IS ") + is.test().toUpperCase(Locale.ROOT);
            return postfix(test, expressions.bind(is.operand()))
                    .trait(Trait.TOTAL)
                    .build(SourceType.BOOLEAN, position);
        } else if (expression instanceof Expr.Distinct distinct) {
            String keywords = distinct.negated() ? "IS NOT DISTINCT FROM" : "IS DISTINCT FROM";
            return comparison(
                    keywords, expressions.bind(distinct.left()), expressions.bind(distinct.right()), position);
        } else if (expression instanceof Expr.Between between) {
            return between(between);
        } else if (expression instanceof Expr.InList list) {
            return in(list);
        } else if (expression instanceof Expr.Quantified quantified) {
            return quantified(quantified);
        }
        Expr.Collate collate = (Expr.Collate) expression;
        return postfix("COLLATE " + Quoting.identifier(collate.collation()), expressions.bind(collate.operand()))
                .trait(Trait.COLLATION)
                .build(SourceType.UNKNOWN, position);
    }

    RexNode binary(String symbol, RexNode left, RexNode right, Position position) {
        if (COMPARISONS.contains(symbol)) {
            return comparison(symbol, left, right, position);
        }
        Signatures.Outcome outcome = outcome(symbol, left, right);
        return infix(spelling(symbol, position), left, right)
                .trait(Trait.TOTAL, outcome.total())
                .trait(
                        Trait.OVERFLOWS,
                        ARITHMETIC.contains(symbol) && outcome.type().isOrdered())
                .trait(Trait.ESTIMATED, isEstimated(symbol, left) && !outcome.total())
                .build(outcome.type(), position);
    }

    private RexNode operator(Expr.Operator operator) {
        Position position = operator.position();
        RexNode first = expressions.bind(operator.operands().get(0));
        if (operator.operands().size() == 1) {
            String spelling = spelling(operator.symbol(), position);
            return SqlTemplate.named(spelling)
                    .text("(" + spelling + " ")
                    .operand(first)
                    .text(")")
                    .build(SourceType.UNKNOWN, position);
        }
        Expr second = operator.operands().get(1);
        if (Containers.isRow(first) && second instanceof Expr.Subquery subquery) {
            RexNode oneRow = expressions.subqueries().rows(subquery).value();
            return infix(spelling(operator.symbol(), position), first, oneRow).build(SourceType.BOOLEAN, position);
        }
        UnaryOperator<RexNode> operand = operator.symbol().equals("||")
                ? value -> rules.macros.shown(value, position)
                : UnaryOperator.identity();
        return binary(operator.symbol(), operand.apply(first), operand.apply(expressions.bind(second)), position);
    }

    private RexNode comparison(String spelling, RexNode left, RexNode right, Position position) {
        return infix(spelling, left, right)
                .trait(Trait.COMPARISON, comparesPlainly(left, List.of(right)))
                .trait(Trait.REJECTS_NULL, COMPARISONS.contains(spelling))
                .trait(Trait.EQUALITY, spelling.equals("="))
                .trait(Trait.ESTIMATED, mayFailOnStatistics(left, List.of(right)))
                .trait(Trait.TOTAL, comparable(left, Containers.comparedTypes(right)))
                .build(SourceType.BOOLEAN, position);
    }

    private RexNode between(Expr.Between between) {
        String keywords = (between.negated() ? "NOT " : "") + "BETWEEN" + (between.symmetric() ? " SYMMETRIC" : "");
        RexNode value = expressions.bind(between.value());
        RexNode low = expressions.bind(between.low());
        RexNode high = expressions.bind(between.high());
        int orders = between.symmetric() ? 2 : 1;
        return SqlTemplate.named(keywords)
                .text("(")
                .operand(value, 2 * orders)
                .text(" " + keywords + " ")
                .operand(low, orders)
                .text(" AND ")
                .operand(high, orders)
                .text(")")
                .trait(Trait.REJECTS_NULL)
                .trait(Trait.COMPARISON, comparesPlainly(value, List.of(low, high)))
                .trait(Trait.ESTIMATED, mayFailOnStatistics(value, List.of(low, high)))
                .trait(
                        Trait.TOTAL,
                        comparable(value, Containers.comparedTypes(low))
                                && comparable(value, Containers.comparedTypes(high)))
                .build(SourceType.BOOLEAN, between.position());
    }

    /** The items are converted to one type. For a literal that happens while PostgreSQL plans, and else on demand. */
    private RexNode in(Expr.InList list) {
        String keywords = list.negated() ? "NOT IN" : "IN";
        RexNode value = expressions.bind(list.value());
        List<RexNode> items = expressions.bindAll(list.items());
        SourceType type = SourceType.of(value);
        boolean total = items.stream()
                .allMatch(item ->
                        (item instanceof Literal || Containers.isRow(item) || type.isSameAs(SourceType.of(item)))
                                && comparable(value, Containers.comparedTypes(item)));
        // Constants become one array. Any other item is compared by itself, with a copy of the value.
        long apart = items.stream()
                .filter(item -> Containers.isRow(item) || !Conditions.isConstant(item))
                .count();
        return SqlTemplate.named(keywords)
                .text("(")
                .operand(value, (int) Math.min(apart + 1, items.size()))
                .text(" " + keywords + " (")
                .operands(items)
                .text("))")
                .trait(Trait.COMPARISON, comparesPlainly(value, items))
                .trait(Trait.REJECTS_NULL)
                .trait(Trait.LIST)
                .trait(Trait.ESTIMATED, mayFailOnStatistics(value, items))
                .trait(Trait.TOTAL, total)
                .build(SourceType.BOOLEAN, list.position());
    }

    private RexNode quantified(Expr.Quantified quantified) {
        String symbol = quantified.symbol();
        String keywords = spelling(symbol, quantified.position()) + (quantified.all() ? " ALL" : " ANY");
        boolean comparison = COMPARISONS.contains(symbol);
        RexNode left = expressions.bind(quantified.left());
        SqlTemplate.Builder template = SqlTemplate.named(keywords)
                .trait(Trait.ESTIMATED, isEstimated(symbol, left))
                .text("(")
                .operand(left)
                .text(" " + keywords + " ");
        if (quantified.set() instanceof Expr.Subquery syntax) {
            SubqueryBinder.Subquery subquery = expressions.subqueries().rows(syntax);
            template.operand(subquery.value())
                    .trait(Trait.MEMBERSHIP, symbol.equals("=") && !quantified.all())
                    .trait(
                            Trait.ESTIMATED,
                            Collations.mayConflict(
                                    left,
                                    List.of(new RexInputRef(
                                            0, Iterables.getFirst(subquery.types(), SourceType.UNKNOWN)))))
                    .trait(Trait.TOTAL, comparison && comparable(left, subquery.types()));
        } else {
            RexNode array = expressions.bind(quantified.set());
            template.text("(")
                    .operand(array)
                    .text(")")
                    .trait(Trait.ESTIMATED, mayFailOnStatistics(left, List.of(array)))
                    .trait(Trait.COMPARISON, comparison && comparesPlainly(left, List.of(array)))
                    .trait(
                            Trait.TOTAL,
                            comparison
                                    && array instanceof Literal
                                    && SourceType.of(left).isOrdered());
        }
        return template.text(")").build(SourceType.BOOLEAN, quantified.position());
    }

    /** Whether no operand can be converted in a way that fails, which would be the comparison's failure and not its own. */
    private boolean comparesPlainly(RexNode value, List<RexNode> others) {
        Conversions conversions = rules.conversions;
        return others.stream().noneMatch(other -> conversions.mayFailToCompare(value, other))
                && !Collations.mayConflict(value, others);
    }

    private static boolean mayFailOnStatistics(RexNode value, List<RexNode> others) {
        return Containers.isStoredRow(value)
                || others.stream().anyMatch(Containers::isStoredRow)
                || Collations.mayConflict(value, others);
    }

    private static boolean comparable(RexNode left, List<SourceType> right) {
        List<SourceType> types = Containers.comparedTypes(left);
        boolean comparable = types.size() == right.size();
        for (int i = 0; comparable && i < types.size(); i++) {
            comparable = types.get(i).comparesWith(right.get(i));
        }
        return comparable;
    }

    private static Signatures.Outcome outcome(String symbol, RexNode left, RexNode right) {
        if (LIKES.containsKey(symbol)) {
            // LIKE reads a text where it is. ILIKE and a regular expression first make a wider copy of it.
            boolean fits = !symbol.endsWith("*") || BuiltInTypes.isShort(left);
            return new Signatures.Outcome(SourceType.BOOLEAN, fits && matchesSafely(left, right, Patterns::isSafeLike));
        } else if (symbol.equals("->>")
                && right instanceof Literal member
                && member.notation() == Literal.Notation.STRING
                && SourceType.of(left).hasShortMember(member.text())) {
            return new Signatures.Outcome(BuiltInTypes.asShort(SourceType.TEXT), true);
        }
        return REGEX_MATCHES.contains(symbol)
                        && BuiltInTypes.isShort(left)
                        && matchesSafely(left, right, Patterns::isSafeRegex)
                ? new Signatures.Outcome(SourceType.BOOLEAN, true)
                : Signatures.of(symbol, List.of(left, right));
    }

    private static boolean matchesSafely(RexNode value, RexNode pattern, Predicate<String> isSafe) {
        return SourceType.of(value).family() == Family.TEXT
                && pattern instanceof Literal literal
                && isSafe.test(literal.text());
    }

    /** An extension's {@code %} takes text, so that of numbers stays as it is. */
    private boolean isEstimated(String symbol, RexNode left) {
        return Allowlist.isEstimated(symbol)
                || (rules.allowlist().isExtra(symbol) && !SourceType.of(left).isAkinTo(SourceType.of(Family.EXACT)));
    }

    /** An allowed operator as it is sent. */
    private String spelling(String symbol, Position position) {
        if (!Allowlist.operators().contains(symbol) && !rules.allowlist().isExtra(symbol)) {
            throw Binder.error(
                    SqlState.UNKNOWN_FUNCTION, position, "operator " + symbol + " does not exist or is not allowed");
        }
        return LIKES.getOrDefault(symbol, symbol);
    }

    private static SqlTemplate.Builder infix(String spelling, RexNode left, RexNode right) {
        return SqlTemplate.named(spelling)
                .text("(")
                .operand(left)
                .text(" " + spelling + " ")
                .operand(right)
                .text(")");
    }

    private static SqlTemplate.Builder postfix(String spelling, RexNode operand) {
        return SqlTemplate.named(spelling).text("(").operand(operand).text(" " + spelling + ")");
    }
}
