package dev.ambit.postgres.syntax;

import com.google.common.primitives.Ints;
import dev.ambit.error.AmbitException;
import dev.ambit.error.SqlState;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Parses one query, or one condition of a policy. It holds the state that the parts of the grammar share. */
public final class Parser {
    private static final int MAX_PARAMETERS = 65_535;

    final Tokens tokens;
    final Depth depth;
    final boolean policyParameters;
    final Set<String> rowNames = new HashSet<>();
    final QueryParser queries = new QueryParser(this);
    final SelectParser selects = new SelectParser(this);
    final FromParser from = new FromParser(this);
    final ExpressionParser expressions = new ExpressionParser(this);
    final OperandParser operands = new OperandParser(this);
    final CallParser calls = new CallParser(this);
    final WindowParser windows = new WindowParser(this);
    private int parameterCount;

    private Parser(String sql, boolean questionMarks, boolean policyParameters, int maxDepth) {
        this.tokens = new Tokens(new Lexer(sql, questionMarks));
        this.depth = new Depth(maxDepth, tokens);
        this.policyParameters = policyParameters;
    }

    /**
     * Parses a caller's query.
     *
     * @param questionMarks whether {@code ?} is a parameter and {@code ??} an operator
     */
    public static Parsed<Query> query(String sql, boolean questionMarks, int maxDepth) {
        Parser parser = new Parser(sql, questionMarks, false, maxDepth);
        parser.skipSemicolons();
        Query query = parser.queries.query();
        if (parser.skipSemicolons() && parser.tokens.peek().type() != Token.Type.END) {
            throw parser.tokens.notReadOnly("a second statement");
        }
        return parser.finish(query);
    }

    /** Parses a policy's condition, in which {@code :name} is one of the caller's values. */
    public static Parsed<Expr> condition(String sql, int maxDepth) {
        Parser parser = new Parser(sql, false, true, maxDepth);
        return parser.finish(parser.expression());
    }

    Expr expression() {
        return expressions.expression();
    }

    List<Expr> expressionList() {
        return tokens.list(this::expression);
    }

    Expr parameter() {
        Token token = tokens.take();
        Integer number = Ints.tryParse(token.text());
        if (number == null || number < 1 || number > MAX_PARAMETERS || policyParameters) {
            throw new AmbitException(SqlState.UNKNOWN_PARAMETER, "there is no such parameter").at(token.position());
        }
        parameterCount = Math.max(parameterCount, number);
        return new Expr.Parameter(number, token.position());
    }

    private boolean skipSemicolons() {
        boolean any = false;
        while (tokens.accept(";")) {
            any = true;
        }
        return any;
    }

    private <T> Parsed<T> finish(T tree) {
        tokens.expect(Token.Type.END, "the end of the statement");
        return new Parsed<>(tree, parameterCount, rowNames);
    }
}
