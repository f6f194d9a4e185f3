package dev.ambit.trino.bind;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import com.google.common.collect.Sets;
import dev.ambit.algebra.Literal;
import dev.ambit.algebra.PolicyValue;
import dev.ambit.algebra.SourceType;
import dev.ambit.algebra.Trait;
import dev.ambit.error.AmbitException;
import dev.ambit.error.Position;
import dev.ambit.error.SqlState;
import dev.ambit.sql.bind.Binder;
import dev.ambit.sql.bind.BindingRules;
import dev.ambit.sql.bind.Bound;
import dev.ambit.sql.bind.ExpressionBinder;
import dev.ambit.sql.bind.Habit;
import dev.ambit.sql.bind.NameScope;
import dev.ambit.sql.bind.NamedValue;
import dev.ambit.sql.bind.Relation;
import dev.ambit.sql.syntax.Expr;
import dev.ambit.sql.syntax.From;
import dev.ambit.sql.syntax.QueryExpr;
import dev.ambit.sql.template.SqlTemplate;
import dev.ambit.trino.grammar.Catalogs;
import dev.ambit.trino.grammar.TrinoQuoting;
import dev.ambit.trino.value.Digits;
import dev.ambit.trino.value.TrinoTypes;
import dev.ambit.trino.value.ValueMarks;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexDynamicParam;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.jspecify.annotations.Nullable;

/** Trino's rules for binding one query. */
public final class TrinoRules implements BindingRules {
    private static final Set<Habit> HABITS = Sets.immutableEnumSet(
            Habit.COLUMNS_IN_ANY_CASE,
            Habit.TABLES_IN_ANY_CASE,
            Habit.ALIASES_FIRST_IN_ORDER,
            Habit.FIELDS_AFTER_DOTS,
            Habit.USING_TAKES_COLUMNS,
            Habit.SORTS_BY_EXPRESSIONS,
            Habit.NO_WHOLE_ROWS);

    /**
     * What one server and its sessions differ in.
     *
     * @param hasFixedOffset whether the sessions' time zone has never moved its clocks
     * @param addedFunctions those that the model allows, each as the parts of its name in lower case
     */
    public record Session(Catalogs catalogs, boolean hasFixedOffset, Set<List<String>> addedFunctions) {}

    private final Binder binder;
    private final Session server;
    private final List<SourceType> parameterTypes;
    private final boolean needsWholeNames;
    private int lambdaParameters;

    /** With {@code needsWholeNames}, a table that lacks its catalog is refused. */
    public TrinoRules(Binder binder, Session server, List<SourceType> parameterTypes, boolean needsWholeNames) {
        this.binder = binder;
        this.server = server;
        this.parameterTypes = parameterTypes;
        this.needsWholeNames = needsWholeNames;
    }

    @Override
    public Set<Habit> habits() {
        return HABITS;
    }

    @Override
    public RexNode expression(Expr expression, ExpressionBinder expressions) {
        TrinoContainers containers = new TrinoContainers(this, expressions);
        if (expression instanceof Expr.Constant constant) {
            return literal(constant);
        } else if (expression instanceof Expr.Call call) {
            return new TrinoCalls(this, expressions).bind(call);
        } else if (expression instanceof Expr.Phrase phrase) {
            return new TrinoPhraseBinder(this, expressions).bind(phrase);
        } else if (expression instanceof Expr.Lambda lambda) {
            return lambda(lambda, expressions);
        } else if (expression instanceof Expr.ArrayOf array) {
            return containers.array(array);
        } else if (expression instanceof Expr.Row row) {
            return containers.row(row);
        } else if (expression instanceof Expr.Subscript subscript) {
            return containers.element(subscript);
        } else if (expression instanceof Expr.Field field) {
            return containers.field(field);
        }
        return new TrinoOperations(this, expressions).bind(expression);
    }

    @Override
    public Literal literal(Expr.Constant constant) {
        SourceType type = switch (constant.notation()) {
            case NUMBER -> TrinoTypes.ofNumber(constant.text());
            case STRING -> TrinoTypes.VARCHAR;
            case BITS -> TrinoTypes.BYTES;
            case KEYWORD -> constant.text().equals("NULL") ? SourceType.UNTYPED : SourceType.BOOLEAN;
        };
        return new Literal(
                constant.notation(),
                constant.text(),
                type,
                new SqlParserPos(constant.position().line(), constant.position().column()));
    }

    /** For {@code MATCHES} the right side is the value that is sought, which is read as the column's type. */
    @Override
    public RexNode equality(RexNode left, RexNode right, ExpressionBinder expressions, Position position) {
        if (!(right instanceof PolicyValue || right instanceof RexDynamicParam)) {
            return new TrinoComparisons(this, expressions).compare("=", left, right, position);
        }
        String mark = ValueMarks.forOne(SourceType.of(left))
                .orElseThrow(() -> Binder.error(
                        SqlState.UNSUPPORTED, position, "MATCHES cannot look for a value of this column's type"));
        return Typing.safe(SourceType.BOOLEAN)
                .build(
                        SqlTemplate.named("=")
                                .text("(")
                                .operand(left)
                                .text(" = ")
                                .operand(right)
                                .text(mark + ")")
                                .trait(Trait.EQUALITY),
                        position);
    }

