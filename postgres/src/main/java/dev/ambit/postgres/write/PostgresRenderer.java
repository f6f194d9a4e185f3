package dev.ambit.postgres.write;

import com.google.common.collect.Lists;
import dev.ambit.algebra.Literal;
import dev.ambit.algebra.Mask;
import dev.ambit.algebra.Operators;
import dev.ambit.algebra.SourceType;
import dev.ambit.postgres.grammar.Quoting;
import dev.ambit.postgres.system.SuppliedMap;
import dev.ambit.postgres.system.SuppliedTable;
import dev.ambit.sql.write.Block;
import dev.ambit.sql.write.ExpressionWriter;
import dev.ambit.sql.write.Item;
import dev.ambit.sql.write.Renderer;
import dev.ambit.sql.write.Sql;
import dev.ambit.sql.write.Writer;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.TableFunctionScan;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/** Spells one statement for PostgreSQL. */
public final class PostgresRenderer implements Renderer {
    /** No function takes more arguments. */
    private static final int MAX_ARGUMENTS = 100;

    private final Writer writer;
    private final Narrowing narrowing = new Narrowing();

    public PostgresRenderer(Writer writer) {
        this.writer = writer;
    }

    @Override
    public String identifier(String name) {
        return Quoting.identifier(name);
    }

    @Override
    public String literal(Literal literal) {
        String text = literal.text();
        return switch (literal.notation()) {
            case NUMBER -> text.startsWith("-") ? "(" + text + ")" : text;
            case STRING -> Quoting.string(text);
            case BITS -> text.charAt(0) + "'" + text.substring(1).replaceAll("[^0-9A-Za-z]", "?") + "'";
            case KEYWORD -> text;
        };
    }

    /** Outside of quotes the driver takes one question mark for a parameter, and sends two as one. */
    @Override
    public String escapedForDriver(String part) {
        if (part.indexOf('?') < 0) {
            return part;
        }
        StringBuilder escaped = new StringBuilder();
        char quote = 0;
        for (int i = 0; i < part.length(); i++) {
            char c = part.charAt(i);
            if (c == quote) {
                quote = 0;
            } else if (quote == 0 && (c == '\'' || c == '"')) {
                quote = c;
            } else if (quote == 0 && c == '?') {
                escaped.append(c);
            }
            escaped.append(c);
        }
        return escaped.toString();
    }

    @Override
    public String parameter(int number) {
        return "$" + number;
    }

    @Override
    public Sql mask(Mask mask, Sql column, SourceType type, @Nullable Sql clearWhere) {
        return MaskWriter.write(mask, column, type, clearWhere);
    }

    @Override
    public Sql text(Sql value, SourceType type) {
        return MaskWriter.text(value, type);
    }

    @Override
    public Sql collated(Sql text, SourceType column) {
        return MaskWriter.collated(text, column);
    }

    @Override
    public Sql operator(RexCall call, List<Item> input) {
        ExpressionWriter expressions = writer.expressions();
        if (call.getOperator() instanceof SuppliedMap map) {
            Narrowing.Values arguments =
                    narrowing.valuesOf(call.getOperands().get(0), value -> expressions.column(value, input));
            return out -> out.appendSupplied("jsonb", map.entries().json(arguments.get()));
        }
        List<Sql> operands = expressions.writeAll(call.getOperands(), input);
        if (Operators.isCall(call, Operators.MEMBER)) {
            return Sql.format("(% = ANY (%))", operands.get(0), operands.get(1));
        } else if (Operators.isCall(call, Operators.OPAQUE)) {
            return opaque(operands.get(0));
        } else if (Operators.isCall(call, Operators.UNLESS)) {
            return Sql.format("(CASE WHEN % THEN 0 ELSE num_nulls(%) END)", operands.get(0), operands.get(1));
        } else if (Operators.isCall(call, Operators.COMMON)) {
            Sql tested = Sql.text(SourceType.of(call).name());
            return Sql.format("ARRAY[CAST(NULL AS %), %]", tested, Sql.join(", ", operands));
        }
        throw ExpressionWriter.unknown(call.getOperator());
    }

