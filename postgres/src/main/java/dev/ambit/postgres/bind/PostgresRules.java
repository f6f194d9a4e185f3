package dev.ambit.postgres.bind;

import static java.util.Objects.requireNonNullElse;

import dev.ambit.algebra.Algebra;
import dev.ambit.algebra.Literal;
import dev.ambit.algebra.SourceTable;
import dev.ambit.algebra.SourceType;
import dev.ambit.error.Position;
import dev.ambit.postgres.allow.Allowlist;
import dev.ambit.postgres.allow.BuiltInTypes;
import dev.ambit.postgres.allow.OwnType;
import dev.ambit.postgres.allow.OwnTypes;
import dev.ambit.postgres.system.SuppliedTable;
import dev.ambit.postgres.system.SystemCatalog;
import dev.ambit.sql.bind.Binder;
import dev.ambit.sql.bind.BindingRules;
import dev.ambit.sql.bind.Bound;
import dev.ambit.sql.bind.ExpressionBinder;
import dev.ambit.sql.bind.NameScope;
import dev.ambit.sql.bind.NamedValue;
import dev.ambit.sql.bind.Relation;
import dev.ambit.sql.syntax.Expr;
import dev.ambit.sql.syntax.From;
import dev.ambit.sql.syntax.Parsed;
import dev.ambit.sql.syntax.QueryExpr;
import java.util.List;
import java.util.function.Function;
import org.apache.calcite.plan.RelOptCluster;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.logical.LogicalTableFunctionScan;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/** Binds one query by PostgreSQL's rules. Each family of constructs has a class of its own, to which it leads. */
public final class PostgresRules implements BindingRules {
    private static final int FIRST_VERSION_WITHOUT_ALIASES = 16;

    final Binder binder;
    final SystemCatalog system;
    final OwnTypes types;
    final Conversions conversions;
    final MacroBinder macros = new MacroBinder(this);
    final int version;
    private final Allowlist allowlist;

    /** {@code parameterTypes} are those of the first parameters, or of an array's elements. Nothing is assumed of the others. */
    public PostgresRules(
            Binder binder,
            Parsed<?> parsed,
            Vocabulary vocabulary,
            SystemCatalog system,
            List<SourceType> parameterTypes) {
        this.binder = binder;
        this.system = system;
        this.allowlist = system.extend(vocabulary.allowlist());
        this.conversions = new Conversions(vocabulary.addedCasts(), parameterTypes, parsed.parameters());
        this.version = vocabulary.version();
        this.types = vocabulary.types();
    }

    @Override
    public RexNode expression(Expr expression, ExpressionBinder expressions) {
        if (expression instanceof Expr.Constant constant) {
            return Literals.bind(constant);
        } else if (expression instanceof Expr.Call call) {
            return new CallBinder(this, expressions).bind(call);
        } else if (expression instanceof Expr.Builtin builtin) {
            return new CallBinder(this, expressions).bind(builtin);
        } else if (expression instanceof Expr.Extract extract) {
            return new CallBinder(this, expressions).bind(extract);
        } else if (expression instanceof Expr.Cast cast) {
            return Casts.bind(cast, expressions, this);
        } else if (expression instanceof Expr.Phrase phrase) {
            return new PhraseBinder(this, expressions).bind(phrase);
        } else if (expression instanceof Expr.Case choice) {
            return Conditionals.bind(choice, expressions);
        } else if (expression instanceof Expr.ArrayOf array) {
            return Containers.array(expressions.bindAll(array.items()), array.position());
        } else if (expression instanceof Expr.Row row) {
            return Containers.row(row, expressions);
        } else if (expression instanceof Expr.Subscript subscript) {
            return Containers.subscript(subscript, expressions);
        } else if (expression instanceof Expr.Field field) {
            return Containers.field(field, expressions);
        }
        return new OperatorBinder(this, expressions).bind(expression);
    }

    @Override
    public Literal literal(Expr.Constant constant) {
        return Literals.bind(constant);
    }

    @Override
    public RexNode equality(RexNode left, RexNode right, ExpressionBinder expressions, Position position) {
        return new OperatorBinder(this, expressions).binary("=", left, right, position);
    }

    @Override
    public RexNode firstNotNull(String name, List<RexNode> values, Position position) {
        return Conditionals.choice(name, "COALESCE", values, position);
    }

    @Override
    public RexNode resolved(RexNode value, Position position) {
        return Casts.resolved(value, position);
    }

