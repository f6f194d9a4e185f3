package dev.ambit.postgres.bind;

import com.google.common.base.Ascii;
import com.google.common.collect.Lists;
import dev.ambit.algebra.Family;
import dev.ambit.algebra.Literal;
import dev.ambit.algebra.SourceType;
import dev.ambit.algebra.Trait;
import dev.ambit.error.Position;
import dev.ambit.error.SqlState;
import dev.ambit.postgres.allow.AllowedFunction;
import dev.ambit.postgres.allow.AllowedFunction.Kind;
import dev.ambit.postgres.allow.Allowlist;
import dev.ambit.postgres.allow.BuiltInTypes;
import dev.ambit.postgres.allow.OtherDialects;
import dev.ambit.postgres.allow.OwnType;
import dev.ambit.postgres.allow.Signatures;
import dev.ambit.postgres.grammar.Quoting;
import dev.ambit.sql.bind.Binder;
import dev.ambit.sql.bind.ExpressionBinder;
import dev.ambit.sql.bind.PendingAggregate;
import dev.ambit.sql.syntax.Expr;
import dev.ambit.sql.syntax.TypeName;
import dev.ambit.sql.template.AggregateTemplate;
import dev.ambit.sql.template.SqlTemplate;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.apache.calcite.rex.RexNode;

/** Binds calls of functions, aggregates and window functions, by way of the allowlist. */
final class CallBinder {
    private static final Set<String> CLOCKS =
            Set.of("current_date", "current_time", "current_timestamp", "localtime", "localtimestamp");

    private final ExpressionBinder expressions;
    private final PostgresRules rules;
    private final AggregateCalls aggregates;

    CallBinder(PostgresRules rules, ExpressionBinder expressions) {
        this.expressions = expressions;
        this.rules = rules;
        this.aggregates = new AggregateCalls(expressions);
    }

    RexNode bind(Expr.Call call) {
        MacroBinder macros = rules.macros;
        RexNode expanded = macros.call(call, expressions);
        if (expanded != null) {
            return expanded;
        }
        if (namesType(call)) {
            TypeName type = new TypeName(Allowlist.BUILT_IN, call.simpleName(), List.of(), "", false, call.position());
            return expressions.bind(new Expr.Cast(call.arguments().get(0).value(), type, call.position()));
        }
        AllowedFunction function = allowed(call);
        Position position = call.position();
        List<RexNode> arguments = expressions.bindAll(Lists.transform(call.arguments(), Expr.Argument::value));
        arguments.replaceAll(argument -> macros.shown(argument, position));
        Signatures.Outcome listed =
                function.isBuiltIn() ? Signatures.of(function.name(), arguments) : Signatures.Outcome.UNKNOWN;
        Signatures.Outcome outcome =
                new Signatures.Outcome(RowResults.of(function, arguments, listed.type()), listed.total());
        boolean aggregating = function.kind() == Kind.AGGREGATE || function.kind() == Kind.WINDOW;
        if (!aggregating && (call.over() != null || !call.aggregation().equals(Expr.Aggregation.NONE))) {
            throw Binder.error(
                    SqlState.WRONG_KIND, position, function.name() + " is neither an aggregate nor a window function");
        } else if (call.over() != null) {
            return aggregates.window(call, call.over(), function, arguments, outcome, "");
        } else if (function.kind() == Kind.WINDOW && !call.aggregation().withinGroup()) {
            throw Binder.error(
                    SqlState.WRONG_KIND, position, "window function " + function.name() + " requires an OVER clause");
        } else if (aggregating) {
            return aggregates.aggregate(call, function, arguments, outcome, "");
        }
        if (isCast(call, function)) {
            return Casts.cast(
                    arguments.get(0),
                    new Casts.Target(function.name(), BuiltInTypes.named(function.name()), false),
                    rules.conversions,
                    position);
        } else if (function.isBuiltIn() && function.name().equals("pg_typeof")) {
            return typeName(call, function, arguments);
        } else if (RowResults.populates(function) && arguments.size() > 1) {
            return RowResults.populated(rules, call, function, arguments, outcome.type());
        }
        OwnType made = function.isBuiltIn()
                ? null
                : rules.types.find(function.schema(), function.name(), rules.binder.catalog());
        SourceType type = made != null && made.isFunction() && made.type().holdsRows() ? made.type() : outcome.type();
        return CallText.withArguments(SqlTemplate.named(function.name()), call, function, arguments, "")
                .trait(Trait.TOTAL, outcome.total())
                .trait(Trait.OWN_TYPE, !function.isBuiltIn())
                .trait(Trait.VOLATILE, function.kind() == Kind.VOLATILE)
                .trait(Trait.SET_RETURNING, function.kind() == Kind.SET_RETURNING)
                .trait(Trait.ESTIMATED, Allowlist.isEstimated(function.name()))
                .build(type, position);
    }

