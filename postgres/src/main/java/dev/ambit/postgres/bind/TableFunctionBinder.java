package dev.ambit.postgres.bind;

import dev.ambit.algebra.Algebra;
import dev.ambit.algebra.Plans;
import dev.ambit.algebra.SourceType;
import dev.ambit.error.SqlState;
import dev.ambit.postgres.allow.AllowedFunction;
import dev.ambit.postgres.allow.BuiltInTypes;
import dev.ambit.postgres.grammar.Quoting;
import dev.ambit.sql.bind.Binder;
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
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexNode;

/** Binds the functions in a {@code FROM} clause. */
final class TableFunctionBinder {
    private final PostgresRules rules;
    private final ExpressionBinder expressions;
    private final SqlTemplate.Builder template = SqlTemplate.named("ROWS FROM").text("ROWS FROM (");
    private final List<String> names = new ArrayList<>();
    private final List<SourceType> types = new ArrayList<>();

    private TableFunctionBinder(NameScope scope, PostgresRules rules) {
        this.rules = rules;
        this.expressions = new ExpressionBinder(scope);
    }

    static Relation bind(From.Functions item, NameScope scope, PostgresRules rules) {
        return new TableFunctionBinder(scope, rules).relation(item);
    }

    private Relation relation(From.Functions item) {
        List<From.TableFunction> functions = item.functions().stream()
                .flatMap(TableFunctionBinder::separately)
                .toList();
        From.Alias alias = item.alias();
        String name = alias == null ? expressions.label(functions.get(0).call()) : alias.name();
        for (From.TableFunction function : functions) {
            add(function, functions.size() == 1 ? name : expressions.label(function.call()));
        }
        boolean scalar = names.size() == 1 && functions.get(0).columns().isEmpty() && !item.ordinality();
        template.text(item.ordinality() ? ") WITH ORDINALITY" : ")");
        if (item.ordinality()) {
            names.add("ordinality");
            types.add(BuiltInTypes.named("int8"));
        }
        RelDataType rowType = Algebra.rowType(types);
        RelOptCluster cluster = rules.binder.cluster();
        RexNode call = template.build(SourceType.UNKNOWN, item.position());
        RelNode plan = new LogicalTableFunctionScan(cluster, cluster.traitSet(), List.of(), call, null, rowType, null);
        List<NamedValue> columns = Namespace.renamed(Namespace.columnsOf(rowType, names), alias, item.position());
        if (!scalar) {
            return new Relation(plan, Namespace.of(name, columns)).withWholeRow(rules.binder, item.position());
        }
        // The whole row of a function with one column is that column's value.
        Namespace.Range range =
                new Namespace.Range(null, name, columns, columns.get(0).value(), null);
        return new Relation(plan, new Namespace(columns, List.of(range), List.of()));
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
        RexNode call = expressions.bindPlain(function.call(), "functions in FROM");
        template.text(names.isEmpty() ? "" : ", ").operand(call);
        if (!function.columns().isEmpty()) {
            StringJoiner definitions = new StringJoiner(", ", " AS (", ")");
            for (From.ColumnDefinition column : function.columns()) {
                Casts.Target target = Casts.target(column.type(), rules);
                definitions.add(Quoting.identifier(column.name()) + " " + target.sql());
                names.add(column.name());
                types.add(target.type());
            }
            template.text(definitions.toString());
            return;
        }
        List<String> declared = declaredColumns(function.call(), call);
        names.addAll(declared.isEmpty() ? List.of(defaultName) : declared);
        types.addAll(
                declared.isEmpty()
                        ? List.of(SourceType.of(call))
                        : Collections.nCopies(declared.size(), SourceType.UNKNOWN));
    }

    private List<String> declaredColumns(Expr syntax, RexNode call) {
        AllowedFunction function = syntax instanceof Expr.Call named ? rules.allowlist.function(named.name()) : null;
        if (function != null && !function.columns().isEmpty()) {
            return function.columns();
        }
        // PostgreSQL would spread such a value over columns, whose number only it knows.
        if (Plans.contains(call, part -> spreads(SourceType.of(part)))) {
            throw Binder.error(
                    SqlState.UNSUPPORTED,
                    syntax.position(),
                    "a function in FROM over a composite value is not supported");
        }
        return List.of();
    }

    private static boolean spreads(SourceType type) {
        return !type.attributes().isEmpty() || type.name().equals("tsvector");
    }
}
