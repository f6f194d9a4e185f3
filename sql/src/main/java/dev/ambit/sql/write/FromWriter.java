package dev.ambit.sql.write;

import static java.util.stream.Collectors.joining;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Iterables;
import dev.ambit.algebra.Algebra;
import dev.ambit.algebra.CommonTableScan;
import dev.ambit.algebra.OwnRows;
import dev.ambit.algebra.Plans;
import dev.ambit.algebra.Rows;
import dev.ambit.algebra.SourceTable;
import dev.ambit.error.AmbitException;
import dev.ambit.error.SqlState;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Correlate;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.core.TableFunctionScan;
import org.apache.calcite.rel.core.TableScan;
import org.apache.calcite.rel.type.RelDataTypeField;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexSubQuery;

/** Writes the nodes that make up a {@code FROM} clause. */
final class FromWriter {
    private final Writer writer;

    FromWriter(Writer writer) {
        this.writer = writer;
    }

    Block write(RelNode node) {
        if (node instanceof TableScan scan && scan.getTable() instanceof SourceTable table) {
            return scan(
                    OwnRows.areOnlyRead(scan) ? "ONLY " : "",
                    table,
                    writer.renderer.clauses().afterTable(scan));
        } else if (node instanceof Join join) {
            return join(join);
        } else if (node instanceof Correlate correlate) {
            return lateral(correlate);
        } else if (node instanceof CommonTableScan scan) {
            String alias = writer.nextAlias();
            Block precomputed = writer.precomputed.get(scan.tableId());
            return Block.from(
                    Sql.text(CommonTableWriter.name(scan.tableId()) + " " + alias),
                    precomputed == null ? columns(alias, node) : precomputed.columnsAs(alias));
        } else if (node instanceof TableFunctionScan scan) {
            Block system = writer.renderer.systemTable(scan);
            return system == null ? aliased(writer.expressions.write(scan.getCall(), List.of()), node) : system;
        } else if (node instanceof Rows rows) {
            return rows(rows);
        }
        throw new AmbitException(SqlState.INTERNAL, "cannot write a " + node.getRelTypeName());
    }

    private Block scan(String prefix, SourceTable table, String suffix) {
        String alias = writer.nextAlias();
        List<Item> columns = new ArrayList<>();
        for (RelDataTypeField field : table.getRowType().getFieldList()) {
            columns.add(new Item(
                    Item.Kind.PLAIN, out -> out.append(alias + "." + writer.renderer.identifier(field.getName()))));
        }
        String name = Stream.concat(
                        writer.renderer.clauses().partsOf(table.schemaName()).stream(), Stream.of(table.getName()))
                .map(writer.renderer::identifier)
                .collect(joining("."));
        return Block.from(Sql.text(prefix + name + " " + alias + suffix), columns);
    }

    private Block rows(Rows rows) {
        if (Algebra.width(rows) == 0) {
            return new Block(List.of());
        }
        List<List<Sql>> cells = IntStream.range(0, rows.count())
                .mapToObj(i -> writer.expressions.writeAll(rows.row(i), List.of()))
                .toList();
        String alias = writer.nextAlias();
        return Block.from(writer.renderer.clauses().values(cells, alias), columns(alias, rows));
    }

    private Block aliased(Sql item, RelNode node) {
        String alias = writer.nextAlias();
        return Block.from(
                writer.renderer.clauses().tableFunction(item, alias, Algebra.width(node)), columns(alias, node));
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
            Sql condition = condition(join, block.columns);
            block.from.add(
                    Sql.format("(% " + keyword(type) + " % ON %)", left.joinedFrom(), right.joinedFrom(), condition));
        }
        return block;
    }

    private Sql condition(Join join, List<Item> columns) {
        Predicate<RexNode> hasSubquery = test -> Plans.contains(test, RexSubQuery.class::isInstance);
        if (join.getJoinType() == JoinRelType.INNER || !hasSubquery.test(join.getCondition())) {
            return writer.expressions.write(join.getCondition(), columns);
        }
        List<Sql> tests = new ArrayList<>();
        for (RexNode test : Algebra.conjuncts(join.getCondition())) {
            Sql sql = writer.expressions.write(test, columns);
            tests.add(hasSubquery.test(test) ? writer.renderer.clauses().subqueryInOuterJoin(sql) : sql);
        }
        return Sql.join(" AND ", tests);
    }

    private Block lateral(Correlate correlate) {
        Block left = operand(correlate.getLeft(), false);
        writer.expressions.define(correlate.getCorrelationId(), left.columns);
        // A function that needs no subquery around it can be joined on MariaDB too, which has no LATERAL.
        RelNode rows = correlate.getRight() instanceof Filter filter
                        && filter.getInput() instanceof TableFunctionScan
                        && correlate.getJoinType() != JoinRelType.INNER
                ? filter.getInput()
                : correlate.getRight();
        boolean isFunction = rows instanceof TableFunctionScan;
        Block right = isFunction ? writer.block(rows) : writer.wrap(writer.block(rows));
        String lateral = isFunction ? writer.renderer.clauses().beforeLateralFunction() : "LATERAL ";
        Block block = both(left, right);
        if (correlate.getJoinType() == JoinRelType.INNER) {
            block.from.addAll(left.from);
            block.from.add(Sql.format(lateral + "%", right.joinedFrom()));
        } else {
            Sql condition = isFunction && correlate.getRight() instanceof Filter filter
                    ? writer.expressions.write(filter.getCondition(), right.columns)
                    : Sql.text("TRUE");
            block.from.add(Sql.format(
                    "(% " + keyword(correlate.getJoinType()) + " " + lateral + "% ON %)",
                    left.joinedFrom(),
                    right.joinedFrom(),
                    condition));
        }
        return block;
    }

    /** An input's {@code WHERE} can move above the join, unless the join may fill that side with nulls. */
    private Block operand(RelNode input, boolean nullable) {
        Block rows = writer.block(input);
        Block block = writer.upTo(Block.Stage.OPEN, nullable ? writer.renderer.nullableSide(input, rows) : rows);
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
