package dev.ambit.postgres.grammar;

import dev.ambit.algebra.Literal.Notation;
import dev.ambit.error.AmbitException;
import dev.ambit.error.Position;
import dev.ambit.error.SqlState;
import dev.ambit.sql.parse.ExpressionGrammar;
import dev.ambit.sql.parse.Parser;
import dev.ambit.sql.parse.TokenReader;
import dev.ambit.sql.syntax.Expr;
import dev.ambit.sql.syntax.Token;
import dev.ambit.sql.syntax.TypeName;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Operators, by precedence climbing. */
final class OperatorParser implements ExpressionGrammar {
    private static final Set<String> QUANTIFIERS = Set.of("any", "some", "all");
    private static final Set<String> TESTS = Set.of("null", "true", "false", "unknown");

    private final Parser parser;
    private final SpecialCallParser calls;

    OperatorParser(Parser parser) {
        this.parser = parser;
        this.calls = new SpecialCallParser(parser, this);
    }

    @Override
    public Expr expression() {
        return tighterThan(Precedence.NONE);
    }

    /** An expression that stops before {@code AND}, {@code IN} and the other operators spelled in words. */
    Expr restricted() {
        return parser.depth().nested(() -> operators(Precedence.NONE, true));
    }

    @Override
    public Expr signedOperand() {
        return tighterThan(Precedence.CAST);
    }

    @Override
    public @Nullable Expr specialOperand() {
        return TypeParser.atTypedLiteral(parser.tokens()) ? TypeParser.typedLiteral(parser.tokens()) : calls.special();
    }

    @Override
    public Expr continueRow(Expr.Row row) {
        TokenReader tokens = parser.tokens();
        if (!tokens.accept("overlaps")) {
            return row;
        }
        tokens.accept("row");
        List<Expr> items = row.items();
        List<Expr> others = parser.operands().rowItems();
        if (items.size() != 2 || others.size() != 2) {
            throw tokens.error("each side of OVERLAPS needs a start and an end");
        }
        return BuiltIns.call(
                "overlaps", List.of(items.get(0), items.get(1), others.get(0), others.get(1)), row.position());
    }

    @Override
    public TypeName type() {
        return TypeParser.type(parser.tokens());
    }

    private Expr tighterThan(Precedence floor) {
        return parser.depth().nested(() -> operators(floor, false));
    }

    private Expr operators(Precedence floor, boolean restricted) {
        Expr result = prefixed();
        for (Precedence level = Precedence.next(parser.tokens());
                level.isTighterThan(floor) && !(restricted && level.isWordy());
                level = Precedence.next(parser.tokens())) {
            parser.depth().link();
            result = infix(result, level);
        }
        return result;
    }

    private Expr prefixed() {
        TokenReader tokens = parser.tokens();
        Position position = tokens.position();
        if (tokens.accept("not")) {
            return new Expr.Not(tighterThan(Precedence.NOT), position);
        }
        if (tokens.peek().type() != Token.Type.OPERATOR && !tokens.at("operator", "(")) {
            return parser.operands().operand();
        }
        Precedence level = Precedence.next(tokens);
        if (level != Precedence.ADDITIVE && level != Precedence.OTHER) {
            throw tokens.unexpected("an expression");
        }
        String symbol = symbol();
        Expr operand = tighterThan(level == Precedence.ADDITIVE ? Precedence.SIGN : level);
        if (level == Precedence.ADDITIVE
                && symbol.equals("-")
                && operand instanceof Expr.Constant number
                && number.notation() == Notation.NUMBER) {
            String text = number.text();
            return new Expr.Constant(Notation.NUMBER, text.startsWith("-") ? text.substring(1) : "-" + text, position);
        }
        return new Expr.Operator(symbol, List.of(operand), position);
    }

    private Expr infix(Expr left, Precedence level) {
        TokenReader tokens = parser.tokens();
        Position position = tokens.position();
        return switch (level) {
            case OR, AND -> junction(left, level);
            case IS -> test(left);
            case MATCH -> match(left);
            case TIME_ZONE -> {
                if (tokens.accept("at", "local")) {
                    yield BuiltIns.call("timezone", List.of(left), position);
                }
                tokens.accept("at", "time");
                tokens.expect("zone");
                yield BuiltIns.call("timezone", List.of(tighterThan(level), left), position);
            }
            case COLLATE -> {
                tokens.take();
                tokens.accept("pg_catalog", ".");
                yield new Expr.Collate(left, tokens.label(), position);
            }
            case CAST -> {
                tokens.take();
                yield new Expr.Cast(left, TypeParser.type(tokens), position);
            }
            default -> {
                String symbol = symbol();
                yield tokens.peek().isAnyOf(QUANTIFIERS)
                        ? quantified(left, symbol, position)
                        : new Expr.Operator(symbol, List.of(left, rightOperand(level)), position);
            }
        };
    }

