package dev.ambit.trino.bind;

import com.google.common.base.Ascii;
import com.google.common.collect.Sets;
import dev.ambit.algebra.Algebra;
import dev.ambit.algebra.Family;
import dev.ambit.algebra.SourceType;
import dev.ambit.algebra.Trait;
import dev.ambit.error.SqlState;
import dev.ambit.sql.bind.Binder;
import dev.ambit.sql.bind.ExpressionBinder;
import dev.ambit.sql.bind.PendingAggregate;
import dev.ambit.sql.syntax.Expr;
import dev.ambit.sql.syntax.SortKey;
import dev.ambit.sql.syntax.Window;
import dev.ambit.sql.template.AggregateTemplate;
import dev.ambit.sql.template.SqlTemplate;
import dev.ambit.trino.grammar.TrinoForms;
import dev.ambit.trino.value.Digits;
import dev.ambit.trino.value.TrinoTypes;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.apache.calcite.rel.RelFieldCollation;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.parser.SqlParserPos;

/** Binds calls of aggregates and window functions. */
record TrinoAggregates(TrinoRules rules, ExpressionBinder expressions) {
    private static final Set<String> RANKS = Set.of("row_number", "rank", "dense_rank");
    private static final Set<String> WINDOWS = Sets.union(
            RANKS,
            Set.of("cume_dist", "percent_rank", "ntile", "lag", "lead", "first_value", "last_value", "nth_value"));
    private static final Set<String> STATISTICS =
            Set.of("stddev", "stddev_pop", "stddev_samp", "variance", "var_pop", "var_samp", "kurtosis", "skewness");
    private static final Set<String> OTHERS = Set.of(
            "any_value",
            "approx_distinct",
            "approx_most_frequent",
            "approx_percentile",
            "approx_set",
            "arbitrary",
            "array_agg",
            "avg",
            "bitwise_and_agg",
            "bitwise_or_agg",
            "bitwise_xor_agg",
            "bool_and",
            "bool_or",
            "checksum",
            "corr",
            "count",
            "count_if",
            "covar_pop",
            "covar_samp",
            "every",
            "geometric_mean",
            "grouping",
            "histogram",
            "listagg",
            "make_set_digest",
            "map_agg",
            "map_union",
            "max",
            "max_by",
            "merge",
            "merge_set_digest",
            "min",
            "min_by",
            "multimap_agg",
            "numeric_histogram",
            "qdigest_agg",
            "reduce_agg",
            "regr_intercept",
            "regr_slope",
            "sum",
            "tdigest_agg");

    static final Set<String> NAMES =
            Sets.union(WINDOWS, Sets.union(STATISTICS, OTHERS)).immutableCopy();

    RexNode bind(String name, Expr.Call call) {
        Expr.Aggregation aggregation = call.aggregation();
        Window over = call.over();
        if (over == null && WINDOWS.contains(name)) {
            throw Binder.error(
                    SqlState.WRONG_KIND, call.position(), "the window function " + name + " needs an OVER clause");
        } else if (aggregation.withinGroup() && !name.equals("listagg")) {
            throw Binder.error(SqlState.SYNTAX, call.position(), "only LISTAGG takes WITHIN GROUP");
        }
        Function<Expr, RexNode> operand = over == null
                ? value -> expressions.insideAggregate().bindPlain(value, "an aggregate's arguments")
                : expressions::bind;
        List<RexNode> operands = new ArrayList<>();
        String tail = "";
        for (Expr value : TrinoCalls.values(call)) {
            if (value instanceof Expr.Phrase phrase && phrase.name().equals(TrinoForms.TAIL)) {
                tail = phrase.pieces().get(0);
            } else {
                operands.add(operand.apply(value));
            }
        }
        Typing typing = typing(name, operands).onlyIf(aggregation.order().isEmpty());
        if (over != null) {
            return window(name, call, operands, tail, typing, over);
        }
        int arguments = operands.size();
        List<RelFieldCollation> order = new ArrayList<>();
        for (SortKey key : aggregation.order()) {
            order.add(key.on(operands.size()));
            operands.add(operand.apply(key.value()));
        }
        Optional.ofNullable(aggregation.filter()).map(operand).ifPresent(operands::add);
        PendingAggregate.Shape shape = new PendingAggregate.Shape(
                name,
                style(name, aggregation),
                aggregation.distinct(),
                arguments,
                order,
                aggregation.filter() != null,
                typing.isSafe() ? Set.of(Trait.TOTAL) : Set.of(),
                tail);
        SqlParserPos place =
                new SqlParserPos(call.position().line(), call.position().column());
        return expressions
                .scope()
                .placeAggregate(
                        Algebra.call(place, typing.type(), new PendingAggregate(shape), operands), call.position());
    }

