package dev.ambit.postgres.bind;

import dev.ambit.algebra.Algebra;
import dev.ambit.algebra.Family;
import dev.ambit.algebra.Literal;
import dev.ambit.algebra.SourceType;
import dev.ambit.error.Position;
import dev.ambit.error.SqlState;
import dev.ambit.postgres.allow.AllowedFunction;
import dev.ambit.postgres.allow.BuiltInTypes;
import dev.ambit.postgres.grammar.Quoting;
import dev.ambit.sql.bind.Binder;
import dev.ambit.sql.bind.Bound;
import dev.ambit.sql.bind.ExpressionBinder;
import dev.ambit.sql.bind.NameScope;
import dev.ambit.sql.bind.NamedValue;
import dev.ambit.sql.bind.Namespace;
import dev.ambit.sql.bind.Relation;
import dev.ambit.sql.syntax.Expr;
import dev.ambit.sql.syntax.From;
import dev.ambit.sql.template.SqlTemplate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.StringJoiner;
import java.util.stream.Stream;
import org.apache.calcite.plan.RelOptCluster;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.logical.LogicalTableFunctionScan;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexNode;

/** Binds the functions in a {@code FROM} clause. */
final class TableFunctionBinder {
    private final PostgresRules rules;
    private final ExpressionBinder expressions;
    private final SqlTemplate.Builder template = SqlTemplate.named("ROWS FROM").text("ROWS FROM (");
    private final List<String> names = new ArrayList<>();
    private final List<SourceType> types = new ArrayList<>();
    private boolean givesRows;

    private TableFunctionBinder(NameScope scope, PostgresRules rules) {
        this.rules = rules;
        this.expressions = new ExpressionBinder(scope);
    }

    static Relation bind(From.Functions item, NameScope scope, PostgresRules rules) {
        TableFunctionBinder binder = new TableFunctionBinder(scope, rules);
        From.TableFunction first = item.functions().get(0);
        boolean isAlone = item.functions().size() == 1
                && !item.ordinality()
                && first.columns().isEmpty();
        if (isAlone
                && first.call() instanceof Expr.Phrase table
                && !table.columns().isEmpty()) {
            return binder.withColumns(item, table);
        }
        Bound listed = isAlone
                        && first.call() instanceof Expr.Call call
                        && call.arguments().isEmpty()
                ? rules.tableBehind(call)
                : null;
        return listed == null
                ? binder.relation(item)
                : binder.named(item, listed.plan(), listed.labels()).withWholeRow(rules.binder, item.position());
    }

    /** {@code XMLTABLE} or {@code JSON_TABLE}. */
    private Relation withColumns(From.Functions item, Expr.Phrase table) {
        RexNode call = new PhraseBinder(rules, expressions).call(table);
        ExpressionBinder.refuseAggregatesAndWindows(call, "functions in FROM", item.position());
        types.addAll(Collections.nCopies(table.columns().size(), SourceType.UNKNOWN));
        return named(item, scan(call), table.columns()).withWholeRow(rules.binder, item.position());
    }

    private Relation relation(From.Functions item) {
        List<From.TableFunction> functions = item.functions().stream()
                .flatMap(TableFunctionBinder::separately)
                .toList();
        for (From.TableFunction function : functions) {
            add(function, functions.size() == 1 ? nameOf(item) : expressions.label(function.call()));
        }
        template.text(item.ordinality() ? ") WITH ORDINALITY" : ")");
        if (item.ordinality()) {
            names.add("ordinality");
            types.add(BuiltInTypes.named("int8"));
        }
        Relation rows = named(item, scan(template.build(SourceType.UNKNOWN, item.position())), names);
        if (givesRows || names.size() > 1) {
            return rows.withWholeRow(rules.binder, item.position());
        }
        // The whole row of a function with one column is that column's value.
        List<NamedValue> columns = rows.names().columns();
        Namespace.Range range =
                new Namespace.Range(null, nameOf(item), columns, columns.get(0).value(), null);
        return new Relation(rows.plan(), new Namespace(columns, List.of(range), List.of()));
    }

    private RelNode scan(RexNode call) {
        RelOptCluster cluster = rules.binder.cluster();
        return new LogicalTableFunctionScan(
                cluster, cluster.traitSet(), List.of(), call, null, Algebra.rowType(types), null);
    }

