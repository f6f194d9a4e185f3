package dev.ambit.mysql.grammar;

import com.google.common.base.Ascii;
import com.google.common.collect.ImmutableMap;
import dev.ambit.error.Position;
import dev.ambit.sql.parse.ExpressionGrammar;
import dev.ambit.sql.parse.Parser;
import dev.ambit.sql.parse.PhraseText;
import dev.ambit.sql.parse.TokenReader;
import dev.ambit.sql.syntax.Expr;
import dev.ambit.sql.syntax.Token;
import dev.ambit.sql.syntax.TypeName;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** MySQL's operators, with one method for each level of precedence, from the loosest. */
final class MysqlOperators implements ExpressionGrammar {
    private static final Set<String> COMPARISONS = Set.of("=", "<=>", "<>", "!=", "<", "<=", ">", ">=");
    private static final Set<String> PREDICATES = Set.of("in", "between", "like", "regexp", "rlike");

    /** How tightly each operator on numbers and bits binds. */
    private static final Map<String, Integer> STRENGTHS = ImmutableMap.<String, Integer>builder()
            .put("|", 1)
            .put("&", 2)
            .put("<<", 3)
            .put(">>", 3)
            .put("+", 4)
            .put("-", 4)
            .put("*", 5)
            .put("/", 5)
            .put("%", 5)
            .put("div", 5)
            .put("mod", 5)
            .put("^", 6)
            .buildOrThrow();

    private final Parser parser;
    private final TokenReader tokens;
    private final MysqlOperands operands;

    MysqlOperators(Parser parser) {
        this.parser = parser;
        this.tokens = parser.tokens();
        this.operands = new MysqlOperands(parser, this);
    }

    @Override
    public Expr expression() {
        return parser.depth().nested(() -> junction(false, this::exclusive));
    }

    @Override
    public Expr signedOperand() {
        return unary();
    }

    @Override
    public @Nullable Expr specialOperand() {
        return tokens.at("json_table", "(") ? new JsonTableParser(parser).table() : null;
    }

    @Override
    public Expr continueRow(Expr.Row row) {
        return row;
    }

    @Override
    public TypeName type() {
        throw tokens.unsupported("a list of column definitions");
    }

    /** An expression without comparisons and logic, as stands before {@code IN} in {@code POSITION(a IN b)}. */
    Expr arithmetic() {
        return parser.depth().nested(() -> arithmetic(1));
    }

    private Expr junction(boolean conjunction, Supplier<Expr> operand) {
        List<Expr> parts = new ArrayList<>(List.of(operand.get()));
        Position position = tokens.position();
        while (tokens.accept(conjunction ? "and" : "or") || tokens.accept(conjunction ? "&&" : "||")) {
            parts.add(parser.depth().nested(operand));
        }
        return parts.size() == 1 ? parts.get(0) : new Expr.Junction(conjunction, parts, position);
    }

    private Expr exclusive() {
        Expr result = junction(true, this::negation);
        while (tokens.at("xor")) {
            result = binary(result, () -> junction(true, this::negation));
        }
        return result;
    }

    private Expr negation() {
        Position position = tokens.position();
        return tokens.accept("not") ? new Expr.Not(parser.depth().nested(this::negation), position) : comparison();
    }

    private Expr comparison() {
        Expr result = predicate();
        while (true) {
            Token next = tokens.peek();
            if (tokens.accept("is")) {
                parser.depth().link();
                boolean negated = tokens.accept("not");
                result = new Expr.Is(
                        result, negated, tokens.expectOneOf("null", "true", "false", "unknown"), next.position());
            } else if (next.type() != Token.Type.OPERATOR || !COMPARISONS.contains(next.text())) {
                return result;
            } else if (tokens.peek(1).isAnyOf(Set.of("any", "some", "all"))
                    && tokens.peek(2).is("(")) {
                result = quantified(result);
            } else {
                result = binary(result, this::predicate);
            }
        }
    }

