package dev.ambit.mysql.bind;

import com.google.common.base.Ascii;
import com.google.common.collect.Sets;
import dev.ambit.algebra.Algebra;
import dev.ambit.algebra.Family;
import dev.ambit.algebra.Literal;
import dev.ambit.algebra.PolicyValue;
import dev.ambit.algebra.SourceType;
import dev.ambit.error.AmbitException;
import dev.ambit.error.Position;
import dev.ambit.error.SqlState;
import dev.ambit.mysql.grammar.MysqlQuoting;
import dev.ambit.mysql.value.MysqlTypes;
import dev.ambit.sql.bind.Binder;
import dev.ambit.sql.bind.BindingRules;
import dev.ambit.sql.bind.Bound;
import dev.ambit.sql.bind.ExpressionBinder;
import dev.ambit.sql.bind.Habit;
import dev.ambit.sql.bind.NameScope;
import dev.ambit.sql.bind.NamedValue;
import dev.ambit.sql.bind.Namespace;
import dev.ambit.sql.bind.Relation;
import dev.ambit.sql.syntax.Expr;
import dev.ambit.sql.syntax.From;
import dev.ambit.sql.syntax.QueryExpr;
import dev.ambit.sql.template.SqlTemplate;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.logical.LogicalTableFunctionScan;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexDynamicParam;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.jspecify.annotations.Nullable;

/** MySQL's rules for binding one query. */
public final class MysqlRules implements BindingRules {
    private static final Set<Habit> HABITS = Sets.immutableEnumSet(
            Habit.COLUMNS_IN_ANY_CASE,
            Habit.ALIASES_IN_CLAUSES,
            Habit.SORTS_BY_EXPRESSIONS,
            Habit.ALIASES_IN_SUBQUERIES,
            Habit.HAVING_WITHOUT_GROUPS,
            Habit.LOOSE_GROUPS,
            Habit.KEPT_TABLE_FIRST,
            Habit.NO_WHOLE_ROWS);
    private static final Set<Habit> HABITS_IGNORING_CASE =
            Sets.immutableEnumSet(Sets.union(HABITS, Set.of(Habit.TABLES_IN_ANY_CASE)));

    /**
     * What one server differs in.
     *
     * @param storedFunctions those that the model allows, each as its schema and its name in lower case
     */
    public record Peculiarities(boolean isMariaDb, boolean ignoresCaseOfTables, Set<List<String>> storedFunctions) {}

    final Binder binder;
    private final Peculiarities server;
    private final List<SourceType> parameterTypes;

    public MysqlRules(Binder binder, Peculiarities server, List<SourceType> parameterTypes) {
        this.binder = binder;
        this.server = server;
        this.parameterTypes = parameterTypes;
    }

    @Override
    public Set<Habit> habits() {
        return server.ignoresCaseOfTables() ? HABITS_IGNORING_CASE : HABITS;
    }

    @Override
    public RexNode expression(Expr expression, ExpressionBinder expressions) {
        if (expression instanceof Expr.Constant constant) {
            return literal(constant);
        } else if (expression instanceof Expr.Call call) {
            return new MysqlCalls(this, expressions).call(call);
        } else if (expression instanceof Expr.Phrase phrase) {
            return new MysqlCalls(this, expressions).phrase(phrase);
        }
        return new MysqlOperations(this, expressions).bind(expression);
    }

    @Override
    public Literal literal(Expr.Constant constant) {
        SourceType type = switch (constant.notation()) {
            case NUMBER -> MysqlTypes.ofNumber(constant.text());
            case STRING -> MysqlTypes.ofString(constant.text());
            case BITS -> MysqlTypes.BYTES;
            case KEYWORD -> constant.text().equals("NULL") ? SourceType.UNTYPED : SourceType.BOOLEAN;
        };
        return new Literal(
                constant.notation(),
                constant.text(),
                type,
                new SqlParserPos(constant.position().line(), constant.position().column()));
    }

    /** Any value can be a condition. Text that is no number warns. */
    @Override
    public RexNode condition(RexNode value, Position position) {
        SourceType type = typeOf(value);
        return Verdicts.isNumber(type) || type.family() == Family.UNTYPED
                ? value
                : SqlTemplate.named("CONDITION")
                        .operand(value)
                        .traits(Verdicts.onPlain(List.of(type)))
                        .build(SourceType.BOOLEAN, position);
    }

