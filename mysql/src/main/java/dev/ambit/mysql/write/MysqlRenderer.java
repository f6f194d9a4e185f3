package dev.ambit.mysql.write;

import dev.ambit.algebra.Family;
import dev.ambit.algebra.Literal;
import dev.ambit.algebra.Mask;
import dev.ambit.algebra.SourceType;
import dev.ambit.mysql.bind.ExactComparison;
import dev.ambit.mysql.grammar.MysqlQuoting;
import dev.ambit.sql.write.Block;
import dev.ambit.sql.write.Clauses;
import dev.ambit.sql.write.ExpressionWriter;
import dev.ambit.sql.write.Item;
import dev.ambit.sql.write.Renderer;
import dev.ambit.sql.write.Sql;
import dev.ambit.sql.write.Writer;
import java.util.List;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/** Writes what is MySQL's own in one statement. */
public record MysqlRenderer(Writer writer) implements Renderer {
    @Override
    public Clauses clauses() {
        return MysqlClauses.INSTANCE;
    }

    @Override
    public String identifier(String name) {
        return MysqlQuoting.identifier(name);
    }

    @Override
    public String literal(Literal literal) {
        return literal.notation() == Literal.Notation.STRING ? MysqlQuoting.string(literal.text()) : literal.text();
    }

    @Override
    public Sql mask(Mask mask, Sql column, SourceType type, @Nullable Sql clearWhere) {
        return MysqlMasks.write(mask, column, type, clearWhere);
    }

    @Override
    public Sql text(Sql value, SourceType type) {
        return MysqlMasks.text(value, type);
    }

    /**
     * MariaDB keeps the text of an {@code IF} or a {@code CASE} in one buffer, which a call such as {@code CONCAT_WS('/', phone, phone)} overwrites.
     * {@code CONCAT} makes a copy.
     */
    @Override
    public Sql asColumn(Sql value, SourceType type) {
        return type.family() == Family.TEXT ? Sql.format("CONCAT(%)", value) : value;
    }

    @Override
    public Sql operator(RexCall call, List<Item> input) {
        ExactComparison.Form form =
                ExactComparison.formOf(call).orElseThrow(() -> ExpressionWriter.unknown(call.getOperator()));
        List<Sql> sides = writer.expressions().writeAll(call.getOperands(), input);
        RexNode value = call.getOperands().get(0);
        return ExactSql.compare(sides.get(0), SourceType.of(value), form, sides.get(1));
    }

    /** The planner compares its statistics only with constants, and runs no function on them. */
    @Override
    public Sql opaque(Sql value) {
        return value;
    }

    /** The server itself judges a column that is not grouped. */
    @Override
    public Sql ofFirstRow(Sql column, SourceType type) {
        return column;
    }

    @Override
    public Block fence(Block block, RelNode rows) {
        return MysqlFence.around(block, rows, writer);
    }

    @Override
    public Block inputOf(Project project, Block rows) {
        return StoredInputs.of(project, rows, writer);
    }

    @Override
    public Block nullableSide(RelNode side, Block rows) {
        return StoredInputs.ofOuterJoin(side, rows, writer);
    }

    @Override
    public boolean fencesReadOuterRows() {
        return false;
    }

    @Override
    public void gate(Block block, List<Sql> constants, List<String> tables) {
        throw ExpressionWriter.unknown("a gate");
    }
}
