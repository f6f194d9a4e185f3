package dev.ambit.trino.bind;

import dev.ambit.algebra.Algebra;
import dev.ambit.algebra.Plans;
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
import dev.ambit.trino.value.Moment;
import dev.ambit.trino.value.TrinoTypes;
import dev.ambit.trino.value.ValueMarks;
import java.util.List;
import java.util.stream.Stream;
import org.apache.calcite.rex.RexFieldAccess;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexSubQuery;

/** Binds comparisons. A safe one goes inside a fence, where it prunes partitions. */
record TrinoComparisons(TrinoRules rules, ExpressionBinder expressions) {
    RexNode compare(String symbol, RexNode left, RexNode right, Position position) {
        List<RexNode> sides = aligned(List.of(left, right), position);
        SqlTemplate.Builder template = SqlTemplate.named(symbol)
                .text("(")
                .operand(sides.get(0))
                .text(" " + symbol + " ")
                .operand(sides.get(1))
                .text(")");
        return build(template.trait(Trait.EQUALITY, symbol.equals("=")), rules.typesOf(sides), position);
    }

    RexNode between(Expr.Between between) {
        List<RexNode> values = aligned(
                expressions.bindAll(List.of(between.value(), between.low(), between.high())), between.position());
        SqlTemplate.Builder template = SqlTemplate.named("BETWEEN")
                .text("(")
                .operand(values.get(0))
                .text(between.negated() ? " NOT BETWEEN " : " BETWEEN ")
                .operand(values.get(1))
                .text(" AND ")
                .operand(values.get(2))
                .text(")");
        return build(template, rules.typesOf(values), between.position());
    }

    /** In a policy, an item may be one of the caller's lists. */
    RexNode inList(Expr.InList in) {
        RexNode value = expressions.bind(in.value());
        List<RexNode> items = expressions.bindAll(in.items());
        if (items.stream().noneMatch(PolicyValue.class::isInstance)) {
            List<RexNode> all =
                    aligned(Stream.concat(Stream.of(value), items.stream()).toList(), in.position());
            return build(
                    inTemplate(all.get(0), in.negated())
                            .operands(all.subList(1, all.size()))
                            .text("))"),
                    rules.typesOf(all),
                    in.position());
        }
        List<RexNode> tests = items.stream()
                .map(item -> item instanceof PolicyValue
                        ? among(value, item, in.position())
                        : compare("=", value, item, in.position()))
                .toList();
        RexNode any = tests.size() == 1 ? tests.get(0) : Algebra.junction(false, tests);
        return in.negated() ? TrinoOperations.not(any) : any;
    }

    /** A policy may also write {@code = ANY(:list)}, as it does on other databases. */
    RexNode quantified(Expr.Quantified test) {
        boolean isIn = test.symbol().equals("=") && !test.all();
        boolean isNotIn = test.symbol().equals("<>") && test.all();
        if (test.set() instanceof Expr.PolicyParameter && (isIn || isNotIn)) {
            return inList(new Expr.InList(test.left(), List.of(test.set()), isNotIn, test.position()));
        }
        if (!(test.set() instanceof Expr.Subquery syntax)) {
            throw Binder.error(SqlState.SYNTAX, test.position(), "ANY and ALL take a subquery")
                    .withHint("For an array, write contains(array, value).");
        }
        RexNode left = expressions.bind(test.left());
        SubqueryBinder.Subquery rows = expressions.subqueries().rows(syntax);
        RexNode value = left instanceof PolicyValue ? marked(left, rows.types().get(0), test.position()) : left;
        String words = isIn ? "IN" : isNotIn ? "NOT IN" : test.symbol() + (test.all() ? " ALL" : " ANY");
        SqlTemplate.Builder template = SqlTemplate.named(words)
                .text("(")
                .operand(value)
                .text(" " + words + " ")
                .operand(rows.value())
                .text(")");
        boolean isSafe = rows.types().size() == 1
                && Typing.compare(List.of(rules.typeOf(value), rows.types().get(0)));
        return new Typing(SourceType.BOOLEAN, isSafe).build(template, test.position());
    }

    /** The value, which is sent as one of this type. */
    static RexNode marked(RexNode value, SourceType type, Position position) {
        return ValueMarks.forOne(type)
                .map(mark -> Typing.safe(type)
                        .build(SqlTemplate.named("TYPED").operand(value).text(mark), position))
                .orElse(value);
    }

    private RexNode among(RexNode given, RexNode list, Position position) {
        RexNode value = given instanceof PolicyValue ? marked(given, TrinoTypes.VARCHAR, position) : given;
        SourceType type = rules.typeOf(value);
        return new Typing(SourceType.BOOLEAN, type.isOrdered())
                .build(inTemplate(value, false).operand(list).text(ValueMarks.forList(type) + "))"), position);
    }

    private static SqlTemplate.Builder inTemplate(RexNode value, boolean negated) {
        return SqlTemplate.named("IN").text("(").operand(value).text(negated ? " NOT IN (" : " IN (");
    }

    private static RexNode build(SqlTemplate.Builder template, List<SourceType> types, Position position) {
        boolean isSafe = Typing.compare(types);
        return new Typing(SourceType.BOOLEAN, isSafe).build(template.trait(Trait.COMPARISON, isSafe), position);
    }

    /** Gives the other operands the type of the first that is not a constant, where that changes no answer. */
    private List<RexNode> aligned(List<RexNode> operands, Position position) {
        List<RexNode> typed = operands.stream()
                .filter(operand -> !(operand instanceof PolicyValue))
                .toList();
        SourceType type = typed.stream()
                .filter(operand -> !isFixed(operand))
                .findFirst()
                .or(() -> typed.stream().findFirst())
                .map(rules::typeOf)
                .orElse(TrinoTypes.VARCHAR);
        return operands.stream()
                .map(operand -> operand instanceof PolicyValue
                        ? marked(operand, type, position)
                        : isFixed(operand) ? asMoment(operand, type, position) : operand)
                .toList();
    }

    /**
     * Spells out the conversion of a constant time, so that the gate can evaluate it. Trino would convert a column of local times to the type
     * of {@code now()}, which can overflow. In a zone whose offset never changes, to convert the constant gives the same answer.
     */
    private RexNode asMoment(RexNode constant, SourceType column, Position position) {
        Moment from = Moment.of(rules.typeOf(constant)).orElse(null);
        Moment to = Moment.of(column).orElse(null);
        if (from == null || to == null || from.kind() == to.kind() || to.kind() == Moment.Kind.DATE) {
            return constant;
        }
        boolean losesZone = from.kind() == Moment.Kind.ZONED;
        if (losesZone && !rules.server().hasFixedOffset()) {
            return constant;
        }
        SourceType type = to.asFineAs(from.precision()).type();
        return SqlTemplate.named("CAST")
                .text(losesZone ? "CAST(at_timezone(" : "CAST(")
                .operand(constant)
                .text((losesZone ? ", current_timezone())" : "") + " AS " + type.name() + ")")
                .build(type, position);
    }

    private static boolean isFixed(RexNode operand) {
        return !Plans.contains(
                operand,
                part -> part instanceof RexInputRef || part instanceof RexFieldAccess || part instanceof RexSubQuery);
    }
}