    RexNode bind(Expr.Builtin builtin) {
        String keyword = builtin.keyword().toUpperCase(Locale.ROOT);
        Position position = builtin.position();
        List<RexNode> operands = expressions.bindAll(builtin.operands());
        if (CLOCKS.contains(builtin.keyword())) {
            Signatures.Outcome outcome = Signatures.of(builtin.keyword(), operands);
            SqlTemplate.Builder template =
                    SqlTemplate.named(keyword).text(keyword).trait(Trait.TOTAL, outcome.total());
            return (operands.isEmpty()
                            ? template
                            : template.text("(").operands(operands).text(")"))
                    .build(outcome.type(), position);
        }
        return switch (keyword) {
            case "COALESCE", "GREATEST", "LEAST" -> Conditionals.choice(keyword, keyword, operands, position);
            case "NULLIF" -> Conditionals.nullIf(operands, position);
            case "GROUPING" ->
                aggregates.pending(
                        PendingAggregate.Shape.total(keyword, AggregateTemplate.Style.GROUPING, operands.size()),
                        operands,
                        BuiltInTypes.named("int4"),
                        position);
            default -> ofSession(builtin);
        };
    }

    RexNode bind(Expr.Extract extract) {
        RexNode field = Literals.bind(new Expr.Constant(Literal.Notation.STRING, extract.field(), extract.position()));
        RexNode operand = expressions.bind(extract.operand());
        Signatures.Outcome outcome = Signatures.of("extract", List.of(field, operand));
        return SqlTemplate.named("EXTRACT " + extract.field())
                .text("EXTRACT(" + Quoting.string(Ascii.toLowerCase(extract.field())) + " FROM ")
                .operand(operand)
                .text(")")
                .trait(Trait.TOTAL, outcome.total())
                .build(SourceType.of(Family.NUMERIC), extract.position());
    }

    private RexNode ofSession(Expr.Builtin builtin) {
        RexNode value = rules.macros.keyword(builtin, expressions);
        if (value == null) {
            throw Binder.error(
                            SqlState.UNKNOWN_FUNCTION,
                            builtin.position(),
                            builtin.keyword().toUpperCase(Locale.ROOT) + " is not allowed")
                    .withHint(
                            "A query cannot read its session. Your rows are chosen for you, so it need not say who is asking.");
        }
        return value;
    }

    /** As {@code tsquery('a & b')} does, which no function stands behind. */
    private boolean namesType(Expr.Call call) {
        return call.name().size() == 1
                && Allowlist.types().contains(call.simpleName())
                && rules.allowlist().function(call.name()) == null
                && call.arguments().size() == 1
                && call.over() == null
                && call.aggregation().equals(Expr.Aggregation.NONE);
    }

    /** To PostgreSQL, {@code date(x)} and {@code x::date} are one expression. */
    private static boolean isCast(Expr.Call call, AllowedFunction function) {
        return function.isBuiltIn()
                && BuiltInTypes.named(function.name()).isOrdered()
                && call.arguments().size() == 1
                && call.arguments().get(0).name() == null
                && !call.arguments().get(0).variadic();
    }

    /** The model's schema is off the source's search path, but to the caller its types need no qualifier. */
    private RexNode typeName(Expr.Call call, AllowedFunction function, List<RexNode> arguments) {
        if (arguments.stream().anyMatch(argument -> TableRows.isOne(SourceType.of(argument)))) {
            throw Binder.error(SqlState.UNSUPPORTED, call.position(), "pg_typeof of a whole row is not supported");
        }
        String qualifier = Quoting.identifierIfNeeded(rules.binder.catalog().defaultSchema()) + ".";
        return CallText.withArguments(
                        SqlTemplate.named(function.name()).text("replace(CAST("), call, function, arguments, "")
                .text(" AS text), " + Quoting.string(qualifier) + ", '')")
                .build(SourceType.UNKNOWN, call.position());
    }

    private AllowedFunction allowed(Expr.Call call) {
        Allowlist allowlist = rules.allowlist();
        AllowedFunction function = allowlist.function(call.name());
        List<String> name = call.name();
        OwnType type = function != null || name.size() > 2
                ? null
                : rules.types.find(name.size() == 2 ? name.get(0) : null, call.simpleName(), rules.binder.catalog());
        if (type != null && type.isFunction()) {
            return new AllowedFunction(type.schema(), type.name(), Kind.SCALAR, List.of());
        } else if (function == null) {
            String hint = OtherDialects.hintFor(call.simpleName());
            hint = hint == null ? rules.binder.suggestion(call.simpleName(), allowlist.functionNames()) : hint;
            throw Binder.error(
                            SqlState.UNKNOWN_FUNCTION,
                            call.position(),
                            "function " + String.join(".", call.name()) + " does not exist or is not allowed")
                    .withHint(hint == null ? "Use PostgreSQL's own functions that have no side effects." : hint);
        }
        return function;
    }
}