    @Override
    public SourceType resolved(SourceType type) {
        return Casts.resolved(type);
    }

    /** Later rows have the type of the first, but not its size: each round may lengthen a text, or add digits to a decimal. */
    @Override
    public SourceType recursive(SourceType first) {
        return BuiltInTypes.ofAnySize(resolved(first));
    }

    @Override
    public List<NamedValue> fields(Expr.Field field, ExpressionBinder expressions) {
        return Containers.fields(field, expressions);
    }

    @Override
    public RexNode wholeRow(List<NamedValue> columns, Position position) {
        return TableRows.of(
                columns.stream()
                        .map(column -> new NamedValue(column.name(), macros.shown(column.value(), position)))
                        .toList(),
                position);
    }

    @Override
    public String label(QueryExpr.Item item, Function<Expr.Subquery, String> subqueryLabels) {
        return Labels.of(item.value(), subqueryLabels, version);
    }

    @Override
    public Relation tableFunctions(From.Functions functions, NameScope scope) {
        return TableFunctionBinder.bind(functions, scope, this);
    }

    @Override
    public @Nullable Bound systemTable(String schema, String name, Position position) {
        SuppliedTable table = system.table(schema, name);
        return table == null ? null : scan(table, position);
    }

    @Override
    public @Nullable String schemaOf(List<String> qualifier, String usual, Position position) {
        if (qualifier.isEmpty() && !system.searchesSchema() && !binder.views().isInside()) {
            return Allowlist.BUILT_IN;
        }
        boolean hasDatabase = qualifier.size() == 2 && qualifier.get(0).equals(system.database());
        return BindingRules.super.schemaOf(hasDatabase ? qualifier.subList(1, 2) : qualifier, usual, position);
    }

    @Override
    public @Nullable RexNode systemColumn(SourceTable table, String name, Position position) {
        boolean isOfCatalog = binder.catalog().table(table.schemaName(), table.getName()) == null
                && binder.catalog().view(table.schemaName(), table.getName()) == null;
        SystemCatalog.Macro value = isOfCatalog ? system.column(table.getName(), name) : null;
        return value == null ? null : macros.bind(value, List.of(), position);
    }

    @Override
    public boolean hasFunction(List<String> name) {
        return allowlist.function(name) != null;
    }

    @Override
    public boolean requiresSubqueryAlias() {
        return version < FIRST_VERSION_WITHOUT_ALIASES;
    }

    @Override
    public RelNode finish(RelNode plan, Position position) {
        return macros.shown(plan, position);
    }

    /** The catalog's own macros may call more than a query may. */
    Allowlist allowlist() {
        return macros.isInside() ? system.extendForMacros(allowlist) : allowlist;
    }

    /** A type beyond the allowlist that a cast may name; else null. */
    @Nullable
    SourceType type(@Nullable String schema, String name) {
        String inSchema = requireNonNullElse(schema, binder.catalog().defaultSchema());
        SourceType ofCatalog = system.type(inSchema, name);
        if (ofCatalog != null) {
            return ofCatalog;
        }
        OwnType own = types.find(schema, name, binder.catalog());
        return own == null ? TableRows.type(inSchema, name, this) : own.type();
    }

    /** The catalog's table that a function without arguments stands for; else null. */
    @Nullable
    Bound tableBehind(Expr.Call call) {
        SuppliedTable table = hasFunction(call.name()) ? null : system.tableBehind(call.simpleName());
        return table == null ? null : scan(table, call.position());
    }

    private Bound scan(SuppliedTable table, Position position) {
        return binder.views().inside(table.getName(), position, () -> typed(table, position));
    }

    /** Each column has the type that a cast would give it. */
    private Bound typed(SuppliedTable table, Position position) {
        List<RelDataType> columnTypes = table.columns().stream()
                .map(column -> new SystemCatalog.Macro("CAST(NULL AS " + column.type() + ")"))
                .map(cast -> macros.bind(cast, List.of(), position).getType())
                .toList();
        RelOptCluster cluster = binder.cluster();
        RexNode call = Algebra.call(SourceType.UNKNOWN, table, List.of());
        return new Bound(
                new LogicalTableFunctionScan(
                        cluster, cluster.traitSet(), List.of(), call, null, Algebra.rowType(columnTypes), null),
                table.columns().stream().map(SuppliedTable.Column::name).toList());
    }
}
