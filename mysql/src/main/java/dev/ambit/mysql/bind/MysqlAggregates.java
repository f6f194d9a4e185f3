package dev.ambit.mysql.bind;

import com.google.common.base.Ascii;
import com.google.common.collect.Sets;
import dev.ambit.algebra.Algebra;
import dev.ambit.algebra.Literal;
import dev.ambit.algebra.SourceType;
import dev.ambit.algebra.Trait;
import dev.ambit.error.Position;
import dev.ambit.error.SqlState;
import dev.ambit.mysql.value.Magnitude;
import dev.ambit.mysql.value.MysqlTypes;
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
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.calcite.rel.RelFieldCollation;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.parser.SqlParserPos;

/** Binds calls of aggregates and window functions. */
record MysqlAggregates(MysqlRules rules, ExpressionBinder expressions) {
    /** No query counts further within its time limit. */
    static final int DIGITS_OF_COUNT = 14;

    /** Their results end at {@code group_concat_max_len}, with only a warning. */
    private static final Set<String> CUT = Set.of("group_concat", "json_arrayagg", "json_objectagg");

    private static final Set<String> STATISTICS =
            Set.of("std", "stddev", "stddev_pop", "stddev_samp", "variance", "var_pop", "var_samp");
    private static final Set<String> OTHER_AGGREGATES =
            Set.of("count", "sum", "avg", "min", "max", "bit_and", "bit_or", "bit_xor", "grouping");
    private static final Set<String> RANKS = Set.of("row_number", "rank", "dense_rank");
    private static final Set<String> OTHER_WINDOWS = Set.of(
            "lag",
            "lead",
            "first_value",
            "last_value",
            "nth_value",
            "ntile",
            "percent_rank",
            "cume_dist",
            "median",
            "percentile_cont",
            "percentile_disc");

    private static final Set<String> NAMES = Stream.of(CUT, STATISTICS, OTHER_AGGREGATES, RANKS, OTHER_WINDOWS)
            .flatMap(Set::stream)
            .collect(Collectors.toUnmodifiableSet());

    static Set<String> names() {
        return NAMES;
    }

    static boolean has(String name) {
        return NAMES.contains(name);
    }

    RexNode bind(String name, Expr.Call call) {
        Expr.Aggregation aggregation = call.aggregation();
        Window over = call.over();
        if (over == null && (RANKS.contains(name) || OTHER_WINDOWS.contains(name))) {
            throw Binder.error(
                    SqlState.SYNTAX, call.position(), "the window function " + name + " needs an OVER clause");
        }
        ExpressionBinder inside = over == null ? expressions.insideAggregate() : expressions;
        List<RexNode> operands = new ArrayList<>();
        String tail = "";
        for (Expr.Argument argument : call.arguments()) {
            if (argument.value() instanceof Expr.Phrase phrase && phrase.name().equals("tail")) {
                tail = phrase.pieces().get(0);
            } else if (argument.name() != null || argument.variadic()) {
                throw MysqlRules.notMysql(argument.value());
            } else {
                operands.add(
                        over == null
                                ? inside.bindPlain(argument.value(), "an aggregate's arguments")
                                : inside.bind(argument.value()));
            }
        }
        if (over != null) {
            return window(name, aggregation, operands, over, result(name, operands), call.position());
        }
        int arguments = operands.size();
        List<RelFieldCollation> order = new ArrayList<>();
        for (SortKey key : aggregation.order()) {
            order.add(key.on(operands.size()));
            operands.add(inside.bindPlain(key.value(), "an aggregate's order"));
        }
        Verdicts.Typed result = result(name, operands);
        AggregateTemplate.Style style = name.equals("grouping")
                ? AggregateTemplate.Style.GROUPING
                : aggregation.star() ? AggregateTemplate.Style.STAR : AggregateTemplate.Style.PLAIN;
        PendingAggregate.Shape shape = new PendingAggregate.Shape(
                Ascii.toUpperCase(name), style, aggregation.distinct(), arguments, order, false, result.traits(), tail);
        SqlParserPos place =
                new SqlParserPos(call.position().line(), call.position().column());
        return expressions
                .scope()
                .placeAggregate(
                        Algebra.call(place, result.type(), new PendingAggregate(shape), operands), call.position());
    }