    /** The planner never folds a subquery, so it cannot see through this to a column and its statistics. */
    @Override
    public Sql opaque(Sql value) {
        return Sql.format("(CASE WHEN (SELECT TRUE) THEN % END)", value);
    }

    /** A value that may be an array is collected as text, since an array of arrays gives no whole element back. */
    @Override
    public Sql ofFirstRow(Sql column, SourceType type) {
        return type.isOrdered() || type.name().isEmpty() || type.name().equals("record")
                ? Sql.format("((array_agg(%))[1])", column)
                : Sql.format("CAST((array_agg(CAST(% AS text)))[1] AS %)", column, Sql.text(type.name()));
    }

    /**
     * PostgreSQL neither merges a subquery that has an {@code OFFSET} into its parent, nor pushes conditions into it.
     *
     * <pre>
     * before: SELECT id FROM orders WHERE dept_id = ANY (?)
     * after:  SELECT id FROM orders WHERE dept_id = ANY (?) OFFSET '0'</pre>
     *
     * <p>The zero is quoted. A bare one is still a cast when the planner looks at it, which rules out a parallel plan.
     */
    @Override
    public Block fence(Block block, RelNode rows) {
        if (block.offset() == null) {
            block.setOffset(Sql.text("'0'"));
        }
        return block;
    }

    /**
     * PostgreSQL evaluates the outermost {@code OFFSET} before it reads a row, so the constants go there, in a sum that
     * adds nothing.
     *
     * <pre>
     * before: SELECT ... WHERE day &gt; current_date - 7 OFFSET 5
     * after:  SELECT ... WHERE day &gt; current_date - 7
     *         OFFSET (0 * num_nulls(current_date - 7) + COALESCE(CAST(5 AS int8), 0))</pre>
     *
     * <p>The sum is evaluated from the left. The caller's own offset comes last, since a subquery in it reads rows. It must
     * not be NULL there, or the planner would fold the whole sum to NULL and evaluate none of it.
     */
    @Override
    public void gate(Block block, List<Sql> constants, List<String> tables) {
        List<Sql> terms = new ArrayList<>();
        for (List<Sql> arguments : Lists.partition(constants, MAX_ARGUMENTS)) {
            terms.add(Sql.format("0 * num_nulls(%)", Sql.join(", ", arguments)));
        }
        if (!tables.isEmpty()) {
            terms.add(zeroAfterComputing(tables));
        }
        Sql own = block.offset();
        if (own != null) {
            terms.add(Sql.format("COALESCE(CAST(% AS int8), 0)", own));
        }
        block.setOffset(Sql.format("(%)", Sql.join(" + ", terms)));
    }

    @Override
    public @Nullable Block systemTable(TableFunctionScan scan) {
        return scan.getCall() instanceof RexCall call && call.getOperator() instanceof SuppliedTable table
                ? SuppliedScan.write(table, scan, writer, narrowing)
                : null;
    }

    @Override
    public void noteCondition(RexNode condition, List<Item> input, Predicate<Integer> discards) {
        narrowing.note(condition, value -> writer.expressions().column(value, input), discards);
    }

    /**
     * An expression that counts each table's rows, which computes it in full, and then gives zero.
     *
     * <p>A plain {@code 0 * (SELECT count(*) ...)} would spoil the plan: for an offset that it cannot estimate,
     * PostgreSQL assumes that a tenth of the rows are skipped. So the counts are added to a NULL made from
     * {@code CURRENT_DATE}. The planner evaluates that when it estimates, and so expects zero. It does not when it
     * folds constants, so the counts stay in the statement and are run.
     */
    private static Sql zeroAfterComputing(List<String> tables) {
        List<Sql> counts = tables.stream()
                .map(table -> Sql.text("(SELECT count(*) FROM " + table + ")"))
                .toList();
        return Sql.format("COALESCE(% + NULLIF(CURRENT_DATE - CURRENT_DATE, 0), 0)", Sql.join(" + ", counts));
    }
}
