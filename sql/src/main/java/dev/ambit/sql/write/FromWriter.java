package dev.ambit.sql.write;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Iterables;
import dev.ambit.algebra.Algebra;
import dev.ambit.algebra.CommonTableScan;
import dev.ambit.algebra.Rows;
import dev.ambit.algebra.SourceTable;
import dev.ambit.error.AmbitException;
import dev.ambit.error.SqlState;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Correlate;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.core.TableFunctionScan;
import org.apache.calcite.rel.core.TableScan;
import org.apache.calcite.rel.type.RelDataTypeField;

/** Writes the nodes that make up a {@code FROM} clause. */
final class FromWriter {
    private final Writer writer;

    FromWriter(Writer writer) {
        this.writer = writer;
    }

    Block write(RelNode node) {
        if (node instanceof TableScan scan && scan.getTable() instanceof SourceTable table) {
            return scan(table);
        } else if (node instanceof Join join) {
            return join(join);
        } else if (node instanceof Correlate correlate) {
            return lateral(correlate);
        } else if (node instanceof CommonTableScan scan) {
            String alias = writer.nextAlias();
            return Block.from(Sql.text(CommonTableWriter.name(scan.tableId()) + " " + alias), columns(alias, node));
        } else if (node instanceof TableFunctionScan scan) {
            Block system = writer.renderer.systemTable(scan);
            return system == null ? aliased(writer.expressions.write(scan.getCall(), List.of()), node) : system;
        } else if (node instanceof Rows rows) {
            return rows(rows);
        }
        throw new AmbitException(SqlState.INTERNAL, "cannot write a " + node.getRelTypeName());
    }

    static String columnList(int count) {
        return count == 0
                ? ""
                : IntStream.range(0, count).mapToObj(i -> "c" + i).collect(Collectors.joining(", ", "(", ")"));
    }

    private Block scan(SourceTable table) {
        String alias = writer.nextAlias();
        List<Item> columns = new ArrayList<>();
        for (RelDataTypeField field : table.getRowType().getFieldList()) {
            columns.add(new Item(
                    Item.Kind.PLAIN, out -> out.append(alias + "." + writer.renderer.identifier(field.getName()))));
        }
        String name =
                writer.renderer.identifier(table.schemaName()) + "." + writer.renderer.identifier(table.getName());
        return Block.from(Sql.text(name + " " + alias), columns);
    }

    private Block rows(Rows rows) {
        if (Algebra.width(rows) == 0) {
            return new Block(List.of());
        }
        List<Sql> tuples = IntStream.range(0, rows.count())
                .mapToObj(i -> Sql.format("(%)", Sql.join(", ", writer.expressions.writeAll(rows.row(i), List.of()))))
                .toList();
        return aliased(Sql.format("(VALUES %)", Sql.join(", ", tuples)), rows);
    }

    private Block aliased(Sql item, RelNode node) {
        String alias = writer.nextAlias();
        return Block.from(item.then(" " + alias + columnList(Algebra.width(node))), columns(alias, node));
    }

    private static List<Item> columns(String alias, RelNode node) {
        return IntStream.range(0, Algebra.width(node))
                .mapToObj(i -> new Item(Item.Kind.PLAIN, Sql.text(alias + ".c" + i)))
                .toList();
    }

    /** An inner join without a condition is a comma, which leaves the source free to order any number of tables. */
    private Block join(Join join) {
        JoinRelType type = join.getJoinType();
        Block left = operand(join.getLeft(), type.generatesNullsOnLeft());
        Block right = operand(join.getRight(), type.generatesNullsOnRight());
        Block block = both(left, right);
        // An outer join keeps the rows of one side, or of both, whatever its condition says.
        writer.renderer.noteCondition(
                join.getCondition(),
                block.columns,
                column -> column < left.columns.size() ? !type.generatesNullsOnRight() : !type.generatesNullsOnLeft());
        if (type == JoinRelType.INNER && Algebra.conjuncts(join.getCondition()).isEmpty()) {
            block.from.addAll(left.from);
            block.from.addAll(right.from);
        } else {
            Sql condition = writer.expressions.write(join.getCondition(), block.columns);
            block.from.add(
                    Sql.format("(% " + keyword(type) + " % ON %)", left.joinedFrom(), right.joinedFrom(), condition));
        }
        return block;
    }

    private Block lateral(Correlate correlate) {
        Block left = operand(correlate.getLeft(), false);
        writer.expressions.define(correlate.getCorrelationId(), left.columns);
        Block right = writer.block(correlate.getRight());
        right = correlate.getRight() instanceof TableFunctionScan ? right : writer.wrap(right);
        Block block = both(left, right);
        if (correlate.getJoinType() == JoinRelType.INNER) {
            block.from.addAll(left.from);
            block.from.add(Sql.format("LATERAL %", right.joinedFrom()));
        } else {
            String template = "(% " + keyword(correlate.getJoinType()) + " LATERAL % ON TRUE)";
            block.from.add(Sql.format(template, left.joinedFrom(), right.joinedFrom()));
        }
        return block;
    }

    /** An input's {@code WHERE} can move above the join, unless the join may fill that side with nulls. */
    private Block operand(RelNode input, boolean nullable) {
        Block block = writer.upTo(Block.Stage.OPEN, writer.block(input));
        return block.from.isEmpty() || !block.with.isEmpty() || (nullable && !block.where.isEmpty())
                ? writer.wrap(block)
                : block;
    }

    private static Block both(Block left, Block right) {
        Block block = new Block(ImmutableList.copyOf(Iterables.concat(left.columns, right.columns)));
        block.where.addAll(left.where);
        block.where.addAll(right.where);
        return block;
    }

    private static String keyword(JoinRelType type) {
        return switch (type) {
            case INNER -> "JOIN";
            case LEFT, RIGHT, FULL -> type + " JOIN";
            default -> throw new AmbitException(SqlState.INTERNAL, "cannot write a join of type " + type);
        };
    }
}