    private RexNode window(
            String name,
            Expr.Aggregation aggregation,
            List<RexNode> arguments,
            Window over,
            Verdicts.Typed result,
            Position position) {
        SqlTemplate.Builder template = SqlTemplate.named(Ascii.toUpperCase(name))
                .text(Ascii.toUpperCase(name) + (aggregation.distinct() ? "(DISTINCT " : "("))
                .operands(arguments)
                .text(aggregation.star() ? "*)" : ")");
        if (!aggregation.order().isEmpty()) {
            if (!aggregation.withinGroup() || aggregation.order().size() > 1) {
                throw Binder.error(SqlState.UNSUPPORTED, position, "a window function's own ORDER BY is not supported");
            }
            SortKey key = aggregation.order().get(0);
            template.text(" WITHIN GROUP (ORDER BY ")
                    .operand(expressions.bind(key.value()))
                    .text(key.descending() ? " DESC)" : ")");
        }
        expressions.windows().append(template, over);
        // A frame by RANGE adds its offset to the sort key, which can overflow. A named window may have such a frame.
        boolean hasPlainFrame =
                over.base() == null && (over.frame() == null || over.frame().unit() == Window.Unit.ROWS);
        boolean isSafe = hasPlainFrame
                && !Verdicts.onPlain(rules.typesOf(template.operands())).isEmpty();
        return template.traits(isSafe ? result.traits() : Sets.intersection(result.traits(), Set.of(Trait.CUT)))
                .trait(Trait.WINDOW)
                .build(result.type(), position);
    }

    /** The operands include an aggregate's own sort keys. */
    private Verdicts.Typed result(String name, List<RexNode> operands) {
        List<SourceType> types = rules.typesOf(operands);
        SourceType first = types.isEmpty() ? SourceType.UNKNOWN : types.get(0);
        SourceType count = new Magnitude(Magnitude.Kind.NATURAL, DIGITS_OF_COUNT, 0).type();
        Set<Trait> ifPlain = Verdicts.onPlain(types).isEmpty() ? Verdicts.FAILS : Verdicts.QUIET;
        if (CUT.contains(name)) {
            return new Verdicts.Typed(
                    name.equals("group_concat") && !ifPlain.isEmpty() ? SourceType.TEXT : SourceType.UNKNOWN,
                    // An object's key must not be NULL.
                    ifPlain.isEmpty() || name.equals("json_objectagg")
                            ? Set.of(Trait.CUT)
                            : Sets.union(Verdicts.SAFE, Set.of(Trait.CUT)));
        } else if (RANKS.contains(name)
                || (name.equals("ntile")
                        && operands.size() == 1
                        && Literal.count(operands.get(0)).orElse(0) > 0)) {
            // MySQL's ranks have no sign, so that one minus another can fail.
            return new Verdicts.Typed(
                    new Magnitude(Magnitude.Kind.UNSIGNED, DIGITS_OF_COUNT, 0).type(), Verdicts.QUIET);
        }
        return switch (name) {
            case "count", "grouping" -> new Verdicts.Typed(count, ifPlain);
            case "percent_rank", "cume_dist" -> new Verdicts.Typed(MysqlTypes.DOUBLE, Verdicts.QUIET);
            case "sum" -> Verdicts.sum(first);
            case "avg" -> Verdicts.average(first);
            case "min", "max" -> new Verdicts.Typed(first, ifPlain);
            case "first_value", "last_value", "lag", "lead" ->
                types.size() == 1
                        ? new Verdicts.Typed(first, ifPlain)
                        : Verdicts.Typed.failing(types.size() == 2 ? first : SourceType.UNKNOWN);
            default -> Verdicts.Typed.failing(STATISTICS.contains(name) ? MysqlTypes.DOUBLE : SourceType.UNKNOWN);
        };
    }
}
