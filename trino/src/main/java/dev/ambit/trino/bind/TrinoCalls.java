package dev.ambit.trino.bind;

import com.google.common.base.Ascii;
import com.google.common.collect.Sets;
import dev.ambit.algebra.Family;
import dev.ambit.algebra.Names;
import dev.ambit.algebra.SourceType;
import dev.ambit.algebra.Trait;
import dev.ambit.error.AmbitException;
import dev.ambit.error.Position;
import dev.ambit.error.SqlState;
import dev.ambit.sql.bind.Binder;
import dev.ambit.sql.bind.ExpressionBinder;
import dev.ambit.sql.syntax.Expr;
import dev.ambit.sql.template.SqlTemplate;
import dev.ambit.trino.value.Digits;
import dev.ambit.trino.value.Moment;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.apache.calcite.rex.RexNode;

/** Binds calls of scalar functions. */
record TrinoCalls(TrinoRules rules, ExpressionBinder expressions) {
    private static final Pattern OF_THE_SESSION =
            Pattern.compile("current_(user|role|groups|catalog|schema|path)|version|ai_.*");

    RexNode bind(Expr.Call call) {
        String name = String.join(".", call.name());
        Optional<String> added = rules.addedFunction(call.name());
        if (TrinoAggregates.NAMES.contains(name)) {
            return new TrinoAggregates(rules, expressions).bind(name, call);
        } else if (added.isEmpty() && !TrinoFunction.ALL.containsKey(name)) {
            throw refusal(name, call.position());
        } else if (call.over() != null || !call.aggregation().equals(Expr.Aggregation.NONE)) {
            throw Binder.error(SqlState.WRONG_KIND, call.position(), name + " is no aggregate and no window function");
        }
        List<RexNode> operands = expressions.bindAll(values(call));
        TrinoFunction listed = TrinoFunction.ALL.get(name);
        Typing typing = listed == null || listed.depends() ? typed(name, operands) : listed.on(rules.typesOf(operands));
        SqlTemplate.Builder template = SqlTemplate.named(Ascii.toUpperCase(name))
                .text(added.orElse(name) + "(")
                .operands(operands)
                .text(")");
        return typing.build(template.trait(Trait.VOLATILE, listed != null && listed.isVolatile()), call.position());
    }

    static List<Expr> values(Expr.Call call) {
        if (call.arguments().stream().anyMatch(argument -> argument.name() != null || argument.variadic())) {
            throw Binder.error(SqlState.SYNTAX, call.position(), "Trino's functions take their arguments by position");
        }
        return call.arguments().stream().map(Expr.Argument::value).toList();
    }

    /** For the functions that {@code functions.txt} lists under {@code depends}. Of one that a model adds, nothing is known. */
    private Typing typed(String name, List<RexNode> operands) {
        if (operands.isEmpty()) {
            return Typing.UNKNOWN;
        }
        List<SourceType> types = rules.typesOf(operands);
        SourceType first = types.get(0);
        return switch (name) {
            // It catches only some errors, so it is as safe as its operand, and no safer.
            case "try" -> Typing.safe(first);
            case "coalesce" -> Typing.choice(types);
            case "if" -> Typing.choice(types.subList(1, types.size()));
            case "greatest", "least" -> Typing.choice(types).onlyIf(Typing.arePlain(types));
            case "nullif" -> new Typing(first, Typing.compare(types));
            case "abs" -> Typing.signed(first);
            case "sign" -> Typing.sign(first);
            // The characters to remove must be valid UTF-8, and stored text need not be.
            case "ltrim", "rtrim" ->
                new Typing(SourceType.of(Family.TEXT), types.size() == 1 && Typing.arePlain(types));
            case "date" -> Typing.cast(first, Moment.DATE.type());
            case "substr", "substring" -> part(types);
            case "concat" -> concatenation(types);
            case "mod" ->
                operands.size() == 2
                        ? new TrinoOperations(rules, expressions).arithmetic("%", operands)
                        : Typing.UNKNOWN;
            case "ceil", "ceiling", "floor", "round", "truncate" -> Typing.rounded(types);
            default -> Typing.UNKNOWN;
        };
    }

    /** It fails if the start and the length overflow together. */
    private static Typing part(List<SourceType> types) {
        boolean isNear = types.stream()
                .skip(1)
                .allMatch(type ->
                        Digits.of(type).filter(size -> size.whole() <= 6).isPresent());
        return types.get(0).family() == Family.TEXT ? new Typing(SourceType.of(Family.TEXT), isNear) : Typing.UNKNOWN;
    }

    /** It fails once its result is longer than a megabyte. */
    static Typing concatenation(List<SourceType> types) {
        return Typing.failing(
                types.stream().allMatch(type -> type.family() == Family.TEXT)
                        ? SourceType.of(Family.TEXT)
                        : SourceType.UNKNOWN);
    }

    private static AmbitException refusal(String name, Position position) {
        if (OF_THE_SESSION.matcher(name).matches()) {
            return Binder.error(
                    SqlState.FORBIDDEN,
                    position,
                    "the function " + name + " is not allowed: it reads the server's state, or reaches out of it");
        }
        return Binder.error(
                        SqlState.UNKNOWN_FUNCTION, position, "function " + name + " does not exist, or is not allowed")
                .withHint(Names.nearest(name, Sets.union(TrinoFunction.ALL.keySet(), TrinoAggregates.NAMES))
                        .map(nearest -> "Did you mean " + nearest + "?")
                        .orElse(null));
    }
}
