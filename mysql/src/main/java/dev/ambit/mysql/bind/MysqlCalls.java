package dev.ambit.mysql.bind;

import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import com.google.common.collect.Lists;
import com.google.common.collect.Sets;
import dev.ambit.algebra.Family;
import dev.ambit.algebra.Literal;
import dev.ambit.algebra.Names;
import dev.ambit.algebra.SourceType;
import dev.ambit.algebra.Trait;
import dev.ambit.error.AmbitException;
import dev.ambit.error.SqlState;
import dev.ambit.mysql.value.Magnitude;
import dev.ambit.mysql.value.MysqlTypes;
import dev.ambit.sql.bind.Binder;
import dev.ambit.sql.bind.ExpressionBinder;
import dev.ambit.sql.syntax.Expr;
import dev.ambit.sql.template.SqlTemplate;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexDynamicParam;
import org.apache.calcite.rex.RexNode;

/** Binds calls of functions, and the forms that have keywords among their arguments. */
record MysqlCalls(MysqlRules rules, ExpressionBinder expressions) {
    private static final Set<String> CHOICES =
            Set.of("coalesce", "ifnull", "nvl", "if", "nvl2", "nullif", "greatest", "least", "any_value");
    private static final Set<String> ROUNDINGS = Set.of("abs", "ceil", "ceiling", "floor", "round", "truncate");
    /** These convert one argument to another's character set, which may lack some of its characters. */
    private static final Set<String> CONVERTING =
            Set.of("field", "insert", "instr", "locate", "position", "replace", "substring_index", "trim");

    private static final Set<String> CLOCKS =
            Set.of("curdate", "current_date", "utc_date", "now", "current_timestamp", "utc_timestamp");

    /** The formats that spell a date whatever they are given, as {@code '%Y-%m-01'} does. */
    private static final Pattern DATE_FORMAT = Pattern.compile("%Y-(%m|01)-(%d|01)( 00:00:00| 23:59:59)?");

    private static final Pattern DECIMAL = Pattern.compile("cast (?:decimal|dec)\\((\\d\\d?)(?:,(\\d\\d?))?\\)");

    RexNode call(Expr.Call call) {
        String name = Ascii.toLowerCase(call.simpleName());
        Optional<String> stored = rules.storedFunction(call.name());
        if (call.aggregation().filter() != null) {
            throw Binder.error(SqlState.SYNTAX, call.position(), "MySQL has no FILTER")
                    .withHint("Write SUM(CASE WHEN condition THEN value END).");
        } else if (call.name().size() == 1 && MysqlAggregates.has(name)) {
            return new MysqlAggregates(rules, expressions).bind(name, call);
        } else if (stored.isEmpty() && (call.name().size() > 1 || !isAllowed(name))) {
            throw refusal(call);
        } else if (call.over() != null
                || !call.aggregation().equals(Expr.Aggregation.NONE)
                || call.arguments().stream().anyMatch(each -> each.name() != null || each.variadic())) {
            throw Binder.error(
                    SqlState.SYNTAX,
                    call.position(),
                    name + " is no aggregate or window function, and takes only plain arguments");
        }
        List<RexNode> arguments =
                new ArrayList<>(expressions.bindAll(Lists.transform(call.arguments(), Expr.Argument::value)));
        if (name.equals("if") && !arguments.isEmpty()) {
            arguments.set(0, rules.condition(arguments.get(0), call.position()));
        }
        Verdicts.Typed result = stored.isPresent()
                ? Verdicts.Typed.failing(SourceType.UNKNOWN)
                : checked(name, arguments, result(name, rules.typesOf(arguments)));
        return SqlTemplate.named(Ascii.toUpperCase(name))
                .text(stored.orElse(Ascii.toUpperCase(name)) + "(")
                .operands(arguments)
                .text(")")
                .traits(result.traits())
                .trait(Trait.STORED, stored.isPresent())
                .trait(
                        Trait.VOLATILE,
                        MysqlFunction.named(name)
                                .filter(MysqlFunction::isVolatile)
                                .isPresent())
                .build(result.type(), call.position());
    }

