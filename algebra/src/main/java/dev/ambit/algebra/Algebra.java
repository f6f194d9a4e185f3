package dev.ambit.algebra;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableSet;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.apache.calcite.plan.RelOptCluster;
import org.apache.calcite.plan.RelOptTable;
import org.apache.calcite.plan.hep.HepPlanner;
import org.apache.calcite.plan.hep.HepProgram;
import org.apache.calcite.rel.RelCollation;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.hint.HintPredicates;
import org.apache.calcite.rel.hint.HintStrategyTable;
import org.apache.calcite.rel.logical.LogicalFilter;
import org.apache.calcite.rel.logical.LogicalJoin;
import org.apache.calcite.rel.logical.LogicalProject;
import org.apache.calcite.rel.logical.LogicalSort;
import org.apache.calcite.rel.logical.LogicalTableScan;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeField;
import org.apache.calcite.rel.type.RelDataTypeFieldImpl;
import org.apache.calcite.rel.type.RelRecordType;
import org.apache.calcite.rel.type.StructKind;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.tools.RelBuilder;
import org.jspecify.annotations.Nullable;

/** Builds Calcite nodes exactly as asked. {@link RelBuilder} would simplify them, and change what a query means. */
public final class Algebra {
    public static final RexBuilder REX = new RexBuilder(new LooseTypeFactory());

    /** Calcite's rules accept only the hints that they were told of. */
    private static final HintStrategyTable HINTS = HintStrategyTable.builder()
            .hintStrategy(Indexes.HINT, HintPredicates.TABLE_SCAN)
            .hintStrategy(OwnRows.HINT, HintPredicates.TABLE_SCAN)
            .build();

    private Algebra() {}

    /** A cluster for one query; it is not safe to share between threads. */
    public static RelOptCluster newCluster() {
        RelOptCluster cluster =
                RelOptCluster.create(new HepPlanner(HepProgram.builder().build()), REX);
        cluster.setHintStrategies(HINTS);
        return cluster;
    }

    public static RelDataType rowType(List<String> names, List<? extends RelDataType> types) {
        List<RelDataTypeField> fields = new ArrayList<>(names.size());
        for (int i = 0; i < names.size(); i++) {
            fields.add(new RelDataTypeFieldImpl(names.get(i), i, types.get(i)));
        }
        return new RelRecordType(StructKind.FULLY_QUALIFIED, fields, false);
    }

    /** A row type whose fields go by position alone. */
    public static RelDataType rowType(List<? extends RelDataType> types) {
        List<String> names = new ArrayList<>(types.size());
        for (int i = 0; i < types.size(); i++) {
            names.add("c" + i);
        }
        return rowType(names, types);
    }

    public static int width(RelNode node) {
        return node.getRowType().getFieldCount();
    }

    public static SourceType columnType(RelNode node, int column) {
        return SourceType.of(node.getRowType().getFieldList().get(column).getType());
    }

    public static RexInputRef column(RelNode node, int column) {
        return RexInputRef.of(column, node.getRowType());
    }

    /** A new, mutable list of references to all of a node's columns. */
    public static List<RexNode> columns(RelNode node) {
        List<RexNode> columns = new ArrayList<>();
        for (int i = 0; i < width(node); i++) {
            columns.add(column(node, i));
        }
        return columns;
    }

    public static RexCall call(RelDataType type, SqlOperator operator, List<? extends RexNode> operands) {
        return call(SqlParserPos.ZERO, type, operator, operands);
    }

    public static RexCall call(
            SqlParserPos position, RelDataType type, SqlOperator operator, List<? extends RexNode> operands) {
        return (RexCall) REX.makeCall(position, type, operator, ImmutableList.copyOf(operands));
    }

    /** {@code AND} or {@code OR}. An operand may be the same again, and Calcite wants them flat. */
    public static RexCall junction(boolean isConjunction, List<RexNode> operands) {
        SqlOperator operator = isConjunction ? SqlStdOperatorTable.AND : SqlStdOperatorTable.OR;
        return call(SourceType.BOOLEAN, operator, RexUtil.flatten(operands, operator));
    }

    /** The conjunction of any number of conditions. */
    public static RexNode and(List<RexNode> conditions) {
        List<RexNode> flat = new ArrayList<>();
        conditions.forEach(condition -> flat.addAll(conjuncts(condition)));
        // Calcite wants a condition's type to be boolean, but that is for the source to judge.
        if (flat.size() == 1 && flat.get(0).getType().getSqlTypeName() != SqlTypeName.BOOLEAN) {
            flat.add(REX.makeLiteral(true));
        }
        return switch (flat.size()) {
            case 0 -> REX.makeLiteral(true);
            case 1 -> flat.get(0);
            default -> call(SourceType.BOOLEAN, SqlStdOperatorTable.AND, flat);
        };
    }

    /** The conditions that must all hold for this one to hold. */
    public static List<RexNode> conjuncts(RexNode condition) {
        if (condition.isA(SqlKind.AND)) {
            return ((RexCall) condition)
                    .getOperands().stream()
                            .flatMap(operand -> conjuncts(operand).stream())
                            .toList();
        }
        return condition instanceof RexLiteral && condition.isAlwaysTrue() ? List.of() : List.of(condition);
    }

    public static RelNode scan(RelOptCluster cluster, RelOptTable table) {
        return new LogicalTableScan(cluster, cluster.traitSet(), List.of(), table);
    }

    public static RelNode filter(RelNode input, List<RexNode> conditions) {
        return conditions.isEmpty()
                ? input
                : new LogicalFilter(
                        input.getCluster(), input.getCluster().traitSet(), input, and(conditions), ImmutableSet.of());
    }

    public static RelNode project(RelNode input, List<? extends RexNode> expressions) {
        return project(input, expressions, rowType(RexUtil.types(expressions)));
    }

    public static RelNode project(RelNode input, List<? extends RexNode> expressions, RelDataType rowType) {
        RelOptCluster cluster = input.getCluster();
        return new LogicalProject(cluster, cluster.traitSet(), List.of(), input, expressions, rowType, Set.of());
    }

    public static RelNode join(RelNode left, RelNode right, JoinRelType type, List<RexNode> conditions) {
        return LogicalJoin.create(left, right, List.of(), and(conditions), Set.of(), type);
    }

    public static RelNode sort(RelNode input, RelCollation keys, @Nullable RexNode offset, @Nullable RexNode fetch) {
        return LogicalSort.create(input, keys, offset, fetch);
    }
}
