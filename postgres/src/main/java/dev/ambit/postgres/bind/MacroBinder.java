package dev.ambit.postgres.bind;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import dev.ambit.algebra.Algebra;
import dev.ambit.algebra.Family;
import dev.ambit.algebra.Literal;
import dev.ambit.algebra.Plans;
import dev.ambit.algebra.SourceType;
import dev.ambit.algebra.With;
import dev.ambit.error.AmbitException;
import dev.ambit.error.Position;
import dev.ambit.error.SqlState;
import dev.ambit.postgres.allow.Allowlist;
import dev.ambit.postgres.grammar.PostgresGrammar;
import dev.ambit.postgres.system.SystemCatalog;
import dev.ambit.sql.bind.Binder;
import dev.ambit.sql.bind.ExpressionBinder;
import dev.ambit.sql.bind.NameScope;
import dev.ambit.sql.bind.NamedValue;
import dev.ambit.sql.bind.Namespace;
import dev.ambit.sql.parse.Parser;
import dev.ambit.sql.syntax.Expr;
import dev.ambit.sql.template.SqlTemplate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.Sort;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/**
 * Binds the functions that a {@link SystemCatalog} answers by itself, and the types such as {@code regclass} that rest on them.
 * The source's own would read its real catalog.
 */
final class MacroBinder {
    private static final List<String> PARAMETERS = List.of("a", "b", "c", "d");

    /** A macro may repeat an argument, so that nested ones multiply. */
    private static final int DEEPEST = 4;

    /** To the source, a value of one of these is a plain {@code oid}. It takes its name only where it becomes text. */
    private static final Map<String, SourceType> OBJECT_TYPES = Maps.toMap(
            List.of(
                    "regclass",
                    "regtype",
                    "regnamespace",
                    "regproc",
                    "regrole",
                    "regclass[]",
                    "regtype[]",
                    "regrole[]"),
            name -> SourceType.of((name.endsWith("[]") ? "oid[]" : "oid") + " /* " + name + " */", Family.NONE));

    private final PostgresRules rules;
    private int depth;
    private boolean isInside;

    MacroBinder(PostgresRules rules) {
        this.rules = rules;
    }

    /** The type of an array, which keeps what is known of objects' numbers and of rows. */
    static SourceType arrayOf(SourceType element) {
        return OBJECT_TYPES.entrySet().stream()
                .filter(type -> type.getValue().isSameAs(element))
                .flatMap(type -> Stream.ofNullable(OBJECT_TYPES.get(type.getKey() + "[]")))
                .findFirst()
                .orElseGet(() -> element.asArray(""));
    }

    /** Null if the catalog has no such macro. */
    @Nullable
    RexNode call(Expr.Call call, ExpressionBinder expressions) {
        List<String> name = call.name();
        boolean isPlain = (name.size() == 1 || name.equals(List.of(Allowlist.BUILT_IN, call.simpleName())))
                && call.over() == null
                && call.aggregation().equals(Expr.Aggregation.NONE)
                && call.arguments().stream().allMatch(argument -> argument.name() == null && !argument.variadic());
        return isPlain && rules.allowlist().function(name) == null
                ? expand(
                        call.simpleName(),
                        Lists.transform(call.arguments(), Expr.Argument::value),
                        expressions,
                        call.position())
                : null;
    }

    /** Such as {@code current_user}; null if the catalog has none. */
    @Nullable
    RexNode keyword(Expr.Builtin keyword, ExpressionBinder expressions) {
        return expand(keyword.keyword(), keyword.operands(), expressions, keyword.position());
    }

    /** Null unless it is a cast to an object type that the catalog has. */
    @Nullable
    RexNode cast(Expr.Cast cast, ExpressionBinder expressions) {
        String name = cast.type().name() + (cast.type().array() ? "[]" : "");
        SourceType type = OBJECT_TYPES.get(name);
        RexNode oid = type == null ? null : expand(name + " in", List.of(cast.operand()), expressions, cast.position());
        return type == null || oid == null ? null : asOid(oid, type, cast.position());
    }