    private Relation named(From.Functions item, RelNode plan, List<String> labels) {
        List<NamedValue> columns =
                Namespace.renamed(Namespace.columnsOf(plan.getRowType(), labels), item.alias(), item.position());
        return new Relation(plan, Namespace.of(nameOf(item), columns));
    }

    private String nameOf(From.Functions item) {
        From.Alias alias = item.alias();
        return alias == null ? expressions.label(item.functions().get(0).call()) : alias.name();
    }

    /** {@code unnest(a, b)} is short for {@code ROWS FROM (unnest(a), unnest(b))}. */
    private static Stream<From.TableFunction> separately(From.TableFunction function) {
        if (function.call() instanceof Expr.Call call
                && call.name().equals(List.of("unnest"))
                && call.arguments().size() > 1) {
            return call.arguments().stream()
                    .map(argument -> new Expr.Call(
                            call.name(), List.of(argument), call.aggregation(), call.over(), call.position()))
                    .map(single -> new From.TableFunction(single, function.columns()));
        }
        return Stream.of(function);
    }

    private void add(From.TableFunction function, String defaultName) {
        Position position = function.call().position();
        RexNode call = expressions.bindPlain(function.call(), "functions in FROM");
        SourceType type = SqlTemplate.isNamed(call, "unnest") ? unnested((RexCall) call) : SourceType.of(call);
        template.text(names.isEmpty() ? "" : ", ").operand(call);
        givesRows |= !function.columns().isEmpty() || !type.fields().isEmpty();
        if (!function.columns().isEmpty()) {
            StringJoiner definitions = new StringJoiner(", ", " AS (", ")");
            for (From.ColumnDefinition column : function.columns()) {
                Casts.Target target = Casts.target(column.type(), rules).requireNamed(position);
                definitions.add(Quoting.identifier(column.name()) + " " + target.sql());
                names.add(column.name());
                // The source does not hold a record's values to the sizes that are declared here.
                types.add(BuiltInTypes.ofAnySize(target.type()));
            }
            template.text(definitions.toString());
        } else if (!type.fields().isEmpty()) {
            template.text(TableRows.isOne(type) ? " AS " + TableRows.definitions(type, position) : "");
            for (SourceType.Field field : type.fields()) {
                names.add(field.name());
                types.add(field.type().spelled(field.type().name()));
            }
        } else if (!type.isOrdered() && maySpread(call)) {
            throw Binder.error(SqlState.UNSUPPORTED, position, "the columns of this function in FROM are not known")
                    .withHint("Cast its argument to its type.");
        } else {
            AllowedFunction listed = function.call() instanceof Expr.Call named
                    ? rules.allowlist().function(named.name())
                    : null;
            names.add(
                    listed == null || listed.columns().isEmpty()
                            ? defaultName
                            : listed.columns().get(0));
            types.add(type);
        }
    }

    /** An array's type does not say what its elements are, but {@code ARRAY[1, 2]} does. They can then be compared safely. */
    private static SourceType unnested(RexCall call) {
        RexNode array = call.getOperands().stream().findFirst().orElse(call);
        List<RexNode> items = SqlTemplate.isNamed(array, "ARRAY") ? ((RexCall) array).getOperands() : List.of();
        SourceType common = items.stream()
                .map(SourceType::of)
                .reduce(SourceType::commonWith)
                .orElse(SourceType.UNKNOWN);
        if (common.family() == Family.UNTYPED) {
            return items.stream().allMatch(Literal.class::isInstance) ? SourceType.TEXT : SourceType.of(call);
        }
        return common.isOrdered() ? common : SourceType.of(call);
    }

    /** PostgreSQL spreads a composite value over columns. Only functions that take any type can pass one on. */
    private static boolean maySpread(RexNode value) {
        SourceType type = SourceType.of(value);
        if (type.holdsRows() || type.name().equals("tsvector")) {
            return true;
        }
        return type.name().isEmpty()
                && !type.isOrdered()
                && value instanceof RexCall call
                && !call.getOperator()
                        .getName()
                        .matches("(row|array|hstore)_to_.*|to_jsonb?|json.*|hstore|generate_.*|regexp_.*|string_to_.*")
                && call.getOperands().stream().anyMatch(TableFunctionBinder::maySpread);
    }
}
