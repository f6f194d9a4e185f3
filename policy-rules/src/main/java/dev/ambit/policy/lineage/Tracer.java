package dev.ambit.policy.lineage;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Lists;
import dev.ambit.algebra.Algebra;
import dev.ambit.algebra.Closure;
import dev.ambit.algebra.CommonTable;
import dev.ambit.algebra.CommonTableScan;
import dev.ambit.algebra.DistinctOn;
import dev.ambit.algebra.Lookup;
import dev.ambit.algebra.OuterReference;
import dev.ambit.algebra.Plans;
import dev.ambit.algebra.Rows;
import dev.ambit.algebra.SealedView;
import dev.ambit.algebra.Trait;
import dev.ambit.algebra.With;
import dev.ambit.policy.Access;
import dev.ambit.policy.TablePolicy;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.calcite.rel.BiRel;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.AggregateCall;
import org.apache.calcite.rel.core.Correlate;
import org.apache.calcite.rel.core.CorrelationId;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.SetOp;
import org.apache.calcite.rel.core.Sort;
import org.apache.calcite.rel.core.TableFunctionScan;
import org.apache.calcite.rel.core.TableScan;
import org.apache.calcite.rel.core.Union;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexSubQuery;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.util.ImmutableBitSet;

/** Follows each column through a plan. Calcite's own column origins stop at subqueries, lateral joins and recursion. */
final class Tracer {
    private final List<TableRead> reads = new ArrayList<>();
    private final Map<Lookup, String> lookups = new LinkedHashMap<>();

    /** By the name of the table, and the access under which it is read. */
    private final Map<List<Object>, List<ImmutableBitSet>> scans = new HashMap<>();

    private final List<ColumnOrigin> origins = new ArrayList<>();
    private final Map<ColumnOrigin, Set<Use>> maskedUses = new LinkedHashMap<>();
    private final Map<Integer, List<ImmutableBitSet>> commonTables = new HashMap<>();
    private final Map<CorrelationId, List<ImmutableBitSet>> variables = new HashMap<>();

    private final ImmutableBitSet.Builder used = ImmutableBitSet.builder();
    private final ImmutableBitSet.Builder compared = ImmutableBitSet.builder();
    private Access access;

    Tracer(Access access) {
        this.access = access;
    }

    Lineage lineage(RelNode plan) {
        List<ImmutableBitSet> outputs = trace(plan);
        outputs.forEach(used::addAll);
        return new Lineage(
                List.copyOf(reads),
                outputs.stream().map(this::originsOf).toList(),
                originsOf(used.build()),
                originsOf(compared.build()),
                maskedUses,
                lookups);
    }

    private List<ColumnOrigin> originsOf(ImmutableBitSet numbers) {
        return numbers.asList().stream().map(origins::get).toList();
    }

    /** For each of a node's columns, the numbers of the table columns that it is made from. */
    private List<ImmutableBitSet> trace(RelNode node) {
        if (node instanceof TableScan scan) {
            return scan(scan);
        } else if (node instanceof SealedView view) {
            return inside(view);
        } else if (node instanceof CommonTableScan scan) {
            return commonTables.getOrDefault(
                    scan.tableId(), Collections.nCopies(Algebra.width(scan), ImmutableBitSet.of()));
        } else if (node instanceof With with) {
            IntStream.range(0, with.tables().size())
                    .forEach(i -> define(with.tables().get(i), with.getInput(i)));
            return trace(with.body());
        } else if (node instanceof SetOp operation) {
            return setOperation(operation);
        } else if (node instanceof Rows rows) {
            return merge(
                    rows,
                    IntStream.range(0, rows.count())
                            .mapToObj(i -> traceAll(rows.row(i), List.of()))
                            .toList());
        } else if (node instanceof TableFunctionScan scan) {
            return Collections.nCopies(Algebra.width(scan), trace(scan.getCall(), List.of()));
        }
        List<ImmutableBitSet> input = new ArrayList<>(trace(node.getInput(0)));
        if (node instanceof Correlate correlate) {
            variables.put(correlate.getCorrelationId(), List.copyOf(input));
        }
        if (node instanceof BiRel) {
            input.addAll(trace(node.getInput(1)));
        }
        if (node instanceof Project project) {
            return traceAll(project.getProjects(), input);
        } else if (node instanceof Aggregate aggregate) {
            return aggregate(aggregate, input);
        } else if (node instanceof Sort sort) {
            use(Use.SORT, pick(input, sort.getCollation().getKeys()));
        } else if (node instanceof DistinctOn distinct) {
            use(Use.GROUPING, pick(input, distinct.keys()));
        }
        use(
                node instanceof Join ? Use.JOIN : Use.FILTER,
                ImmutableBitSet.union(traceAll(Plans.expressions(node), input)));
        return input;
    }

