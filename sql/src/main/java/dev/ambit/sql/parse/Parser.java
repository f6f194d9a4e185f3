package dev.ambit.sql.parse;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import com.google.common.primitives.Ints;
import dev.ambit.error.AmbitException;
import dev.ambit.error.Position;
import dev.ambit.error.SqlState;
import dev.ambit.sql.syntax.Expr;
import dev.ambit.sql.syntax.Parsed;
import dev.ambit.sql.syntax.QueryExpr;
import dev.ambit.sql.syntax.SortKey;
import dev.ambit.sql.syntax.Token;
import dev.ambit.sql.syntax.Window;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Parses one query, or one condition of a policy. It holds the state that the parts of the grammar share. */
public final class Parser {
    private static final int MAX_PARAMETERS = 65_535;
    private static final int MODEL_DEPTH = 200;

    final TokenReader tokens;
    final Depth depth;
    final boolean policyParameters;
    final Set<String> rowNames = new HashSet<>();
    final Set<String> names = new HashSet<>();
    final QueryParser queries = new QueryParser(this);
    final SelectParser selects = new SelectParser(this);
    final FromParser from = new FromParser(this);
    public final ExpressionGrammar expressions;
    final ClauseGrammar clauses;
    final OperandParser operands = new OperandParser(this);
    final CallParser calls = new CallParser(this);
    final WindowParser windows = new WindowParser(this);
    private final String text;
    private final Multiset<Integer> parameters = HashMultiset.create();
    private final List<Expr.Call> lookups = new ArrayList<>();

    /**
     * Unless {@code place} is null, every token reports it as its position, so that an error in a view points at the
     * view's name.
     */
    private Parser(
            Grammar grammar,
            String text,
            boolean questionMarks,
            @Nullable Position place,
            boolean policyParameters,
            int maxDepth) {
        this.text = text;
        this.tokens = new TokenReader(grammar.lexer(text, questionMarks), grammar.keywords(), place);
        this.depth = new Depth(maxDepth, tokens);
        this.policyParameters = policyParameters;
        this.expressions = grammar.expressions(this);
        this.clauses = grammar.clauses(this);
    }

    /**
     * Parses a caller's query.
     *
     * @param questionMarks whether {@code ?} is a parameter and {@code ??} an operator
     */
    public static Parsed<QueryExpr> query(Grammar grammar, String sql, boolean questionMarks, int maxDepth) {
        return Lookalikes.hinted(
                grammar, sql, () -> new Parser(grammar, sql, questionMarks, null, false, maxDepth).statement());
    }

    /** Parses a view's query. To the caller, all of it stands at the place where they named the view. */
    public static Parsed<QueryExpr> queryAt(Grammar grammar, Position place, String sql) {
        return Lookalikes.hinted(
                grammar, sql, () -> new Parser(grammar, sql, false, place, false, MODEL_DEPTH).statement());
    }

    /** The same for an expression, such as a metric's. */
    public static Parsed<Expr> expressionAt(Grammar grammar, Position place, String sql) {
        return Lookalikes.hinted(
                grammar, sql, () -> new Parser(grammar, sql, false, place, false, MODEL_DEPTH).wholeExpression());
    }

    /** Parses an expression whose parts keep their own places. */
    public static Parsed<Expr> expression(Grammar grammar, String sql) {
        return Lookalikes.hinted(
                grammar, sql, () -> new Parser(grammar, sql, false, null, false, MODEL_DEPTH).wholeExpression());
    }

    /** Parses a policy's condition, in which {@code :name} is one of the caller's values. */
    public static Parsed<Expr> condition(Grammar grammar, String sql, int maxDepth) {
        return Lookalikes.hinted(
                grammar, sql, () -> new Parser(grammar, sql, false, null, true, maxDepth).wholeExpression());
    }

    public TokenReader tokens() {
        return tokens;
    }

    public Depth depth() {
        return depth;
    }

    public OperandParser operands() {
        return operands;
    }

    public Expr expression() {
        return expressions.expression();
    }

    public List<Expr> expressionList() {
        return tokens.list(this::expression);
    }

    /** An {@code ORDER BY} clause; empty if none comes next. */
    public List<SortKey> orderBy() {
        return queries.orderBy();
    }

    /** What follows {@code OVER}. */
    public Window window() {
        return windows.over();
    }

    /** The text from an offset to the end of the last token that was taken. */
    String textFrom(int start) {
        return text.substring(start, tokens.end());
    }

    Expr parameter() {
        Token token = tokens.take();
        Integer number = Ints.tryParse(token.text());
        if (number == null || number < 1 || number > MAX_PARAMETERS || policyParameters) {
            throw new AmbitException(SqlState.UNKNOWN_PARAMETER, "there is no such parameter").at(token.position());
        }
        parameters.add(number);
        return new Expr.Parameter(number, token.position());
    }

    /** The value of a lookup may be compared on several scans, so a parameter in it counts as standing in more than one place. */
    Expr.Call noted(Expr.Call call) {
        if (call.name().equals(List.of(Expr.Call.MATCHES))) {
            lookups.add(call);
            for (Expr.Argument argument : call.arguments()) {
                if (argument.value() instanceof Expr.Parameter parameter) {
                    parameters.add(parameter.number());
                }
            }
        }
        return call;
    }

    private Parsed<QueryExpr> statement() {
        skipSemicolons();
        QueryExpr query = queries.query();
        if (skipSemicolons() && tokens.peek().type() != Token.Type.END) {
            throw tokens.notReadOnly("a second statement");
        }
        return finish(query);
    }

    private Parsed<Expr> wholeExpression() {
        return finish(expression());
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
        return new Parsed<>(text, tree, parameters, rowNames, names, lookups);
    }
}