    @Override
    public RexNode firstNotNull(String name, List<RexNode> values, Position position) {
        return Typing.choice(typesOf(values))
                .build(
                        SqlTemplate.named(name)
                                .text("coalesce(")
                                .operands(values)
                                .text(")"),
                        position);
    }

    @Override
    public RexNode resolved(RexNode value, Position position) {
        return value;
    }

    @Override
    public SourceType resolved(SourceType type) {
        return type;
    }

    /** Later rows are converted to the type of the first, and may fill it. */
    @Override
    public SourceType recursive(SourceType first) {
        return Digits.of(first).isEmpty()
                ? first
                : Digits.of(first)
                        .filter(size -> !size.isDecimal())
                        .map(size -> TrinoTypes.named(size.declared()))
                        .orElse(SourceType.UNKNOWN);
    }

    @Override
    public List<NamedValue> fields(Expr.Field field, ExpressionBinder expressions) {
        return new TrinoContainers(this, expressions).fields(field);
    }

    @Override
    public RexNode wholeRow(List<NamedValue> columns, Position position) {
        throw Binder.error(SqlState.UNSUPPORTED, position, "a table's row is no value in Trino");
    }

    @Override
    public String label(QueryExpr.Item item, Function<Expr.Subquery, String> subqueryLabels) {
        return labelOf(item.value());
    }

    @Override
    public String valuesLabel(int column) {
        return "";
    }

    @Override
    public String placeLabel(int column) {
        return "_col" + column;
    }

    @Override
    public Relation tableFunctions(From.Functions functions, NameScope scope) {
        if (!(functions.functions().get(0).call() instanceof Expr.Builtin unnest)
                || functions.functions().size() > 1) {
            throw Binder.error(
                            SqlState.UNSUPPORTED,
                            functions.position(),
                            "UNNEST is the only function that can stand in FROM")
                    .withHint("For a series, use UNNEST(sequence(1, 10)) AS t(n).");
        }
        return new TrinoContainers(this, new ExpressionBinder(scope))
                .unnest(unnest.operands(), functions.ordinality(), functions.alias(), functions.position());
    }

    @Override
    public @Nullable Bound systemTable(String schema, String name, Position position) {
        if (server.catalogs().isSystem(schema)) {
            throw Binder.error(SqlState.FORBIDDEN, position, "the system catalog is not allowed");
        } else if (name.contains("$")) {
            throw Binder.error(
                    SqlState.FORBIDDEN, position, "a table's metadata, such as \"t$partitions\", is not allowed");
        }
        return null;
    }

    @Override
    public @Nullable String schemaOf(List<String> qualifier, String usual, Position position) {
        if (qualifier.size() > 2 || (needsWholeNames && qualifier.size() < 2)) {
            return null;
        }
        return qualifier.isEmpty() ? usual : server.catalogs().schemaNamed(String.join(".", qualifier));
    }

    @Override
    public boolean hasFunction(List<String> name) {
        return addedFunction(name).isPresent();
    }

    @Override
    public boolean requiresSubqueryAlias() {
        return false;
    }

    @Override
    public RelNode finish(RelNode plan, Position position) {
        return plan;
    }

    Binder binder() {
        return binder;
    }

    Session server() {
        return server;
    }

    /** The quoted name of a function that the model allows. */
    Optional<String> addedFunction(List<String> name) {
        return Optional.of(name)
                .filter(server.addedFunctions()::contains)
                .map(parts -> parts.stream().map(TrinoQuoting::identifier).collect(joining(".")));
    }

    /** A parameter is sent as a literal, and so has the type of its value. */
    SourceType typeOf(RexNode value) {
        if (value instanceof RexDynamicParam parameter) {
            int index = parameter.getIndex();
            return index < parameterTypes.size() ? parameterTypes.get(index) : SourceType.UNKNOWN;
        }
        return value instanceof PolicyValue ? SourceType.UNKNOWN : SourceType.of(value);
    }

    List<SourceType> typesOf(List<RexNode> values) {
        return values.stream().map(this::typeOf).toList();
    }

    static AmbitException notTrino(Expr expression) {
        return Binder.error(SqlState.SYNTAX, expression.position(), "this is not Trino's SQL");
    }

    /** Only names between dots give a label. */
    private static String labelOf(Expr value) {
        if (value instanceof Expr.Name name) {
            return name.parts().get(name.parts().size() - 1);
        }
        return value instanceof Expr.Field field && !labelOf(field.operand()).isEmpty()
                ? requireNonNullElse(field.name(), "")
                : "";
    }

    /** Its parameters are numbered on from those of the lambdas around it, so that two which are alike are equal. */
    private RexNode lambda(Expr.Lambda lambda, ExpressionBinder expressions) {
        List<String> sent = new ArrayList<>();
        List<NamedValue> parameters = new ArrayList<>();
        for (String name : lambda.parameters()) {
            String own = "v" + lambdaParameters++;
            sent.add(own);
            parameters.add(new NamedValue(
                    name,
                    Typing.safe(SourceType.UNKNOWN).build(SqlTemplate.named(own).text(own), lambda.position())));
        }
        RexNode body = expressions.withParameters(parameters).bindPlain(lambda.body(), "a lambda");
        lambdaParameters -= parameters.size();
        return Typing.safe(SourceType.UNKNOWN)
                .build(
                        SqlTemplate.named("LAMBDA")
                                .text("(" + String.join(", ", sent) + ") -> ")
                                .operand(body)
                                .trait(Trait.LAMBDA),
                        lambda.position());
    }
}
