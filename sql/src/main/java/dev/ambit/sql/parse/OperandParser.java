package dev.ambit.sql.parse;

import dev.ambit.algebra.Literal.Notation;
import dev.ambit.error.Position;
import dev.ambit.sql.syntax.Expr;
import dev.ambit.sql.syntax.QueryExpr;
import dev.ambit.sql.syntax.SortKey;
import dev.ambit.sql.syntax.Token;
import dev.ambit.sql.syntax.TypeName;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** What operators apply to: literals, names, parentheses, {@code CASE}, arrays and rows. */
public final class OperandParser {
    private final Parser parser;

    OperandParser(Parser parser) {
        this.parser = parser;
    }

    public Expr operand() {
        TokenReader tokens = parser.tokens;
        Token token = tokens.peek();
        return switch (token.type()) {
            case NUMBER -> constant(Notation.NUMBER);
            case STRING -> constant(Notation.STRING);
            case BITS -> constant(Notation.BITS);
            case PARAMETER -> indirections(parser.parameter());
            case WORD -> keywordOrName(token);
            case QUOTED_NAME -> named();
            case OPERATOR, PUNCTUATION, END -> {
                if (parser.policyParameters && tokens.accept(":")) {
                    yield policyParameter(token.position());
                } else if (!token.is("(")) {
                    throw tokens.unexpected("an expression");
                }
                List<Expr> items = queryOrList();
                yield items.size() == 1 ? indirections(items.get(0)) : row(items, false, token.position());
            }
        };
    }

    /** Parentheses around a query, which then is the one item, or around a list of expressions. */
    public List<Expr> queryOrList() {
        TokenReader tokens = parser.tokens;
        Position position = tokens.position();
        int start = tokens.index();
        return tokens.parenthesized(() -> {
            if (parser.queries.atStart()) {
                return List.of(new Expr.Subquery(parser.queries.query(), tokens.since(start), position));
            }
            List<Expr> items = parser.expressionList();
            if (items.size() == 1 && items.get(0) instanceof Expr.Subquery first && parser.queries.atContinuation()) {
                return List.of(
                        new Expr.Subquery(parser.queries.continuing(first.query()), tokens.since(start), position));
            }
            return items;
        });
    }

    /** The arguments and clauses of a call, whose name has been read. */
    public Expr call(List<String> name, Position position) {
        return parser.calls.call(name, position);
    }

    /** The clauses that follow the parentheses of a call. */
    public Expr finishCall(List<String> name, List<Expr.Argument> arguments, List<SortKey> order, Position position) {
        return parser.calls.finish(name, arguments, new Expr.Aggregation(false, false, order, false, null), position);
    }

    /** The query that comes next without parentheses of its own; null if none does. */
    public Expr.@Nullable Subquery bareSubquery() {
        Position position = parser.tokens.position();
        int start = parser.tokens.index();
        return parser.queries.atStart()
                ? new Expr.Subquery(parser.queries.query(), parser.tokens.since(start), position)
                : null;
    }

    private Expr policyParameter(Position position) {
        Token name = parser.tokens.peek();
        parser.tokens.label();
        return new Expr.PolicyParameter(name.text(), position);
    }

    private Expr constant(Notation notation) {
        Token token = parser.tokens.take();
        String text = notation == Notation.KEYWORD ? token.text().toUpperCase(Locale.ROOT) : token.text();
        return new Expr.Constant(notation, text, token.position());
    }

    private Expr keywordOrName(Token token) {
        TokenReader tokens = parser.tokens;
        Position position = token.position();
        if (token.is("null") || token.is("true") || token.is("false")) {
            return constant(Notation.KEYWORD);
        } else if (tokens.accept("case")) {
            return caseExpression(position);
        } else if (tokens.accept("array")) {
            return tokens.at("(") ? new Expr.ArrayQuery(subquery(), position) : array(position);
        } else if (tokens.at("exists", "(")) {
            tokens.take();
            return new Expr.Exists(subquery(), position);
        } else if (tokens.at("row", "(")) {
            return explicitRow();
        }
        Expr special = parser.expressions.specialOperand();
        return special == null ? named() : special;
    }

