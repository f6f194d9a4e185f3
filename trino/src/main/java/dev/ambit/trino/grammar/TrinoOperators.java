package dev.ambit.trino.grammar;

import dev.ambit.error.AmbitException;
import dev.ambit.error.Position;
import dev.ambit.error.SqlState;
import dev.ambit.sql.parse.ExpressionGrammar;
import dev.ambit.sql.parse.Parser;
import dev.ambit.sql.parse.PhraseText;
import dev.ambit.sql.parse.TokenReader;
import dev.ambit.sql.syntax.Expr;
import dev.ambit.sql.syntax.Token;
import dev.ambit.sql.syntax.TypeName;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Trino's operators, with one method for each level of precedence, from the loosest. Comparisons do not chain. */
final class TrinoOperators implements ExpressionGrammar {
    private static final Set<String> COMPARISONS = Set.of("=", "<>", "!=", "<", "<=", ">", ">=");

    /** From the loosest. */
    private static final List<List<String>> ARITHMETIC =
            List.of(List.of("||"), List.of("+", "-"), List.of("*", "/", "%"));

    private final Parser parser;
    private final TokenReader tokens;
    private final TrinoOperands operands;

    TrinoOperators(Parser parser) {
        this.parser = parser;
        this.tokens = parser.tokens();
        this.operands = new TrinoOperands(parser, this);
    }

    @Override
    public Expr expression() {
        return parser.depth().nested(() -> junction("or", () -> junction("and", this::negation)));
    }

    @Override
    public Expr signedOperand() {
        Position position = tokens.position();
        if (tokens.at("-") || tokens.at("+")) {
            return new Expr.Operator(
                    tokens.take().text(), List.of(parser.depth().nested(this::signedOperand)), position);
        }
        Expr result = operands.operand();
        while (tokens.accept("at", "time")) {
            parser.depth().link();
            tokens.expect("zone");
            result = new PhraseText("at time zone", position)
                    .text("(")
                    .operand(result)
                    .text(" AT TIME ZONE " + operands.zone() + ")")
                    .build();
        }
        return result;
    }

    /** Only {@code FROM} asks for one, when it has come to a name and a parenthesis. */
    @Override
    public @Nullable Expr specialOperand() {
        Position position = tokens.position();
        if (tokens.at("table", "(")) {
            throw new AmbitException(SqlState.FORBIDDEN, "table functions are not allowed")
                    .at(position)
                    .withHint("For a series, use UNNEST(sequence(1, 10)).");
        } else if (tokens.at("json_table")) {
            throw tokens.unsupported("JSON_TABLE").withHint("Cast the JSON to an array, and use UNNEST.");
        }
        return tokens.accept("unnest")
                ? new Expr.Builtin("unnest", tokens.parenthesized(parser::expressionList), position)
                : null;
    }

    @Override
    public Expr continueRow(Expr.Row row) {
        return row;
    }

    @Override
    public TypeName type() {
        throw tokens.unsupported("a list of column definitions");
    }

    /** An expression without comparisons and logic, as stands before {@code IN} in {@code position(a IN b)}. */
    Expr value() {
        return parser.depth().nested(() -> arithmetic(0));
    }

    private Expr junction(String word, Supplier<Expr> operand) {
        List<Expr> parts = new ArrayList<>(List.of(operand.get()));
        Position position = tokens.position();
        while (tokens.accept(word)) {
            parts.add(parser.depth().nested(operand));
        }
        return parts.size() == 1 ? parts.get(0) : new Expr.Junction(word.equals("and"), parts, position);
    }

    private Expr negation() {
        Position position = tokens.position();
        return tokens.accept("not")
                ? new Expr.Not(parser.depth().nested(this::negation), position)
                : predicate(arithmetic(0));
    }

    private Expr predicate(Expr value) {
        Token next = tokens.peek();
        Position position = next.position();
        if (next.type() == Token.Type.OPERATOR && COMPARISONS.contains(next.text())) {
            tokens.take();
            return comparison(value, next);
        } else if (tokens.accept("is")) {
            return test(value, tokens.accept("not"), position);
        }
        boolean negated = tokens.accept("not");
        if (tokens.accept("between")) {
            Expr low = value();
            tokens.expect("and");
            return new Expr.Between(value, low, value(), negated, false, position);
        } else if (tokens.accept("in")) {
            List<Expr> items = parser.operands().queryOrList();
            return items.size() == 1 && items.get(0) instanceof Expr.Subquery rows
                    ? new Expr.Quantified(value, negated ? "<>" : "=", negated, rows, position)
                    : new Expr.InList(value, items, negated, position);
        } else if (tokens.accept("like")) {
            PhraseText like = new PhraseText("like", position)
                    .text("(")
                    .operand(value)
                    .text(negated ? " NOT LIKE " : " LIKE ")
                    .operand(value());
            return (tokens.accept("escape") ? like.text(" ESCAPE ").operand(value()) : like)
                    .text(")")
                    .build();
        } else if (tokens.at("ilike")
                && !tokens.peek(1).is(",")
                && !tokens.peek(1).is("from")) {
            throw tokens.error("Trino has no ILIKE").withHint("Write lower(value) LIKE 'pattern'.");
        } else if (negated) {
            throw tokens.unexpected("BETWEEN, IN or LIKE");
        }
        return value;
    }

    private Expr comparison(Expr left, Token operator) {
        if (!tokens.peek().isAnyOf(Set.of("any", "some", "all"))
                || !tokens.peek(1).is("(")) {
            return new Expr.Operator(operator.text(), List.of(left, value()), operator.position());
        }
        boolean all = tokens.take().is("all");
        List<Expr> set = parser.operands().queryOrList();
        if (set.size() > 1) {
            throw tokens.error("ANY and ALL take a subquery");
        }
        return new Expr.Quantified(left, operator.text(), all, set.get(0), operator.position());
    }

    private Expr test(Expr value, boolean negated, Position position) {
        if (tokens.accept("distinct", "from")) {
            return new Expr.Distinct(value, value(), negated, position);
        } else if (!tokens.accept("null")) {
            throw tokens.unexpected("NULL or DISTINCT FROM");
        }
        return new Expr.Is(value, negated, "null", position);
    }

    private Expr arithmetic(int level) {
        if (level == ARITHMETIC.size()) {
            return signedOperand();
        }
        Expr result = arithmetic(level + 1);
        while (ARITHMETIC.get(level).stream().anyMatch(tokens::at)) {
            parser.depth().link();
            Token operator = tokens.take();
            result = new Expr.Operator(
                    operator.text(),
                    List.of(result, parser.depth().nested(() -> arithmetic(level + 1))),
                    operator.position());
        }
        return result;
    }
}
