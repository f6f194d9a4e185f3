package dev.ambit.postgres.write;

import static java.util.Objects.requireNonNull;

import dev.ambit.algebra.Algebra;
import dev.ambit.algebra.Closure;
import dev.ambit.algebra.Literal;
import dev.ambit.algebra.Mask;
import dev.ambit.algebra.MaskFunction;
import dev.ambit.algebra.Operators;
import dev.ambit.algebra.OuterReference;
import dev.ambit.algebra.PolicyValue;
import dev.ambit.algebra.SourceType;
import dev.ambit.error.AmbitException;
import dev.ambit.error.Position;
import dev.ambit.error.SqlState;
import dev.ambit.postgres.Quoting;
import dev.ambit.postgres.form.Form;
import dev.ambit.postgres.form.SuppliedMap;
import java.util.ArrayList;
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
final class ExpressionWriter {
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
        } else if (MaskFunction.maskOf(value) != null || Form.isNamed(value, Form.WHOLE_ROW)) {
            return new Item(Item.Kind.OPTIONAL, write(value, input));
        }
        return new Item(value instanceof Literal ? Item.Kind.LITERAL : Item.Kind.COMPUTED, write(value, input));
    }

    /** The column of the input, or of a query around it, that an expression is; else null. */
    @Nullable
    Item column(RexNode value, List<Item> input) {
        OuterReference outer = OuterReference.of(value);
        if (outer != null) {
            return requireNonNull(variables.get(outer.variable())).get(outer.field());
        }
        return value instanceof RexInputRef column ? input.get(column.getIndex()) : null;
    }

    List<Sql> writeAll(List<RexNode> expressions, List<Item> input) {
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
            return located(Sql.text(literal(literal)), literal.getParserPosition());
        } else if (expression instanceof PolicyValue value) {
            return out -> out.append(new Placeholder.Value(value));
        } else if (expression instanceof RexDynamicParam parameter) {
            return out -> out.append(new Placeholder.Parameter(parameter.getIndex() + 1));
        } else if (expression instanceof RexLiteral && (expression.isAlwaysTrue() || expression.isAlwaysFalse())) {
            return Sql.text(expression.isAlwaysTrue() ? "TRUE" : "FALSE");
        } else if (expression instanceof RexCall call) {
            return call.getOperator() instanceof Form form ? form(form, call, input) : call(call, input);
        }
        throw unknown(expression.getKind());
    }

    static String literal(Literal literal) {
        String text = literal.text();
        return switch (literal.notation()) {
            case NUMBER -> text.startsWith("-") ? "(" + text + ")" : text;
            case STRING -> Quoting.string(text);
            case BITS -> text.charAt(0) + "'" + text.substring(1).replaceAll("[^0-9A-Za-z]", "?") + "'";
            case KEYWORD -> text;
        };
    }

    /** The planner never folds a subquery, so it cannot see through this to a column and its statistics. */
    static Sql opaque(Sql value) {
        return Sql.format("(CASE WHEN (SELECT TRUE) THEN % END)", value);
    }

    static Sql located(Sql sql, SqlParserPos position) {
        return position.getLineNum() == 0
                ? sql
                : out -> out.append(sql, new Position(position.getLineNum(), position.getColumnNum()));
    }

    private Sql form(Form form, RexCall call, List<Item> input) {
        List<Sql> operands = writeAll(call.getOperands(), input);
        List<String> pieces = form.pieces();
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
        if (subquery != null) {
            Closure.outerValues(call).forEach((variable, value) -> define(variable, List.of(item(value, input))));
            return subquery(subquery, input);
        } else if (mask != null) {
            return mask(mask, call, input);
        } else if (call.isA(SqlKind.AND) && Algebra.conjuncts(call).size() == 1) {
            return write(Algebra.conjuncts(call).get(0), input);
        } else if (Operators.isCall(call, Operators.POLICY)) {
            return policy(call.getOperands().get(0), input);
        } else if (call.getOperator() instanceof SuppliedMap map) {
            Narrowing.Values arguments =
                    writer.narrowing.valuesOf(call.getOperands().get(0), value -> column(value, input));
            return out -> out.appendSupplied("jsonb", map.entries().json(arguments.get()));
        }
        List<Sql> operands = writeAll(call.getOperands(), input);
        if (Operators.isCall(call, Operators.MEMBER)) {
            return Sql.format("(% = ANY (%))", operands.get(0), operands.get(1));
        } else if (Operators.isCall(call, Operators.COMPUTED)) {
            return operands.get(0);
        } else if (Operators.isCall(call, Operators.OPAQUE)) {
            return opaque(operands.get(0));
        } else if (Operators.isCall(call, Operators.UNLESS)) {
            return Sql.format("(CASE WHEN % THEN 0 ELSE num_nulls(%) END)", operands.get(0), operands.get(1));
        } else if (Operators.isCall(call, Operators.COMMON)) {
            Sql tested = Sql.text(SourceType.of(call).name());
            return Sql.format("ARRAY[CAST(NULL AS %), %]", tested, Sql.join(", ", operands));
        }
        return switch (call.getKind()) {
            case AND, OR -> Sql.format("(%)", Sql.join(" " + call.getKind() + " ", operands));
            case EQUALS -> Sql.format("(%)", Sql.join(" = ", operands));
            case NOT -> Sql.format("(NOT %)", operands.get(0));
            case IS_TRUE -> Sql.format("(% IS TRUE)", operands.get(0));
            default -> throw unknown(call.getOperator());
        };
    }

    private Sql mask(Mask mask, RexCall call, List<Item> input) {
        RexNode value = call.getOperands().get(0);
        RexNode owner = MaskFunction.ownerOf(call);
        // A column that the mask does not read is not named at all, so the account needs no right to read it.
        Sql column = mask.readsValue() || owner != null ? write(value, input) : Sql.text("NULL");
        Sql masked = MaskWriter.write(mask, column, SourceType.of(value));
        if (owner != null) {
            Sql isOwn = Sql.format(
                    "% = %",
                    write(owner, input),
                    write(call.getOperands().get(call.getOperands().size() - 1), input));
            masked = MaskWriter.clearFor(isOwn, mask, column, SourceType.of(value), masked);
        }
        return MaskWriter.collated(masked, SourceType.of(value));
    }

    /** A policy's text is not the caller's, so an error in it gets no position in their query. */
    private Sql policy(RexNode condition, List<Item> input) {
        Sql text = write(condition, input);
        return out -> out.append(text, null);
    }

    private Sql subquery(RexSubQuery subquery, List<Item> input) {
        Block block = writer.block(subquery.rel);
        return switch (subquery.getKind()) {
            case EXISTS -> Sql.format("(EXISTS (%))", block.essential());
            case SCALAR_QUERY, MULTISET_QUERY_CONSTRUCTOR -> Sql.format("(%)", block.complete());
            case ARRAY_QUERY_CONSTRUCTOR -> Sql.format("ARRAY(%)", block.complete());
            case IN -> Sql.format("(% IN (%))", write(subquery.getOperands().get(0), input), block.complete());
            default -> throw unknown(subquery.getKind());
        };
    }

    private static AmbitException unknown(Object what) {
        return new AmbitException(SqlState.INTERNAL, "cannot write " + what);
    }
}