    RexNode phrase(Expr.Phrase phrase) {
        if (!phrase.columns().isEmpty()) {
            throw Binder.error(SqlState.SYNTAX, phrase.position(), "JSON_TABLE can stand only in FROM");
        }
        List<RexNode> operands = expressions.bindAll(phrase.operands());
        SqlTemplate.Builder template =
                SqlTemplate.named(Ascii.toUpperCase(phrase.name())).between(phrase.pieces(), operands);
        Verdicts.Typed result =
                checked(phrase.name(), operands, resultOfPhrase(phrase.name(), rules.typesOf(operands)));
        return template.traits(result.traits()).build(result.type(), phrase.position());
    }

    /** What follows from the arguments themselves, beyond their types. Every character set has the digits of a number, and the rest of ASCII. */
    private Verdicts.Typed checked(String name, List<RexNode> arguments, Verdicts.Typed result) {
        if (isNearNow(name, arguments)) {
            return new Verdicts.Typed(result.type(), Verdicts.QUIET);
        } else if (name.equals("date_format")
                && arguments.size() == 2
                && rules.typeOf(arguments.get(0)).family() == Family.DATETIME
                && arguments.get(1) instanceof Literal format
                && DATE_FORMAT.matcher(format.text()).matches()) {
            return new Verdicts.Typed(MysqlTypes.DATE_TEXT, result.traits());
        }
        boolean mayNotConvert = CONVERTING.contains(name)
                && arguments.stream()
                                .filter(each -> !isAscii(each) && !Verdicts.isNumber(rules.typeOf(each)))
                                .count()
                        > 1;
        boolean mayFillStack = name.equals("like") && mostWildcards(arguments.get(1)) > 3 * MysqlTypes.FEW_WILDCARDS;
        return mayNotConvert || mayFillStack ? Verdicts.Typed.failing(result.type()) : result;
    }

    /** Matching recurses once for each {@code %} of a pattern. Of a column, or of most calls, nothing is known. */
    private long mostWildcards(RexNode pattern) {
        SourceType type = rules.typeOf(pattern);
        if (pattern instanceof Literal literal) {
            return CharMatcher.is('%').countIn(literal.text());
        } else if (type.family() != Family.TEXT) {
            return 0;
        } else if (pattern instanceof RexCall call
                && call.getOperator().getName().matches("CONCAT|UPPER|LOWER")) {
            return call.getOperands().stream().mapToLong(this::mostWildcards).sum();
        }
        return pattern instanceof RexDynamicParam && !type.equals(MysqlTypes.WILD_TEXT)
                ? MysqlTypes.FEW_WILDCARDS
                : Integer.MAX_VALUE;
    }

    /** Whether a call reads the clock, or moves its time by less than a thousand units. That cannot even warn. */
    private static boolean isNearNow(String name, List<RexNode> arguments) {
        return arguments.isEmpty()
                ? CLOCKS.contains(name)
                : name.equals("interval")
                        && arguments.size() == 2
                        && arguments.get(0) instanceof RexCall time
                        && time.getOperands().isEmpty()
                        && CLOCKS.contains(Ascii.toLowerCase(time.getOperator().getName()))
                        && arguments.get(1) instanceof Literal amount
                        && amount.text().matches("-?\\d{1,3}");
    }

    private static boolean isAscii(RexNode argument) {
        return argument instanceof Literal literal && CharMatcher.ascii().matchesAllOf(literal.text());
    }

    private static boolean isAllowed(String name) {
        return MysqlFunction.named(name).isPresent()
                || CHOICES.contains(name)
                || ROUNDINGS.contains(name)
                || name.equals("mod");
    }

    private static Verdicts.Typed result(String name, List<SourceType> types) {
        Optional<MysqlFunction> listed = MysqlFunction.named(name);
        if (listed.isPresent()) {
            // A function of text gives bytes if it is given any.
            SourceType result = listed.get().result();
            boolean mayGiveBytes = result.family() == Family.TEXT
                    && !name.startsWith("json_")
                    && Verdicts.onPlain(types).isEmpty();
            return new Verdicts.Typed(
                    mayGiveBytes ? SourceType.UNKNOWN : result,
                    listed.get().isSafe() ? Verdicts.onPlain(types) : Verdicts.FAILS);
        } else if (types.isEmpty()) {
            return Verdicts.Typed.failing(SourceType.UNKNOWN);
        }
        SourceType first = types.get(0);
        List<SourceType> rest = types.subList(1, types.size());
        if (ROUNDINGS.contains(name)) {
            return rounding(name, first, rest);
        }
        Verdicts.Typed choice = Verdicts.choice(
                name.equals("if") || name.equals("nvl2") ? rest : name.equals("nullif") ? List.of(first) : types);
        boolean compares = name.equals("nullif") || name.equals("greatest") || name.equals("least");
        if (name.equals("mod")) {
            return Verdicts.arithmetic("%", first, types.get(types.size() - 1));
        }
        return compares && !Verdicts.comparing(first, rest).equals(Verdicts.QUIET)
                ? Verdicts.Typed.failing(SourceType.UNKNOWN)
                : choice;
    }

