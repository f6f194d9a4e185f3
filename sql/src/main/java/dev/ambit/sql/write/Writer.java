package dev.ambit.sql.write;

import dev.ambit.algebra.Algebra;
import dev.ambit.algebra.Barrier;
import dev.ambit.algebra.Closure;
import dev.ambit.algebra.DistinctOn;
import dev.ambit.algebra.Family;
import dev.ambit.algebra.Gate;
import dev.ambit.algebra.GroupingSets;
import dev.ambit.algebra.MaskFunction;
import dev.ambit.algebra.ModelExpression;
import dev.ambit.algebra.Operators;
import dev.ambit.algebra.Plans;
import dev.ambit.algebra.SealedView;
import dev.ambit.algebra.Shuffle;
import dev.ambit.algebra.SortWithTies;
import dev.ambit.algebra.SourceType;
import dev.ambit.algebra.With;
import dev.ambit.sql.template.AggregateTemplate;
import dev.ambit.sql.write.Block.Stage;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.apache.calcite.rel.RelCollation;
import org.apache.calcite.rel.RelFieldCollation;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.SetOp;
import org.apache.calcite.rel.core.Sort;
import org.apache.calcite.rel.core.Union;
import org.apache.calcite.rex.RexDynamicParam;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;

/** Writes a plan. Each node joins its input's {@link Block} where SQL's order of clauses allows, and else wraps it. */
public final class Writer {

    final ExpressionWriter expressions = new ExpressionWriter(this);
    final Renderer renderer;

    /** By id, the tables that the gate computes. The source stores all that they select, so they select only what is read. */
    final Map<Integer, Block> precomputed = new HashMap<>();

    private final FromWriter from = new FromWriter(this);
    private int aliases;
    private boolean hasGroupingSets;

    private Writer(RelNode plan, Function<Writer, Renderer> renderers) {
        Plans.forEachNode(plan, node -> hasGroupingSets |= node instanceof GroupingSets);
        this.renderer = renderers.apply(this);
    }

    public static Written write(RelNode plan, Function<Writer, Renderer> renderers) {
        Writer writer = new Writer(plan, renderers);
        Output out = new Output(writer.renderer);
        out.append(writer.renderer.clauses().prefix(plan));
        writer.block(plan).complete().writeTo(out);
        return out.finish();
    }

    public ExpressionWriter expressions() {
        return expressions;
    }

    Block block(RelNode node) {
        if (node instanceof Project project) {
            Block block = project(renderer.inputOf(project, block(project.getInput())), project.getProjects());
            return hasGroupingSets && repeatsAGroupedColumn(project) ? fence(block, node) : block;
        } else if (node instanceof Filter filter) {
            return filter(block(filter.getInput()), filter.getCondition());
        } else if (node instanceof Aggregate aggregate) {
            return new AggregateWriter(this, aggregate).write();
        } else if (node instanceof Shuffle shuffle) {
            Block block = wrap(block(shuffle.getInput()));
            block.shuffled = Algebra.columns(node).stream().map(SourceType::of).toList();
            return fence(block, node);
        } else if (node instanceof Sort sort) {
            return sort(sort);
        } else if (node instanceof DistinctOn distinct) {
            return distinctOn(distinct);
        } else if (node instanceof SetOp operation) {
            return setOperation(operation);
        } else if (node instanceof With with) {
            return CommonTableWriter.write(with, this);
        } else if (node instanceof Barrier barrier) {
            Block block = block(barrier.getInput());
            return fence(barrier.hidesStatistics() ? withoutStatistics(block) : block, node);
        } else if (node instanceof SealedView view) {
            return sealed(view);
        } else if (node instanceof Gate gate) {
            return gate(gate);
        }
        return from.write(node);
    }

    public String nextAlias() {
        return "t" + ++aliases;
    }

    public Block wrap(Block block) {
        return block.wrap(nextAlias());
    }

