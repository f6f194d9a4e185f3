package dev.ambit.trino.write;

import dev.ambit.algebra.Literal;
import dev.ambit.algebra.Mask;
import dev.ambit.algebra.Operators;
import dev.ambit.algebra.Shuffle;
import dev.ambit.algebra.SourceType;
import dev.ambit.sql.write.Block;
import dev.ambit.sql.write.Clauses;
import dev.ambit.sql.write.ExpressionWriter;
import dev.ambit.sql.write.Item;
import dev.ambit.sql.write.Renderer;
import dev.ambit.sql.write.Sql;
import dev.ambit.sql.write.Writer;
import dev.ambit.trino.grammar.TrinoQuoting;
import dev.ambit.trino.value.ValueMarks;
import java.util.List;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexCall;
import org.jspecify.annotations.Nullable;

/** Writes what is Trino's own in one statement. */
public record TrinoRenderer(Writer writer) implements Renderer {
    @Override
    public Clauses clauses() {
        return TrinoClauses.INSTANCE;
    }

    @Override
    public String identifier(String name) {
        return TrinoQuoting.identifier(name);
    }

    @Override
    public String literal(Literal literal) {
        return literal.notation() == Literal.Notation.STRING ? TrinoQuoting.string(literal.text()) : literal.text();
    }

    @Override
    public Sql mask(Mask mask, Sql column, SourceType type, @Nullable Sql clearWhere) {
        return TrinoMasks.write(mask, column, type, clearWhere);
    }

    @Override
    public Sql text(Sql value, SourceType type) {
        return TrinoMasks.text(value, type);
    }

    @Override
    public Sql operator(RexCall call, List<Item> input) {
        List<Sql> operands = writer.expressions().writeAll(call.getOperands(), input);
        if (Operators.isCall(call, Operators.OPAQUE)) {
            return opaque(operands.get(0));
        } else if (Operators.isCall(call, Operators.MEMBER)) {
            return Sql.format(
                    "(% IN (%))",
                    operands.get(0),
                    operands.get(1)
                            .then(ValueMarks.forList(
                                    SourceType.of(call.getOperands().get(0)))));
        } else if (Operators.isCall(call, Operators.UNLESS)) {
            return Sql.format("IF(%, NULL, %)", operands.get(0), operands.get(1));
        }
        throw ExpressionWriter.unknown(call.getOperator());
    }

    @Override
    public Sql opaque(Sql value) {
        return Sql.format(TrinoBarrier.anchor("%"), value);
    }

    @Override
    public Sql ofFirstRow(Sql column, SourceType type) {
        return Sql.format("arbitrary(%)", column);
    }

    @Override
    public Block fence(Block block, RelNode rows) {
        if (rows instanceof Shuffle) {
            // Trino drops the order of a subquery that has no offset and no limit.
            block.setOffset(Sql.text("0"));
            return writer.wrap(block);
        }
        Block fenced = writer.wrap(block);
        fenced.addTable(Sql.text(TrinoBarrier.FENCE));
        return writer.wrap(fenced);
    }

    /** No table is computed first, since that pays only where there are indexes. */
    @Override
    public void gate(Block block, List<Sql> constants, List<String> tables) {
        if (!tables.isEmpty()) {
            throw ExpressionWriter.unknown("a table that is computed first");
        }
        constants.forEach(constant -> block.addCommonTable(
                Sql.format(writer.nextAlias() + " AS (" + TrinoBarrier.gate("%") + ")", constant)));
    }
}