    private Expr rightOperand(Precedence level) {
        Expr operand = tighterThan(level);
        if (!level.associates() && Precedence.next(parser.tokens()) == level) {
            throw parser.tokens().unexpected("parentheses around the comparison before it");
        }
        return operand;
    }

    private String symbol() {
        TokenReader tokens = parser.tokens();
        if (!tokens.accept("operator")) {
            return tokens.take().text();
        }
        return tokens.parenthesized(() -> {
            if (!tokens.accept("pg_catalog", ".") && tokens.peek().isLabel()) {
                throw new AmbitException(SqlState.UNKNOWN_FUNCTION, "only PostgreSQL's own operators are allowed")
                        .at(tokens.position());
            }
            return tokens.expect(Token.Type.OPERATOR, "an operator");
        });
    }

    /** One flat node however long the chain, and however it is parenthesised. */
    private Expr junction(Expr first, Precedence level) {
        boolean conjunction = level == Precedence.AND;
        Position position = parser.tokens().position();
        List<Expr> operands = new ArrayList<>();
        for (Expr operand = first; ; operand = tighterThan(level)) {
            if (operand instanceof Expr.Junction inner && inner.conjunction() == conjunction) {
                operands.addAll(inner.operands());
            } else {
                operands.add(operand);
            }
            if (!parser.tokens().accept(conjunction ? "and" : "or")) {
                return new Expr.Junction(conjunction, operands, position);
            }
        }
    }

    private Expr test(Expr operand) {
        TokenReader tokens = parser.tokens();
        Token keyword = tokens.take();
        Position position = keyword.position();
        if (!keyword.is("is")) {
            return new Expr.Is(operand, keyword.is("notnull"), "null", position);
        }
        boolean negated = tokens.accept("not");
        if (tokens.peek().isAnyOf(TESTS)) {
            return new Expr.Is(operand, negated, tokens.take().text(), position);
        } else if (tokens.accept("distinct", "from")) {
            return new Expr.Distinct(operand, rightOperand(Precedence.IS), negated, position);
        } else if (tokens.at("json") || tokens.at("document")) {
            Expr test = tokens.at("json")
                    ? new SqlJsonParser(parser).test(operand)
                    : XmlParser.test(operand, tokens.take().position());
            return negated ? new Expr.Not(test, position) : test;
        } else if (!tokens.at("normalized") && !tokens.peek(1).is("normalized")) {
            throw tokens.unexpected("NULL, TRUE, FALSE or DISTINCT FROM");
        }
        List<Expr> arguments = tokens.at("normalized") ? List.of(operand) : List.of(operand, calls.normalForm());
        tokens.expect("normalized");
        Expr call = BuiltIns.call("is_normalized", arguments, position);
        return negated ? new Expr.Not(call, position) : call;
    }

    private Expr match(Expr value) {
        TokenReader tokens = parser.tokens();
        Position position = tokens.position();
        boolean negated = tokens.accept("not");
        String keyword = tokens.take().text();
        if (keyword.equals("in")) {
            return in(value, negated, position);
        } else if (keyword.equals("between")) {
            boolean symmetric = !tokens.accept("asymmetric") && tokens.accept("symmetric");
            Expr low = restricted();
            tokens.expect("and");
            return new Expr.Between(value, low, rightOperand(Precedence.MATCH), negated, symmetric, position);
        }
        boolean similar = keyword.equals("similar");
        String symbol = (negated ? "!" : "") + (similar ? "~" : keyword.equals("like") ? "~~" : "~~*");
        if (similar) {
            tokens.expect("to");
        } else if (tokens.peek().isAnyOf(QUANTIFIERS)) {
            return quantified(value, symbol, position);
        }
        List<Expr> pattern = new ArrayList<>(List.of(rightOperand(Precedence.MATCH)));
        if (tokens.accept("escape")) {
            pattern.add(rightOperand(Precedence.MATCH));
        }
        Expr right = similar || pattern.size() > 1
                ? BuiltIns.call(similar ? "similar_to_escape" : "like_escape", pattern, position)
                : pattern.get(0);
        return new Expr.Operator(symbol, List.of(value, right), position);
    }

    private Expr in(Expr value, boolean negated, Position position) {
        List<Expr> items = parser.operands().queryOrList();
        if (items.size() == 1 && items.get(0) instanceof Expr.Subquery subquery) {
            Expr any = new Expr.Quantified(value, "=", false, subquery, position);
            return negated ? new Expr.Not(any, position) : any;
        }
        return new Expr.InList(value, items, negated, position);
    }

    private Expr quantified(Expr left, String symbol, Position position) {
        boolean all = parser.tokens().take().is("all");
        List<Expr> set = parser.operands().queryOrList();
        if (set.size() > 1) {
            throw parser.tokens().error("ANY and ALL take one array or one subquery");
        }
        return new Expr.Quantified(left, symbol, all, set.get(0), position);
    }
}
