package dev.ambit.trino.bind;

import com.google.common.base.Ascii;
import com.google.common.base.Splitter;
import dev.ambit.algebra.Family;
import dev.ambit.algebra.Literal;
import dev.ambit.algebra.PolicyValue;
import dev.ambit.algebra.SourceType;
import dev.ambit.sql.bind.ExpressionBinder;
import dev.ambit.sql.syntax.Expr;
import dev.ambit.sql.template.SqlTemplate;
import dev.ambit.trino.value.Moment;
import dev.ambit.trino.value.TrinoTypes;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.rex.RexNode;

/** Binds the forms that the grammar has spelled out: casts, typed literals, {@code LIKE} and the like. */
record TrinoPhraseBinder(TrinoRules rules, ExpressionBinder expressions) {
    RexNode bind(Expr.Phrase phrase) {
        List<String> words = Splitter.on(' ').limit(2).splitToList(phrase.name());
        List<RexNode> operands = new ArrayList<>(expressions.bindAll(phrase.operands()));
        operands.replaceAll(operand -> operand instanceof PolicyValue
                ? TrinoComparisons.marked(operand, TrinoTypes.VARCHAR, phrase.position())
                : operand);
        SqlTemplate.Builder template =
                SqlTemplate.named(Ascii.toUpperCase(words.get(0))).between(phrase.pieces(), operands);
        return typing(words.get(0), words.get(words.size() - 1), phrase.pieces().get(0), operands)
                .build(template, phrase.position());
    }

    /** {@code typeName} is that of a cast or a literal, and {@code start} the text before the first operand. */
    private Typing typing(String form, String typeName, String start, List<RexNode> operands) {
        List<SourceType> types = rules.typesOf(operands);
        return switch (form) {
            case "literal" -> Typing.safe(TrinoTypes.ofLiteral(typeName, start));
            case "interval" -> Typing.safe(SourceType.of(Family.INTERVAL));
            case "clock" -> Typing.safe(clock(start));
            case "cast" -> Typing.cast(types.get(0), TrinoTypes.named(typeName));
            case "try_cast" -> Typing.tryCast(types.get(0), TrinoTypes.named(typeName));
            case "like" -> new Typing(SourceType.BOOLEAN, operands.size() == 2 && isPlainPattern(operands.get(1)));
            case "extract" -> extracted(start.replaceAll(".*\\(| .*", ""), types);
            case "trim" -> new Typing(SourceType.of(Family.TEXT), types.size() == 1);
            case "position" -> Typing.failing(TrinoTypes.BIGINT);
            case "normalize" -> Typing.failing(TrinoTypes.VARCHAR);
            case "json_exists" -> Typing.failing(SourceType.BOOLEAN);
            case "at" ->
                Typing.failing(Moment.of(types.get(0))
                        .map(moment -> new Moment(Moment.Kind.ZONED, moment.precision()).type())
                        .orElse(SourceType.UNKNOWN));
            default -> Typing.UNKNOWN;
        };
    }

    /** A connector may pass the pattern on to its database, and PostgreSQL fails on a backslash at the end. */
    private static boolean isPlainPattern(RexNode pattern) {
        return pattern instanceof Literal literal && !literal.text().contains("\\");
    }

    /** Each field is also a function. */
    private static Typing extracted(String field, List<SourceType> types) {
        TrinoFunction function = TrinoFunction.ALL.get(field);
        return function != null && function.result().matches("small|large")
                ? function.on(types)
                : Typing.failing(TrinoTypes.BIGINT);
    }

    private static SourceType clock(String text) {
        return TrinoTypes.named(text.replaceFirst("^local", "")
                .replaceFirst("^current_date", "date")
                .replaceFirst("^current_(.*)", "$1 with time zone"));
    }
}