    private Expr quantified(Expr left) {
        parser.depth().link();
        Token operator = tokens.take();
        boolean all = tokens.take().is("all");
        List<Expr> set = parser.operands().queryOrList();
        if (set.size() > 1) {
            throw tokens.error("ANY and ALL take a subquery");
        }
        return new Expr.Quantified(left, operator.text(), all, set.get(0), operator.position());
    }

    private Expr predicate() {
        Expr value = arithmetic(1);
        Position position = tokens.position();
        if (tokens.accept("sounds", "like")) {
            return new PhraseText("sounds like", position)
                    .text("(")
                    .operand(value)
                    .text(" SOUNDS LIKE ")
                    .operand(arithmetic())
                    .text(")")
                    .build();
        } else if (tokens.accept("member", "of")) {
            return new PhraseText("member of", position)
                    .text("(")
                    .operand(value)
                    .text(" MEMBER OF (")
                    .operand(tokens.parenthesized(this::expression))
                    .text("))")
                    .build();
        }
        boolean negated = tokens.at("not") && tokens.peek(1).isAnyOf(PREDICATES) && tokens.accept("not");
        if (!tokens.peek().isAnyOf(PREDICATES)) {
            return value;
        }
        parser.depth().link();
        String word = tokens.take().text();
        if (word.equals("in")) {
            List<Expr> items = parser.operands().queryOrList();
            return items.size() == 1 && items.get(0) instanceof Expr.Subquery subquery
                    ? new Expr.Quantified(value, negated ? "<>" : "=", negated, subquery, position)
                    : new Expr.InList(value, items, negated, position);
        } else if (word.equals("between")) {
            Expr low = arithmetic();
            tokens.expect("and");
            return new Expr.Between(value, low, parser.depth().nested(this::predicate), negated, false, position);
        }
        String keyword = word.equals("like") ? "like" : "regexp";
        PhraseText match = new PhraseText(keyword, position)
                .text("(")
                .operand(value)
                .text((negated ? " NOT " : " ") + Ascii.toUpperCase(keyword) + " ")
                .operand(arithmetic());
        if (keyword.equals("like") && tokens.accept("escape")) {
            match.text(" ESCAPE ").operand(parser.depth().nested(this::unary));
        }
        return match.text(")").build();
    }

    private Expr arithmetic(int least) {
        Expr result = unary();
        for (int strength = strength(); strength >= least; strength = strength()) {
            int tighter = strength + 1;
            if ((tokens.at("+") || tokens.at("-")) && tokens.peek(1).is("interval")) {
                parser.depth().link();
                Token sign = tokens.take();
                result = operands.shifted(result, sign.is("-"), sign.position());
            } else {
                result = binary(result, () -> arithmetic(tighter));
            }
        }
        return result;
    }

    private int strength() {
        Token next = tokens.peek();
        return next.type() == Token.Type.OPERATOR || next.type() == Token.Type.WORD
                ? STRENGTHS.getOrDefault(next.text(), 0)
                : 0;
    }

    private Expr binary(Expr left, Supplier<Expr> right) {
        parser.depth().link();
        Token operator = tokens.take();
        return new Expr.Operator(
                operator.is("mod") ? "%" : operator.text(),
                List.of(left, parser.depth().nested(right)),
                operator.position());
    }

    private Expr unary() {
        Position position = tokens.position();
        if (tokens.accept("+")) {
            return parser.depth().nested(this::unary);
        } else if (tokens.accept("!")) {
            return new Expr.Not(parser.depth().nested(this::unary), position);
        } else if (tokens.at("-") || tokens.at("~")) {
            return new Expr.Operator(
                    tokens.take().text(), List.of(parser.depth().nested(this::unary)), position);
        } else if (tokens.accept("binary")) {
            return new PhraseText("cast binary", position)
                    .text("CAST(")
                    .operand(parser.depth().nested(this::unary))
                    .text(" AS BINARY)")
                    .build();
        }
        Expr result = operands.operand();
        while (tokens.accept("collate")) {
            parser.depth().link();
            result = new Expr.Collate(result, CastTypes.characterSetOrCollation(tokens), position);
        }
        return result;
    }
}