    private static AggregateTemplate.Style style(String name, Expr.Aggregation aggregation) {
        if (name.equals("grouping")) {
            return AggregateTemplate.Style.GROUPING;
        }
        return aggregation.withinGroup()
                ? AggregateTemplate.Style.WITHIN_GROUP
                : aggregation.star() ? AggregateTemplate.Style.STAR : AggregateTemplate.Style.PLAIN;
    }

    private RexNode window(
            String name, Expr.Call call, List<RexNode> arguments, String nullTreatment, Typing typing, Window over) {
        Expr.Aggregation aggregation = call.aggregation();
        SqlTemplate.Builder template = SqlTemplate.named(Ascii.toUpperCase(name))
                .text(name + (aggregation.distinct() ? "(DISTINCT " : "("))
                .operands(arguments);
        expressions.windows().appendOrder(template, aggregation.order());
        template.text(aggregation.star() ? "*)" : ")");
        if (aggregation.filter() != null) {
            template.text(" FILTER (WHERE ")
                    .operand(expressions.bind(aggregation.filter()))
                    .text(")");
        }
        expressions.windows().append(template.text(nullTreatment), over);
        // A named window may have a frame too. An offset can be negative, and one by RANGE is added to the sort key.
        Window.Frame frame = over.frame();
        boolean hasPlainFrame = over.base() == null
                && (frame == null || (isPlain(frame.start(), frame) && isPlain(frame.end(), frame)));
        return typing.onlyIf(hasPlainFrame && Typing.arePlain(rules.typesOf(template.operands())))
                .build(template.trait(Trait.WINDOW), call.position());
    }

    private static boolean isPlain(Window.Bound bound, Window.Frame frame) {
        return bound.offset() == null
                || (frame.unit() == Window.Unit.ROWS
                        && bound.offset() instanceof Expr.Constant rows
                        && rows.text().matches("[0-9]{1,6}"));
    }

    private Typing typing(String name, List<RexNode> operands) {
        List<SourceType> types = rules.typesOf(operands);
        SourceType first = types.isEmpty() ? SourceType.UNKNOWN : types.get(0);
        Typing typing = switch (name) {
            case "count", "count_if", "grouping", "row_number", "rank", "dense_rank" ->
                Typing.safe(
                        name.equals("grouping") ? SourceType.of(Family.EXACT) : Digits.bigint(Typing.DIGITS_OF_COUNT));
            case "cume_dist", "percent_rank" -> Typing.safe(TrinoTypes.DOUBLE);
            case "bool_and", "bool_or", "every" -> Typing.safe(SourceType.BOOLEAN);
            case "sum" -> Typing.sum(first);
            case "avg" -> Typing.average(first);
            case "min", "max", "any_value", "arbitrary", "first_value", "last_value" ->
                types.size() == 1 ? Typing.safe(first) : Typing.UNKNOWN;
            case "min_by", "max_by" -> types.size() == 2 ? Typing.safe(first) : Typing.UNKNOWN;
            case "lag", "lead", "nth_value" -> types.size() > 2 ? Typing.UNKNOWN : new Typing(first, types.size() == 1);
            case "approx_distinct", "ntile" -> Typing.failing(TrinoTypes.BIGINT);
            case "listagg" -> Typing.failing(TrinoTypes.VARCHAR);
            case "array_agg" -> Typing.failing(TrinoContainers.arrayOf(first));
            default -> STATISTICS.contains(name) ? Typing.safe(TrinoTypes.DOUBLE) : Typing.UNKNOWN;
        };
        return typing.onlyIf(Typing.arePlain(types));
    }
}