    /** A negative number of places may round far beyond the value's own digits. {@code FLOOR} of a decimal is a whole number, and can overflow as one. */
    private static Verdicts.Typed rounding(String name, SourceType value, List<SourceType> places) {
        Verdicts.Typed result = Verdicts.nearby(value);
        if (!places.stream()
                .allMatch(each -> Magnitude.of(each)
                        .filter(size -> size.kind() == Magnitude.Kind.NATURAL && size.digits() == 1)
                        .isPresent())) {
            return Verdicts.Typed.failing(SourceType.of(result.type().family()));
        }
        return Magnitude.of(result.type())
                .filter(size -> name.matches("floor|ceil|ceiling"))
                .map(size -> new Verdicts.Typed(Magnitude.whole(size.digits()), result.traits()))
                .orElse(result);
    }

    private static Verdicts.Typed resultOfPhrase(String name, List<SourceType> types) {
        Set<Trait> plain = Verdicts.onPlain(types);
        Matcher decimal = DECIMAL.matcher(name);
        if (decimal.matches()) {
            int scale = decimal.group(2) == null ? 0 : Integer.parseInt(decimal.group(2));
            int precision = Integer.parseInt(decimal.group(1));
            // To ask for no digits is to ask for the usual ten.
            return new Verdicts.Typed(
                    Magnitude.decimal(precision == 0 ? 10 : Math.max(1, precision - scale), scale), plain);
        }
        return switch (name) {
            case "like" ->
                new Verdicts.Typed(
                        SourceType.BOOLEAN, types.size() == 2 && !plain.isEmpty() ? Verdicts.QUIET : Verdicts.FAILS);
            case "regexp", "member of", "sounds like" -> Verdicts.Typed.failing(SourceType.BOOLEAN);
            case "interval" ->
                Verdicts.isDateOrItsText(types.get(0))
                        ? new Verdicts.Typed(SourceType.of(Family.DATETIME), plain)
                        : Verdicts.Typed.failing(SourceType.UNKNOWN);
            case "date literal", "timestamp literal" ->
                new Verdicts.Typed(SourceType.of(Family.DATETIME), Verdicts.QUIET);
            case "time literal" -> new Verdicts.Typed(MysqlTypes.TIME, Verdicts.QUIET);
            case "n literal" -> new Verdicts.Typed(SourceType.TEXT, plain);
            case "cast signed", "cast signed integer", "cast signed int" ->
                new Verdicts.Typed(Magnitude.whole(19), plain);
            case "cast unsigned", "cast unsigned integer", "cast unsigned int" ->
                new Verdicts.Typed(new Magnitude(Magnitude.Kind.UNSIGNED, 20, 0).type(), plain);
            case "cast date" -> new Verdicts.Typed(MysqlTypes.DATE, plain);
            case "cast datetime" -> new Verdicts.Typed(MysqlTypes.DATETIME, plain);
            default ->
                name.matches("cast char(\\(\\d+\\))?")
                        ? new Verdicts.Typed(SourceType.TEXT, plain)
                        : MysqlFunction.named(name).isPresent()
                                ? result(name, types)
                                : Verdicts.Typed.failing(SourceType.UNKNOWN);
        };
    }

    private AmbitException refusal(Expr.Call call) {
        String name = String.join(".", call.name());
        if (MysqlFunction.reachesOut(name)) {
            return Binder.error(
                    SqlState.FORBIDDEN,
                    call.position(),
                    "the function " + name + " is not allowed: it has side effects, or reads the server's state");
        }
        return Binder.error(
                        SqlState.UNKNOWN_FUNCTION,
                        call.position(),
                        "function " + name + " does not exist, or is not allowed")
                .withHint(Names.nearest(
                                name,
                                Sets.union(MysqlFunction.all().keySet(), Sets.union(CHOICES, MysqlAggregates.names())))
                        .map(nearest -> "Did you mean " + nearest + "?")
                        .orElse(null));
    }
}