    private Expr.Subquery subquery() {
        Position position = parser.tokens.position();
        int start = parser.tokens.index();
        QueryExpr query = parser.tokens.parenthesized(parser.queries::query);
        return new Expr.Subquery(query, parser.tokens.since(start), position);
    }

    /** A column's name. The binder adds only those of a table's computed columns that some name may mean. */
    public Expr name(List<String> parts, Position position) {
        parser.names.addAll(parts);
        return new Expr.Name(parts, position);
    }

    private Expr named() {
        TokenReader tokens = parser.tokens;
        Position position = tokens.position();
        if (!(tokens.peek(1).is("(") ? tokens.atFunctionName() : tokens.atName())) {
            throw tokens.unexpected(
                    "an expression; a reserved word needs " + tokens.keywords().quotes() + " to be a name");
        }
        List<String> parts = new ArrayList<>(List.of(tokens.label()));
        while (tokens.accept(".")) {
            if (tokens.accept("*")) {
                parser.rowNames.add(parts.get(parts.size() - 1));
                return new Expr.Star(parts, position);
            }
            parts.add(tokens.label());
        }
        if (tokens.at("(")) {
            return parser.calls.call(parts, position);
        } else if (tokens.peek().type() == Token.Type.STRING && parts.size() <= 2) {
            String schema = parts.size() == 2 ? parts.get(0) : null;
            TypeName type = new TypeName(schema, parts.get(parts.size() - 1), List.of(), "", false, position);
            return new Expr.Cast(constant(Notation.STRING), type, position);
        } else if (parts.size() == 1) {
            parser.rowNames.add(parts.get(0));
        }
        return indirections(name(parts, position));
    }

    private Expr indirections(Expr operand) {
        TokenReader tokens = parser.tokens;
        Expr result = operand;
        while (tokens.at("[") || tokens.at(".")) {
            parser.depth.link();
            Position position = tokens.position();
            if (tokens.accept(".")) {
                result = new Expr.Field(result, tokens.accept("*") ? null : tokens.label(), position);
            } else {
                List<Expr.Index> indexes = new ArrayList<>();
                while (tokens.accept("[")) {
                    indexes.add(index());
                    tokens.expect("]");
                }
                result = new Expr.Subscript(result, indexes, position);
            }
        }
        return result;
    }

    private Expr.Index index() {
        TokenReader tokens = parser.tokens;
        Expr first = tokens.at(":") ? null : parser.expression();
        if (!tokens.accept(":")) {
            return new Expr.Index(null, first, false);
        }
        return new Expr.Index(first, tokens.at("]") ? null : parser.expression(), true);
    }

    private Expr caseExpression(Position position) {
        TokenReader tokens = parser.tokens;
        Expr subject = tokens.at("when") ? null : parser.expression();
        List<Expr.When> branches = new ArrayList<>();
        do {
            tokens.expect("when");
            Expr condition = parser.expression();
            tokens.expect("then");
            branches.add(new Expr.When(condition, parser.expression()));
        } while (tokens.at("when"));
        Expr otherwise = tokens.accept("else") ? parser.expression() : null;
        tokens.expect("end");
        return new Expr.Case(subject, branches, otherwise, position);
    }

    private Expr array(Position position) {
        TokenReader tokens = parser.tokens;
        tokens.expect("[");
        List<Expr> items = List.of();
        if (tokens.at("[")) {
            items = parser.depth.nested(() -> tokens.list(() -> array(tokens.position())));
        } else if (!tokens.at("]")) {
            items = parser.expressionList();
        }
        tokens.expect("]");
        return new Expr.ArrayOf(items, position);
    }

    private Expr explicitRow() {
        Position position = parser.tokens.take().position();
        return row(rowItems(), true, position);
    }

    public List<Expr> rowItems() {
        return parser.tokens.accept("(", ")") ? List.of() : parser.tokens.parenthesized(parser::expressionList);
    }

    private Expr row(List<Expr> items, boolean explicit, Position position) {
        return parser.expressions.continueRow(new Expr.Row(items, explicit, position));
    }
}
