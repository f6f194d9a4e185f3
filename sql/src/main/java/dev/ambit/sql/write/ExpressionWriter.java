package dev.ambit.sql.write;

import static java.util.Objects.requireNonNull;

import dev.ambit.algebra.Algebra;
import dev.ambit.algebra.Barrier;
import dev.ambit.algebra.Closure;
import dev.ambit.algebra.Literal;
import dev.ambit.algebra.Mask;
import dev.ambit.algebra.MaskFunction;
import dev.ambit.algebra.ModelExpression;
import dev.ambit.algebra.Operators;
import dev.ambit.algebra.OuterReference;
import dev.ambit.algebra.Plans;
import dev.ambit.algebra.PolicyValue;
import dev.ambit.algebra.SourceType;
import dev.ambit.error.AmbitException;
import dev.ambit.error.Position;
import dev.ambit.error.SqlState;
import dev.ambit.sql.template.SqlTemplate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.calcite.rel.core.CorrelationId;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexDynamicParam;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexSubQuery;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.jspecify.annotations.Nullable;

/** Writes expressions. What it does not know, it refuses. */
public final class ExpressionWriter {
    private final Writer writer;
    private final Map<CorrelationId, List<Item>> variables = new HashMap<>();

    ExpressionWriter(Writer writer) {
        this.writer = writer;
    }

    /** Says which columns a correlation variable stands for, in what is written next. */
    void define(CorrelationId variable, List<Item> fields) {
        variables.put(variable, fields);
    }

    /** An expression as a column of a block whose input has the given columns. */
    Item item(RexNode value, List<Item> input) {
        if (value instanceof RexInputRef column) {
            return input.get(column.getIndex());
        } else if (Operators.isCall(value, Operators.COMPUTED)) {
            return item(((RexCall) value).getOperands().get(0), input);
        } else if (MaskFunction.maskOf(value) != null
                || ModelExpression.of(value) != null
                || SqlTemplate.isNamed(value, SqlTemplate.WHOLE_ROW)) {
            return new Item(Item.Kind.OPTIONAL, write(value, input));
        }
        return new Item(value instanceof Literal ? Item.Kind.LITERAL : Item.Kind.COMPUTED, write(value, input));
    }

    /** The column of the input, or of a query around it, that an expression is; else null. */
    @Nullable
    public Item column(RexNode value, List<Item> input) {
        OuterReference outer = OuterReference.of(value);
        if (outer != null) {
            return requireNonNull(variables.get(outer.variable())).get(outer.field());
        }
        return value instanceof RexInputRef column ? input.get(column.getIndex()) : null;
    }

    public List<Sql> writeAll(List<RexNode> expressions, List<Item> input) {
        List<Sql> written = new ArrayList<>(expressions.size());
        for (RexNode expression : expressions) {
            written.add(write(expression, input));
        }
        return written;
    }

    Sql write(RexNode expression, List<Item> input) {
        Item column = column(expression, input);
        if (column != null) {
            return column.use();
        } else if (expression instanceof Literal literal) {
            return located(Sql.text(writer.renderer.literal(literal)), literal.getParserPosition());
        } else if (expression instanceof PolicyValue value) {
            return out -> out.append(new Placeholder.Value(value));
        } else if (expression instanceof RexDynamicParam parameter) {
            return out -> out.append(new Placeholder.Parameter(parameter.getIndex() + 1));
        } else if (expression instanceof RexLiteral && (expression.isAlwaysTrue() || expression.isAlwaysFalse())) {
            return Sql.text(expression.isAlwaysTrue() ? "TRUE" : "FALSE");
        } else if (expression instanceof RexCall call) {
            return call.getOperator() instanceof SqlTemplate template
                    ? template(template, call, input)
                    : call(call, input);
        }
        throw unknown(expression.getKind());
    }

    static Sql located(Sql sql, SqlParserPos position) {
        return position.getLineNum() == 0
                ? sql
                : out -> out.append(sql, new Position(position.getLineNum(), position.getColumnNum()));
    }

    private Sql template(SqlTemplate template, RexCall call, List<Item> input) {
        List<Sql> operands = writeAll(call.getOperands(), input);
        List<String> pieces = template.pieces();
        Sql text = out -> {
            for (int i = 0; i < operands.size(); i++) {
                out.append(pieces.get(i));
                operands.get(i).writeTo(out);
            }
            out.append(pieces.get(operands.size()));
        };
        return located(text, call.getParserPosition());
    }