    private List<ImmutableBitSet> scan(TableScan scan) {
        TablePolicy policy = access.policyOf(scan.getTable());
        List<Lookup> sought = Lookup.allOf(scan.getTable());
        List<String> names = scan.getRowType().getFieldNames();
        List<ImmutableBitSet> columns =
                new ArrayList<>(scans.computeIfAbsent(List.of(policy.name(), access), unused -> {
                    reads.add(new TableRead(policy, access));
                    return names.stream()
                            .limit(names.size() - sought.size())
                            .map(column -> origin(policy, column))
                            .toList();
                }));
        for (Lookup lookup : sought) {
            lookups.put(lookup, policy.name() + "." + lookup.column());
            columns.add(ImmutableBitSet.of());
        }
        return columns;
    }

    private ImmutableBitSet origin(TablePolicy policy, String column) {
        String view = access.kind().view();
        boolean isOpened = view != null && access.policies().view(view).sees().containsEntry(policy.name(), column);
        origins.add(new ColumnOrigin(policy.name(), column, access.column(policy, column), view, isOpened));
        return ImmutableBitSet.of(origins.size() - 1);
    }

    private List<ImmutableBitSet> inside(SealedView view) {
        Access outside = access;
        access = outside.inside(view.name());
        List<ImmutableBitSet> columns = trace(view.plan());
        access = outside;
        return columns;
    }

    /** A recursive table may move values between its columns, so it is traced until nothing more is found. */
    private void define(CommonTable table, RelNode plan) {
        List<ImmutableBitSet> before;
        List<ImmutableBitSet> columns;
        do {
            columns = new ArrayList<>(trace(plan));
            columns.addAll(Collections.nCopies(table.extraColumns(), ImmutableBitSet.union(columns)));
            before = commonTables.put(table.id(), columns);
        } while (table.recursive() && !columns.equals(before));
    }

    private List<ImmutableBitSet> setOperation(SetOp operation) {
        List<ImmutableBitSet> columns =
                merge(operation, operation.getInputs().stream().map(this::trace).toList());
        if (!(operation instanceof Union && operation.all)) {
            use(Use.GROUPING, ImmutableBitSet.union(columns));
        }
        return columns;
    }

    private List<ImmutableBitSet> aggregate(Aggregate aggregate, List<ImmutableBitSet> input) {
        List<ImmutableBitSet> columns =
                new ArrayList<>(Lists.transform(aggregate.getGroupSet().asList(), input::get));
        use(Use.GROUPING, ImmutableBitSet.union(columns));
        for (AggregateCall call : aggregate.getAggCallList()) {
            ImmutableBitSet read = pick(input, call.getArgList())
                    .union(pick(input, call.getCollation().getKeys()));
            // A column that depends on a grouped key is only passed on.
            if (call.getAggregation().getKind() != SqlKind.ANY_VALUE) {
                use(Use.AGGREGATE, read);
            }
            if (call.hasFilter()) {
                use(Use.FILTER, input.get(call.filterArg));
            }
            columns.add(read);
        }
        return columns;
    }

    private List<ImmutableBitSet> traceAll(List<RexNode> expressions, List<ImmutableBitSet> input) {
        List<ImmutableBitSet> traced = new ArrayList<>(expressions.size());
        for (RexNode expression : expressions) {
            traced.add(trace(expression, input));
        }
        return traced;
    }

    private ImmutableBitSet trace(RexNode expression, List<ImmutableBitSet> input) {
        OuterReference outer = OuterReference.of(expression);
        if (expression instanceof RexInputRef column) {
            return input.get(column.getIndex());
        } else if (outer != null) {
            return requireNonNull(variables.get(outer.variable())).get(outer.field());
        } else if (!(expression instanceof RexCall)) {
            return ImmutableBitSet.of();
        }
        RexSubQuery subquery = Closure.subquery(expression);
        if (subquery != null) {
            Closure.outerValues(expression)
                    .forEach((variable, value) -> variables.put(variable, List.of(trace(value, input))));
            List<ImmutableBitSet> columns = trace(subquery.rel);
            return subquery.isA(SqlKind.EXISTS) ? ImmutableBitSet.of() : ImmutableBitSet.union(columns);
        }
        ImmutableBitSet read = ImmutableBitSet.union(traceAll(((RexCall) expression).getOperands(), input));
        // Even where its result is not needed, a call may fail on a value, or make several rows of it.
        used.addAll(read);
        if (Trait.WINDOW.of(expression)) {
            use(Use.WINDOW, read);
        }
        return read;
    }

    private void use(Use use, ImmutableBitSet read) {
        if (use == Use.FILTER || use == Use.JOIN) {
            compared.addAll(read);
        }
        used.addAll(read);
        read.forEachInt(number -> {
            if (origins.get(number).isMasked()) {
                maskedUses
                        .computeIfAbsent(origins.get(number), unused -> EnumSet.noneOf(Use.class))
                        .add(use);
            }
        });
    }

    private static ImmutableBitSet pick(List<ImmutableBitSet> columns, List<Integer> indexes) {
        return ImmutableBitSet.union(Lists.transform(indexes, columns::get));
    }

    private static List<ImmutableBitSet> merge(RelNode node, List<List<ImmutableBitSet>> branches) {
        return IntStream.range(0, Algebra.width(node))
                .mapToObj(column -> ImmutableBitSet.union(Lists.transform(branches, branch -> branch.get(column))))
                .toList();
    }
}