    /** An object's name in place of its number; any other value as it is. */
    RexNode shown(RexNode value, Position position) {
        for (Map.Entry<String, SourceType> type : OBJECT_TYPES.entrySet()) {
            if (type.getValue().isSameAs(SourceType.of(value))) {
                return bind(
                        requireNonNull(rules.system.macro(type.getKey() + " out", Collections.singletonList(null))),
                        List.of(value),
                        position);
            }
        }
        return value;
    }

    /**
     * The same for each column of a whole query. The names are computed below the query's sort, since a {@code SELECT}
     * around it would not have to keep the order.
     */
    RelNode shown(RelNode query, Position position) {
        if (Algebra.columns(query).stream().noneMatch(MacroBinder::isObject)) {
            return query;
        } else if (query instanceof With with) {
            return with.withBody(shown(with.body(), position));
        } else if (query instanceof Sort) {
            return Plans.withInputs(query, rows -> shown(rows, position));
        } else if (query instanceof Project trim
                && trim.getInput() instanceof Sort
                && Collections.indexOfSubList(Algebra.columns(trim.getInput()), trim.getProjects()) == 0) {
            RelNode sorted = shown(trim.getInput(), position);
            return Algebra.project(sorted, Algebra.columns(sorted).subList(0, Algebra.width(trim)));
        }
        return Algebra.project(
                query,
                Algebra.columns(query).stream()
                        .map(column -> shown(column, position))
                        .toList());
    }

    private @Nullable RexNode expand(
            String name, List<Expr> arguments, ExpressionBinder expressions, Position position) {
        SystemCatalog.Macro macro;
        try {
            macro = arguments.size() > PARAMETERS.size()
                    ? null
                    : rules.system.macro(
                            name, arguments.stream().map(MacroBinder::constant).toList());
        } catch (AmbitException e) {
            throw e.at(position);
        }
        if (macro == null) {
            return null;
        } else if (++depth > DEEPEST) {
            throw Binder.error(
                    SqlState.DEPTH_LIMIT, position, "catalog functions can be nested at most " + DEEPEST + " deep");
        }
        List<RexNode> values = expressions.bindAll(arguments);
        depth--;
        return bind(macro, values, position);
    }

    /** Whether a macro's own text is being bound, and not its arguments. */
    boolean isInside() {
        return isInside;
    }

    RexNode bind(SystemCatalog.Macro macro, List<RexNode> values, Position position) {
        List<NamedValue> parameters = new ArrayList<>();
        for (RexNode value : values) {
            parameters.add(new NamedValue(
                    PARAMETERS.get(parameters.size()),
                    isObject(value)
                            ? asOid(value, SourceType.of(plainName(SourceType.of(value)), Family.NONE), position)
                            : value));
        }
        if (macro.map() != null) {
            parameters.add(new NamedValue(
                    "map",
                    Algebra.call(
                            SourceType.UNKNOWN,
                            macro.map(),
                            List.of(parameters.get(0).value()))));
        }
        rules.binder.views().count(macro.sql(), position);
        boolean wasInside = isInside;
        isInside = true;
        RexNode value = new ExpressionBinder(NameScope.root(rules.binder).with(Namespace.of("macro", parameters)))
                .bind(Parser.expressionAt(PostgresGrammar.INSTANCE, position, macro.sql())
                        .tree());
        isInside = wasInside;
        return value;
    }

    private static boolean isObject(RexNode value) {
        return OBJECT_TYPES.values().stream().anyMatch(SourceType.of(value)::isSameAs);
    }

    private static RexNode asOid(RexNode value, SourceType type, Position position) {
        return SqlTemplate.named("CAST AS " + plainName(type))
                .text("CAST(")
                .operand(value)
                .text(" AS " + plainName(type) + ")")
                .build(type, position);
    }

    private static String plainName(SourceType object) {
        return object.name().startsWith("oid[]") ? "oid[]" : "oid";
    }

    private static @Nullable String constant(Expr argument) {
        return argument instanceof Expr.Constant constant && constant.notation() == Literal.Notation.STRING
                ? constant.text()
                : null;
    }
}