    /** The block, wrapped unless it has no clause later than {@code latest}. */
    Block upTo(Stage latest, Block block) {
        return block.stage.compareTo(latest) <= 0 ? block : wrap(block);
    }

    private Block filter(Block input, RexNode condition) {
        // HAVING cannot name a column that is neither grouped nor selected.
        boolean readsBare = Plans.columnsRead(condition).asList().stream()
                .anyMatch(column -> input.columns.get(column).kind == Item.Kind.BARE);
        Block block = readableBy(List.of(condition), readsBare ? wrap(input) : input);
        renderer.noteCondition(condition, block.columns, column -> true);
        if (block.stage == Stage.GROUPED) {
            block.having.add(expressions.write(condition, block.columnsForHaving()));
        } else {
            block.where.add(expressions.write(condition, block.columns));
        }
        return block;
    }

    private Block project(Block input, List<RexNode> values) {
        Block block = onlyTrims(input, values) ? input : readableBy(values, input);
        List<Item> columns = new ArrayList<>(values.size());
        for (RexNode value : values) {
            columns.add(expressions.item(value, block.columns));
        }
        boolean allPlain = columns.stream().allMatch(column -> column.kind == Item.Kind.PLAIN);
        if (block.stage == Stage.GROUPED || (block.stage == Stage.OPEN && !allPlain)) {
            block.stage = Stage.PROJECTED;
        }
        block.columns = columns;
        // COLLATE outranks every other collation, until a subquery makes its result an ordinary column.
        return values.stream().anyMatch(Writer::isCollatedMask) ? wrap(block) : block;
    }

    /**
     * {@code SELECT a AS x, a AS y ... GROUP BY a} may be written as two queries. The source could then merge the outer one into a
     * query with grouping sets, and take {@code x} and {@code y} for one key there.
     */
    private static boolean repeatsAGroupedColumn(Project project) {
        RelNode rows = project.getInput();
        while (rows instanceof Barrier || rows instanceof Filter) {
            rows = rows.getInput(0);
        }
        List<RexNode> columns = project.getProjects().stream()
                .filter(RexInputRef.class::isInstance)
                .toList();
        return rows instanceof Aggregate && Set.copyOf(columns).size() < columns.size();
    }

    private static boolean isCollatedMask(RexNode value) {
        return (Operators.isCall(value, MaskFunction.MASK) || ModelExpression.of(value) != null)
                && !SourceType.of(value).collation().isEmpty();
    }

    /**
     * The block, wrapped if these expressions cannot be written in it. A correlated subquery cannot read a grouped
     * block: an aggregate's text, copied into the subquery, would count that subquery's rows.
     */
    private Block readableBy(List<RexNode> readers, Block input) {
        boolean correlated = input.stage == Stage.GROUPED
                && readers.stream()
                        .anyMatch(reader -> Plans.contains(
                                reader, part -> !Closure.outerValues(part).isEmpty()));
        return upTo(correlated ? Stage.OPEN : Stage.GROUPED, input);
    }

    /** Whether a projection only reorders a finished select list, and drops nothing that has to be computed there. */
    private static boolean onlyTrims(Block block, List<RexNode> values) {
        if (block.stage == Stage.GROUPED || block.distinct || block.setOperation != null) {
            return false;
        }
        BitSet kept = new BitSet();
        for (RexNode value : values) {
            if (!(value instanceof RexInputRef column) || kept.get(column.getIndex())) {
                return false;
            }
            kept.set(column.getIndex());
        }
        return IntStream.range(0, block.columns.size())
                .filter(i -> !kept.get(i))
                .mapToObj(block.columns::get)
                .allMatch(item -> item.isDroppable()
                        || (item.kind == Item.Kind.COMPUTED
                                && (block.distinctOn.contains(item)
                                        || block.order.stream()
                                                .anyMatch(key -> key.item().equals(item)))));
    }