    private Sql call(RexCall call, List<Item> input) {
        RexSubQuery subquery = Closure.subquery(call);
        Mask mask = MaskFunction.maskOf(call);
        ModelExpression model = ModelExpression.of(call);
        if (subquery != null) {
            Closure.outerValues(call).forEach((variable, value) -> define(variable, List.of(item(value, input))));
            return subquery(subquery, input);
        } else if (mask != null) {
            return writer.renderer.asColumn(mask(mask, call, input), SourceType.of(call));
        } else if (model != null) {
            return write(model.body(), storedRow(model, call, input));
        } else if (Operators.isCall(call, Operators.ONLY_WHERE)) {
            RexNode value = call.getOperands().get(1);
            Sql shown = Sql.format(
                    "(CASE WHEN % THEN % END)", write(call.getOperands().get(0), input), write(value, input));
            return value instanceof RexCall ? writer.renderer.asColumn(shown, SourceType.of(value)) : shown;
        } else if (Operators.isCall(call, Operators.AS_TEXT)) {
            return text(call.getOperands().get(0), input);
        } else if (call.isA(SqlKind.AND) && Algebra.conjuncts(call).size() == 1) {
            return write(Algebra.conjuncts(call).get(0), input);
        } else if (Operators.isCall(call, Operators.POLICY)) {
            return ofPolicy(write(call.getOperands().get(0), input));
        } else if (Operators.isCall(call, Operators.JOINED)) {
            return Sql.text("TRUE");
        } else if (Operators.isCall(call, Operators.COMPUTED)) {
            return write(call.getOperands().get(0), input);
        }
        return switch (call.getKind()) {
            case AND, OR ->
                Sql.format("(%)", Sql.join(" " + call.getKind() + " ", writeAll(call.getOperands(), input)));
            case EQUALS ->
                writer.renderer
                        .clauses()
                        .owned(
                                write(call.getOperands().get(0), input),
                                SourceType.of(call.getOperands().get(0)),
                                write(call.getOperands().get(1), input));
            case NOT -> Sql.format("(NOT %)", write(call.getOperands().get(0), input));
            case IS_TRUE ->
                writer.renderer.clauses().isTrue(write(call.getOperands().get(0), input));
            default -> writer.renderer.operator(call, input);
        };
    }

    private Sql mask(Mask mask, RexCall call, List<Item> input) {
        RexNode value = call.getOperands().get(0);
        RexNode condition = MaskFunction.conditionOf(call);
        Sql clearWhere = condition == null ? null : write(condition, input);
        if (mask instanceof Mask.Sql) {
            RexNode expression = MaskFunction.expressionOf(call);
            Sql masked = ofPolicy(write(expression, input));
            if (clearWhere == null) {
                return Sql.format("(%)", masked);
            }
            boolean isText = Operators.isCall(expression, Operators.AS_TEXT);
            Sql either = Sql.format(
                    "(CASE WHEN % THEN % ELSE % END)",
                    clearWhere, isText ? text(value, input) : write(value, input), masked);
            return isText ? writer.renderer.collated(either, SourceType.of(value)) : either;
        }
        // A column that the mask does not read is not named at all, so the account needs no right to read it.
        Sql column = mask.readsValue() || clearWhere != null ? write(value, input) : Sql.text("NULL");
        return writer.renderer.mask(mask, column, SourceType.of(value), clearWhere);
    }

    private Sql text(RexNode value, List<Item> input) {
        return writer.renderer.text(write(value, input), SourceType.of(value));
    }

    /** The row that the body of a model's expression reads: each of the call's operands, at its column's place. */
    private List<Item> storedRow(ModelExpression model, RexCall call, List<Item> input) {
        List<Item> row = new ArrayList<>();
        for (int i = 0; i < model.columns().size(); i++) {
            Item operand = item(call.getOperands().get(i), input);
            // The body reads none of the places in between.
            row.addAll(Collections.nCopies(model.columns().get(i) + 1 - row.size(), operand));
        }
        return row;
    }

    /** Marks a policy's text, which may name hidden columns, and is never shown to the caller. */
    static Sql ofPolicy(Sql text) {
        return out -> out.append(text, null);
    }

    private Sql subquery(RexSubQuery subquery, List<Item> input) {
        // A subquery that gives one value for each outer row is a fence of its own, where a fence cannot read that row.
        boolean fencesItself = subquery.isA(SqlKind.SCALAR_QUERY)
                && subquery.rel instanceof Barrier
                && !writer.renderer.fencesReadOuterRows()
                && Plans.readsOuterRow(subquery);
        Block block = writer.block(fencesItself ? subquery.rel.getInput(0) : subquery.rel);
        if (subquery.isA(SqlKind.IN) || subquery.isA(SqlKind.MULTISET_QUERY_CONSTRUCTOR)) {
            block.afterFrom = writer.renderer.clauses().afterFromOfComparedRows(subquery.rel);
        }
        return switch (subquery.getKind()) {
            case EXISTS -> Sql.format("(EXISTS (%))", block.essential());
            case SCALAR_QUERY, MULTISET_QUERY_CONSTRUCTOR -> Sql.format("(%)", block.complete());
            case ARRAY_QUERY_CONSTRUCTOR -> Sql.format("ARRAY(%)", block.complete());
            case IN ->
                writer.renderer
                        .clauses()
                        .follows(
                                write(subquery.getOperands().get(0), input),
                                SourceType.of(subquery.getOperands().get(0)),
                                block,
                                Algebra.columnType(subquery.rel, 0));
            default -> throw unknown(subquery.getKind());
        };
    }

    public static AmbitException unknown(Object what) {
        return new AmbitException(SqlState.INTERNAL, "cannot write " + what);
    }
}