    /** For {@code MATCHES} the right side is the value that is sought, and the comparison is exact. */
    @Override
    public RexNode equality(RexNode left, RexNode right, ExpressionBinder expressions, Position position) {
        return right instanceof PolicyValue || right instanceof RexDynamicParam
                ? ExactComparison.of(left, ExactComparison.Form.ONE, right)
                : new MysqlOperations(this, expressions).compare("=", left, right, position);
    }

    /** MySQL has no full join, so the value after {@code USING} is always that of one side. */
    @Override
    public RexNode firstNotNull(String name, List<RexNode> values, Position position) {
        return values.get(0);
    }

    @Override
    public RexNode resolved(RexNode value, Position position) {
        return value;
    }

    @Override
    public SourceType resolved(SourceType type) {
        return type;
    }

    @Override
    public List<NamedValue> fields(Expr.Field field, ExpressionBinder expressions) {
        throw notMysql(field);
    }

    @Override
    public RexNode wholeRow(List<NamedValue> columns, Position position) {
        throw Binder.error(SqlState.UNSUPPORTED, position, "a table's row is no value in MySQL");
    }

    @Override
    public String label(QueryExpr.Item item, Function<Expr.Subquery, String> subqueryLabels) {
        return MysqlLabels.of(item, server.isMariaDb());
    }

    @Override
    public String alias(String given) {
        return given.stripLeading();
    }

    /** Later rows may be larger than the first. */
    @Override
    public SourceType recursive(SourceType first) {
        return first.family() == Family.BOOLEAN
                ? SourceType.of(Family.EXACT)
                : first.family() == Family.UNTYPED ? SourceType.UNKNOWN : SourceType.of(first.family());
    }

    @Override
    public String valuesLabel(int column) {
        return "column_" + column;
    }

    @Override
    public Relation tableFunctions(From.Functions functions, NameScope scope) {
        From.Alias alias = functions.alias();
        if (!(functions.functions().get(0).call() instanceof Expr.Phrase table)
                || functions.functions().size() > 1
                || functions.ordinality()) {
            throw Binder.error(
                            SqlState.UNSUPPORTED,
                            functions.position(),
                            "JSON_TABLE is the only function that MySQL has in FROM")
                    .withHint("For a series of numbers or days, use WITH RECURSIVE.");
        } else if (alias == null) {
            throw Binder.error(SqlState.SYNTAX, functions.position(), "JSON_TABLE must have an alias");
        }
        RexNode document =
                new ExpressionBinder(scope).bindPlain(table.operands().get(0), "JSON_TABLE");
        RexNode call = SqlTemplate.named("JSON_TABLE")
                .text(table.pieces().get(0))
                .operand(document)
                .text(table.pieces().get(1))
                .build(SourceType.UNKNOWN, table.position());
        RelDataType rowType =
                Algebra.rowType(Collections.nCopies(table.columns().size(), SourceType.UNKNOWN));
        return new Relation(
                LogicalTableFunctionScan.create(binder.cluster(), List.of(), call, null, rowType, null),
                Namespace.of(alias.name(), Namespace.columnsOf(rowType, table.columns())));
    }

    @Override
    public @Nullable Bound systemTable(String schema, String name, Position position) {
        return null;
    }

    @Override
    public boolean hasFunction(List<String> name) {
        return storedFunction(name).isPresent();
    }

    @Override
    public boolean requiresSubqueryAlias() {
        return true;
    }

    @Override
    public RelNode finish(RelNode plan, Position position) {
        return plan;
    }

    /** The quoted name of a function that the model allows. */
    Optional<String> storedFunction(List<String> name) {
        String schema = name.size() == 1 ? binder.catalog().defaultSchema() : name.get(0);
        String own = Ascii.toLowerCase(name.get(name.size() - 1));
        return name.size() <= 2 && server.storedFunctions().contains(List.of(schema, own))
                ? Optional.of(MysqlQuoting.identifier(schema) + "." + MysqlQuoting.identifier(own))
                : Optional.empty();
    }

    /** A parameter is sent as a literal, and so has the type of its value. A policy's value is text. */
    SourceType typeOf(RexNode value) {
        if (value instanceof RexDynamicParam parameter) {
            return parameter.getIndex() < parameterTypes.size()
                    ? parameterTypes.get(parameter.getIndex())
                    : SourceType.UNKNOWN;
        }
        return value instanceof PolicyValue ? SourceType.TEXT : SourceType.of(value);
    }

    List<SourceType> typesOf(List<RexNode> values) {
        return values.stream().map(this::typeOf).toList();
    }

    static AmbitException notMysql(Expr expression) {
        return Binder.error(SqlState.SYNTAX, expression.position(), "this is not MySQL's SQL");
    }
}