    private Block sort(Sort sort) {
        Block block = block(sort.getInput());
        boolean sameOrder = sort.getInput() instanceof DistinctOn distinct
                && distinct.order().equals(sort.getCollation());
        // PostgreSQL before 18 does not sort grouping sets by a key that WHERE sets equal to one value, although some
        // sets make
        // it NULL. So a query around them sorts, unless that would give a value a type that it should get from a UNION.
        boolean maySort = !block.hasGroupingSets
                || (renderer.clauses().sortsGroupingSets() && selectsUntyped(sort.getInput()))
                || sort.getCollation().getKeys().isEmpty();
        block = maySort && (block.distinctOn.isEmpty() || sameOrder) ? upTo(Stage.COMBINED, block) : wrap(block);
        block.stage = Stage.SORTED;
        block.order = keys(sort.getCollation(), block);
        block.offset = sort.offset == null ? null : expressions.write(sort.offset, List.of());
        block.limit = sort.fetch == null ? null : expressions.write(sort.fetch, List.of());
        block.withTies = sort instanceof SortWithTies;
        return block;
    }

    private static boolean selectsUntyped(RelNode node) {
        return node instanceof Project project
                && project.getProjects().stream()
                        .anyMatch(value -> value instanceof RexDynamicParam
                                || SourceType.of(value).family() == Family.UNTYPED);
    }

    private Block distinctOn(DistinctOn distinct) {
        Block block = upTo(Stage.PROJECTED, block(distinct.getInput()));
        block.stage = Stage.DISTINCT;
        block.distinctOn = distinct.keys().stream().map(block.columns::get).toList();
        block.distinctOn.forEach(Item::use);
        block.order = keys(distinct.order(), block);
        return block;
    }

    private static List<Block.Key> keys(RelCollation order, Block block) {
        List<Block.Key> keys = new ArrayList<>();
        for (RelFieldCollation key : order.getFieldCollations()) {
            Item item = block.columns.get(key.getFieldIndex());
            item.use();
            keys.add(new Block.Key(item, AggregateTemplate.ordering(key)));
        }
        return keys;
    }

    /** The view's own text is a policy's, since it may name tables that do not exist for the caller. */
    private Block sealed(SealedView view) {
        return fence(
                withoutStatistics(fence(block(view.plan()), view).wrap(nextAlias(), ExpressionWriter::ofPolicy)), view);
    }

    private Block withoutStatistics(Block input) {
        Block block = upTo(Stage.OPEN, input);
        block.columns = block.columns.stream()
                .map(column -> new Item(Item.Kind.OPTIONAL, renderer.opaque(column.use())))
                .toList();
        return block;
    }

    private Block setOperation(SetOp operation) {
        List<Sql> operands = operation.getInputs().stream()
                .map(input -> Sql.format("(%)", block(input).complete()))
                .map(operand -> operation instanceof Union
                        ? operand
                        : renderer.clauses().comparedOperand(operand, Algebra.width(operation)))
                .toList();
        Block block = new Block(IntStream.range(0, Algebra.width(operation))
                .mapToObj(i -> new Item(Item.Kind.COMPUTED, Sql.text("c" + i)))
                .toList());
        block.stage = Stage.COMBINED;
        block.setOperation = Sql.join(" " + operation.kind + (operation.all ? " ALL " : " "), operands);
        return block;
    }

    /**
     * Puts the fence on the block itself. A further {@code SELECT} around it would turn an untyped {@code NULL} into
     * text, which a union could then not match with its other branch.
     */
    Block fence(Block block, RelNode rows) {
        block.stage = Stage.SORTED;
        return renderer.fence(block, rows);
    }

    private Block gate(Gate gate) {
        Block block = block(gate.getInput());
        renderer.gate(
                block,
                expressions.writeAll(gate.constants(), List.of()),
                With.computedFirst(gate.getInput()).stream()
                        .map(table -> CommonTableWriter.name(table.id()))
                        .toList());
        return block;
    }
}
